"""Posts and their edits, and drafts that are priced but never recorded."""

import asyncio
from dataclasses import replace

from aiogram import Router
from aiogram.types import Message

from bot.storage import chats, fights
from bot.storage.database import Place
from bot.telegram import incoming
from bot.telegram.commands import ask, command, is_command
from bot.telegram.context import UpdateContext
from bot.views.card import preview_card
from bot.words import say
from rules import library
from rules.engine import messages, trial
from rules.engine.post import Part, Post, by_character
from rules.engine.roles import Right, require
from rules.engine.session import Session

router = Router()


def _plays_here(context: UpdateContext) -> bool:
    return bool(context.session and context.session.fight.characters(context.user))


@router.message()
async def written(message: Message, context: UpdateContext) -> None:
    part = incoming.part_of(message)
    if part and context.private and not context.live:
        await _price(context, part, may_be_talk=True)
    elif part and _plays_here(context):
        await context.act(messages.take_message, part, card_seen=await context.card_seen())


@router.edited_message()
async def edited(message: Message, context: UpdateContext) -> None:
    part = incoming.part_of(message)
    if part and _plays_here(context) and not is_command(part.text):
        recorded = await fights.recorded(context.db, context.fight().fight, message.message_id)
        await context.act(messages.take_edit, part, recorded)


@command("turn")
async def turn(context: UpdateContext, typed: str) -> None:
    """For a short post in which nothing was found: with its text, or in reply to it."""
    session, message = context.fight(), context.message
    require(session.fight, context.user, Right.PLAY)
    target = incoming.replied_to(message) if message and not typed else None
    own = target and target.from_user and target.from_user.id == context.user.id
    part = incoming.part_of(target) if target and own and not target.forward_origin else None
    if message and typed:
        part = Part(message_id=message.message_id, text=typed, sent_at=message.date.timestamp())
    if not part:
        return ask(context, "turn", say("ask_turn"))
    if await fights.recorded(context.db, session.fight, part.message_id) or (
        session.fight.draft and session.fight.draft.post.has(part.message_id)
    ):
        raise say.refusal("already_counted")
    await context.act(messages.take_message, part, card_seen=await context.card_seen(), insist=True)


@command("check")
async def check(context: UpdateContext, typed: str) -> None:
    if not typed:
        return ask(context, "check", say("ask_draft"))
    await _price(context, Part(message_id=0, text=typed))


async def _their_fight(context: UpdateContext) -> Session | None:
    """A copy, loaded afresh, so that nothing done to it can be stored."""
    place: Place | None = context.place if context.live and _plays_here(context) else None
    if not place and context.private:
        place = await fights.live_place_of(context.db, context.user.id)
    if not place:
        return None
    theirs = await chats.settings(context.db, place.chat)
    read_again = context.world.read_again if theirs.uses_reader else None
    world = replace(context.world, taught=theirs.taught, read_again=read_again)
    return await fights.latest(context.db, place, world)


async def _price(context: UpdateContext, part: Part, *, may_be_talk: bool = False) -> None:
    session = await _their_fight(context)
    if session and session.board.phase == "combat":
        own = session.fight.characters(context.user)
        name, part = next(iter(by_character(part, own)), (None, part))
        actor = name or messages.speaker(session, context.user)
    else:
        fight = session or context.live
        name = fight.fight.rulebook if fight else context.settings.rulebook or library.DEFAULT
        house = fight.fight.settings if fight else context.settings.house.get(name, {})
        session = trial.sparring(session.world if session else context.world, name, house)
        actor = session.board.fighters[0].name
    post = Post(parts=(part,))
    if may_be_talk and session.world.read_again:
        await asyncio.to_thread(_keep_talk_here, session, actor, post)
    card = await asyncio.to_thread(trial.preview, session, actor, post)
    context.reply(preview_card(session, card))


def _keep_talk_here(session: Session, actor: str, post: Post) -> None:
    if not session.book.is_post(session.board, actor, session.read(post, actor)):
        session.world = replace(session.world, read_again=None)
