"""Posts and their edits, and drafts that are priced but never recorded."""

import asyncio
from dataclasses import replace

from aiogram import Router
from aiogram.types import Message

from bot.storage import chats, fights, heard
from bot.storage.database import Place
from bot.telegram import incoming
from bot.telegram.commands import ask, command, is_command
from bot.telegram.context import UpdateContext
from bot.telegram.parts import part_of, typed_part
from bot.telegram.pieces import with_rest
from bot.telegram.routers import personas
from bot.telegram.routers.forwards import is_own
from bot.views.card import preview_card
from bot.words import say
from rules import library
from rules.engine import edits, messages, trial
from rules.engine.post import Part, Post, by_character
from rules.engine.roles import Right, require
from rules.engine.session import Session

router = Router()


def _plays_here(context: UpdateContext) -> bool:
    return bool(context.session and context.session.fight.characters(context.user))


@router.message()
async def written(message: Message, context: UpdateContext) -> None:
    part = part_of(message)
    if part and context.private and not context.live:
        await _price(context, part, may_be_talk=True)
    elif part and _plays_here(context):
        parts = with_rest(context, part)
        for each in parts if context.live else ():
            _remember(context, each.message_id, each)
        await context.act(messages.take_message, *parts, card_seen=await context.card_seen())
    elif context.live and _plays_here(context):
        _remember(context, message.message_id, None)  # it may be given a caption later


def _remember(context: UpdateContext, message_id: int, part: Part | None) -> None:
    fight = context.fight().fight.id
    context.unconditional_writes.append(heard.keep(fight, message_id, context.user.id, part))


@router.edited_message()
async def edited(message: Message, context: UpdateContext) -> None:
    """A reaction arrives as an edit too, so only a message known to have changed can be new."""
    part = part_of(message)
    if not part or not _plays_here(context) or is_command(part.text):
        return
    fight = context.fight().fight
    before = await heard.recall(context.db, fight.id, message.message_id)
    if before and before.checksum == heard.checksum(part):
        return
    recorded = await fights.recorded(context.db, fight, message.message_id)
    if before or recorded:
        _remember(context, message.message_id, part)
    await context.act(edits.take_edit, part, recorded, has_changed=bool(before))


async def _own_message_replied_to(context: UpdateContext) -> Part | None:
    target = incoming.replied_to(context.message) if context.message else None
    if not target or not target.from_user:
        return None
    author = target.from_user.id
    if target.sender_chat:
        author = (await personas.identify(context, target, target.sender_chat)).id
    return part_of(target) if author == context.user.id and await is_own(context, target) else None


@command("turn")
async def turn(context: UpdateContext, typed: str) -> None:
    """For a short post in which nothing was found: with its text, or in reply to it."""
    session, message = context.fight(), context.message
    require(session.fight, context.user, Right.PLAY)
    part = (
        typed_part(message, typed) if message and typed else await _own_message_replied_to(context)
    )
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
    await _price(context, typed_part(context.message, typed))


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
