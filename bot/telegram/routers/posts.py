"""Posts and their edits, and drafts that are priced but never recorded."""

import asyncio
from dataclasses import replace

from aiogram import Router
from aiogram.types import Message

from bot.storage import chats, fights
from bot.storage.database import Place
from bot.telegram import incoming
from bot.telegram.commands import ask, command, is_command
from bot.telegram.visit import Visit
from bot.views.card import preview_card
from models.note import Refusal
from rules import library
from rules.engine import messages, trial
from rules.engine.post import Part, Post, by_character
from rules.engine.roles import Right, require
from rules.engine.session import Session

router = Router()


def _plays_here(visit: Visit) -> bool:
    return bool(visit.session and visit.session.fight.characters(visit.user))


@router.message()
async def written(message: Message, visit: Visit) -> None:
    part = incoming.part_of(message)
    if part and visit.private and not visit.live:
        await _price(visit, part)
    elif part and _plays_here(visit):
        await visit.act(messages.take_message, part, card_seen=await visit.card_seen())


@router.edited_message()
async def edited(message: Message, visit: Visit) -> None:
    part = incoming.part_of(message)
    if part and _plays_here(visit) and not is_command(part.text):
        recorded = await fights.recorded(visit.db, visit.fight().fight, message.message_id)
        await visit.act(messages.take_edit, part, recorded)


@command("turn", "ход")
async def turn(visit: Visit, typed: str) -> None:
    """For a short post in which nothing was found: with its text, or in reply to it."""
    session, message = visit.fight(), visit.message
    require(session.fight, visit.user, Right.PLAY)
    target = incoming.replied_to(message) if message and not typed else None
    own = target and target.from_user and target.from_user.id == visit.user.id
    part = incoming.part_of(target) if target and own and not target.forward_origin else None
    if message and typed:
        part = Part(message_id=message.message_id, text=typed, sent_at=message.date.timestamp())
    if not part:
        return ask(visit, "turn", "пришлите текст хода.")
    if await fights.recorded(visit.db, session.fight, part.message_id) or (
        session.fight.draft and session.fight.draft.post.has(part.message_id)
    ):
        raise Refusal("Это сообщение уже засчитано.")
    await visit.act(messages.take_message, part, card_seen=await visit.card_seen(), insist=True)


@command("check", "проверить", "черновик", menu="посчитать черновик")
async def check(visit: Visit, typed: str) -> None:
    if not typed:
        return ask(visit, "check", "пришлите черновик: посчитаю и ничего не запишу.")
    await _price(visit, Part(message_id=0, text=typed))


async def _their_fight(visit: Visit) -> Session | None:
    """A copy, loaded afresh, so that nothing done to it can be stored."""
    place: Place | None = visit.place if visit.live and _plays_here(visit) else None
    if not place and visit.private:
        place = await fights.live_place_of(visit.db, visit.user.id)
    if not place:
        return None
    taught = (await chats.settings(visit.db, place.chat)).taught
    return await fights.latest(visit.db, place, replace(visit.world, taught=taught))


async def _price(visit: Visit, part: Part) -> None:
    session = await _their_fight(visit)
    if session and session.board.phase == "combat":
        own = session.fight.characters(visit.user)
        name, part = next(iter(by_character(part, own)), (None, part))
        actor = name or messages.speaker(session, visit.user)
    else:
        fight = session or visit.live
        name = fight.fight.rulebook if fight else visit.settings.rulebook or library.DEFAULT
        house = fight.fight.settings if fight else visit.settings.house.get(name, {})
        session = trial.sparring(visit.world, name, house)
        actor = session.board.fighters[0].name
    card = await asyncio.to_thread(trial.preview, session, actor, Post(parts=(part,)))
    visit.reply(preview_card(session, card))
