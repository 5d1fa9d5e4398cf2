"""/erase. A user's fights are in many chats, so each is erased in its own chat's lane."""

import asyncio
from typing import Literal

from aiogram import Router
from aiogram.filters.callback_data import CallbackData
from aiogram.types import CallbackQuery

from bot.storage import erasure, fights, inbox, outbox, participants
from bot.storage.database import Place, Statement
from bot.storage.inbox import InboxItem
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes.endings import stored
from bot.telegram.services import Services
from bot.views.layout import button, compose
from bot.words import say
from rules.engine import forgetting
from rules.engine.forgetting import Forgotten
from rules.engine.roles import Right

router = Router()

JOB = "erase"  # the key that tells such an inbox item from an update


class ErasePress(CallbackData, prefix="e"):
    user: int
    op: Literal["ask_mine", "ask_chat", "mine", "chat", "cancel"]


@command("erase")
async def erase(context: UpdateContext, typed: str) -> None:
    if context.private:
        return _ask(context, "mine")
    user = context.user.id
    keyboard = [
        [button(say("my_data_button"), ErasePress(user=user, op="ask_mine"))],
        [button(say("chat_data_button"), ErasePress(user=user, op="ask_chat"))],
        [button(say("cancel_button"), ErasePress(user=user, op="cancel"))],
    ]
    context.reply(compose([say("what_to_erase")], keyboard))


def _ask(context: UpdateContext, what: Literal["mine", "chat"]) -> None:
    buttons = [
        button(say("cancel_button"), ErasePress(user=context.user.id, op="cancel")),
        button(say("confirm_erase_button"), ErasePress(user=context.user.id, op=what), "danger"),
    ]
    context.turn_page(
        compose(
            [say("erase_mine") if what == "mine" else say("erase_chat"), "", say("erase_for_good")],
            [buttons],
        )
    )


@router.callback_query(ErasePress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: ErasePress) -> None:
    if callback_data.user != context.user.id:
        raise say.refusal("others_erase_menu")
    if callback_data.op in ("ask_chat", "chat"):
        await context.require(Right.ADMINISTER)
    match callback_data.op:
        case "ask_mine":
            _ask(context, "mine")
        case "ask_chat":
            _ask(context, "chat")
        case "mine":
            await _erase_user(context)
            context.turn_page(compose([say("erased_mine")]))
        case "chat":
            context.writes += erasure.chat_data(context.place.chat)
            context.turn_page(compose([say("erased_chat")]))
        case "cancel":
            context.turn_page(compose([say("erased_nothing")]))


async def _erase_user(context: UpdateContext) -> None:
    user = context.user.id
    context.writes += erasure.user_data(user)
    places = await participants.fights_of(context.db, user)
    if context.private:
        context.writes += erasure.chat_data(user)
    else:
        places[0] = Place(user)  # their private chat, whole
    for fight, (chat, topic) in sorted(places.items()):
        payload = {JOB: {"user": user, "fight": fight, "topic": topic}}
        mark = f"{JOB}:{context.key}:{fight}"
        context.writes.append(inbox.add(chat, 0, mark, payload, context.world.now))
        context.chats_to_wake.add(chat)


async def run_job(services: Services, item: InboxItem) -> list[Statement]:
    user, number, topic = (item.payload[JOB][name] for name in ("user", "fight", "topic"))
    if not number:
        return list(erasure.chat_data(item.chat))
    context = await UpdateContext.open(services, Place(item.chat, topic), f"{JOB}:{item.id}")
    context.session = await fights.latest(context.db, context.place, context.world, up_to=number)
    if not context.session or context.session.fight.id != number:  # its chat was erased meanwhile
        return []
    who = Forgotten(user, await participants.names_of(context.db, user, number))
    return [
        *await _rewritten_past(context, who),
        *await _rewritten_present(context, who),
        *erasure.user_in_fight(user, number, item.chat),
    ]


async def _rewritten_past(context: UpdateContext, who: Forgotten) -> list[Statement]:
    session = context.fight()
    history = await fights.history(context.db, session.fight)
    rolls = await fights.rolls(context.db, session.fight)
    cleaned = await asyncio.to_thread(list, forgetting.forget_in_journal(history, who))
    session.board = cleaned[-1][1]
    changed = (new for old, new in zip(history, cleaned, strict=True) if new != old)
    unsigned = (new for old in rolls if (new := forgetting.forget_in_roll(old, who)) != old)
    return [
        *(erasure.rewrite_entry(session.fight.id, *row) for row in changed),
        *(erasure.rewrite_roll(session.fight.id, roll) for roll in unsigned),
    ]


async def _rewritten_present(context: UpdateContext, who: Forgotten) -> list[Statement]:
    """A finished fight changes in silence, and its old messages are no longer kept."""
    session = context.fight()
    was_live = session.live
    await asyncio.to_thread(forgetting.forget_in_state, session, who)
    if was_live:
        return await stored(context.db, context.place, session, context.key)
    return [
        *fights.save(context.place, session),
        outbox.forget_fight(context.place.chat, session.fight.id),
    ]
