"""Messages sent as a channel or by an anonymous admin. Only a press tells who is behind one.

A channel is then bound to that user, but only as a player: a referee's, a master's or an admin's
rights take a press each time. So does everything anonymous, since all admins share one name.
"""

import asyncio
from typing import Any

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Chat, Message

from bot.storage import heard, inbox, memos, personas
from bot.telegram import incoming
from bot.telegram.commands import ANSWER_WITHIN, Asked, command, command_named
from bot.telegram.context import UpdateContext
from bot.telegram.parts import part_of
from bot.telegram.routers.house import is_rules_file
from bot.telegram.speed import When
from bot.views.layout import clip, compose
from bot.views.personas import Asking, PersonaPress, question
from bot.words import say
from models.base import Frozen
from rules.engine import messages
from rules.engine.post import Part
from rules.engine.state import User

router = Router()

_ASK_AGAIN = 3600  # seconds; till then the sender's newest post waits under the same button
_MOST_KEPT = 20


class Claim(Frozen):
    """What a press will have handled as the presser's own."""

    updates: tuple[dict[str, Any], ...]
    asked_at: float
    last_part: Part | None = None  # if it is a post


class Unclaimed(Frozen):
    """A memo of the sender's."""

    title: str
    claims: dict[int, Claim] = {}  # by the message that was asked about


async def identify(context: UpdateContext, message: Message, sender: Chat) -> User:
    """Its owner, or the author of the post being edited; else the sender, with its negative id."""
    if owner := await personas.owner(context.db, context.place.chat, sender.id):
        return owner
    fight = context.session.fight if context.session else None
    if fight and (known := await heard.recall(context.db, fight.id, message.message_id)):
        players = {seat.player.id: seat.player for seat in fight.seats.values()}
        if known.user in players:
            return players[known.user]
    return User(id=sender.id, name=_title(sender))


def _title(sender: Chat) -> str:
    return clip(sender.title or say("nameless_user"), 32)


@router.message(When(F.is_automatic_forward))
@router.edited_message(When(F.is_automatic_forward))
async def channel_post(message: Message) -> None:
    """The copy under which comments hang is nobody's turn."""


@router.message(When(F.sender_chat.as_("sender")))
async def masked(message: Message, context: UpdateContext, sender: Chat) -> None:
    part, me = part_of(message), await context.services.bot.me()
    name = command_named(part.text, me.username) if part else None
    is_own = not message.forward_origin
    if context.user.id > 0:
        if name == "unbind" or not _uses_authority(context, message, is_command=bool(name)):
            raise SkipHandler
        await ask_who(context, message, sender)
    elif (name and is_own) or is_rules_file(message) or await _is_answer(context, message):
        await ask_who(context, message, sender)
    elif part and is_own and context.live:
        await _take_prose(context, message, sender, part)


def _uses_authority(context: UpdateContext, message: Message, *, is_command: bool) -> bool:
    """A referee's or a master's. An admin's is caught where Telegram is asked about it."""
    is_order = is_command or is_rules_file(message)
    referee = context.live.fight.referee if context.live else None
    if referee and referee.id == context.user.id:
        return is_order or incoming.replies_to(message, context.services.bot.id)
    return is_order and context.user.id in context.settings.masters


async def _is_answer(context: UpdateContext, message: Message) -> bool:
    """An anonymous admin's, to a question that the bot has put to somebody here."""
    if not _is_anonymous(message) or not incoming.replies_to(message, context.services.bot.id):
        return False
    return await memos.is_held(context.db, context.place, Asked, context.world.now - ANSWER_WITHIN)


def _is_anonymous(message: Message) -> bool:
    return bool(message.sender_chat and message.sender_chat.id == message.chat.id)


async def _take_prose(context: UpdateContext, message: Message, sender: Chat, part: Part) -> None:
    """An onlooker's talk gets no answer."""
    memo = await _unclaimed(context, sender)
    asked, claim = next(
        ((n, c) for n, c in reversed(memo.claims.items()) if c.last_part), (0, None)
    )
    if claim and claim.last_part and part.continues(claim.last_part):
        updates = (*claim.updates, context.update)[:_MOST_KEPT]
    elif not await asyncio.to_thread(messages.could_be_turn, context.fight(), part):
        return
    elif claim and context.world.now - claim.asked_at < _ASK_AGAIN:
        updates = (context.update,)
    else:
        return await ask_who(context, message, sender, part)
    claims = memo.claims | {asked: claim.but(updates=updates, last_part=part)}
    _keep(context, sender.id, memo.but(claims=claims))


async def _unclaimed(context: UpdateContext, sender: Chat) -> Unclaimed:
    memo = await memos.recall(context.db, context.place, sender.id, Unclaimed, since=0)
    return memo or Unclaimed(title=_title(sender))


def _keep(context: UpdateContext, sender: int, memo: Unclaimed) -> None:
    newest = dict(sorted(memo.claims.items())[-_MOST_KEPT:])
    context.writes.append(
        memos.keep(context.place, sender, memo.but(claims=newest), context.world.now)
    )


async def ask_who(
    context: UpdateContext, message: Message, sender: Chat, post: Part | None = None
) -> None:
    memo = await _unclaimed(context, sender)
    claim = Claim(updates=(context.update,), asked_at=context.world.now, last_part=post)
    _keep(context, sender.id, memo.but(claims=memo.claims | {message.message_id: claim}))
    asking: Asking = "rights" if context.user.id > 0 else "post" if post else "channel"
    press = PersonaPress(sender=sender.id, message=message.message_id)
    context.reply(
        question("anonymous" if _is_anonymous(message) else asking, press, context.user.name)
    )


@router.callback_query(PersonaPress.filter())
async def pressed(
    query: CallbackQuery, context: UpdateContext, callback_data: PersonaPress
) -> None:
    sender, asked = callback_data.sender, callback_data.message
    memo = await memos.recall(context.db, context.place, sender, Unclaimed, since=0)
    if not memo or asked not in memo.claims:
        raise say.refusal("claim_gone")
    claim = memo.claims[asked]
    if claim.last_part and not context.fight().fight.characters(context.user):
        raise say.refusal("claim_for_fighters")
    is_anonymous = query.message and sender == query.message.chat.id
    if is_anonymous and not context.is_admin():
        raise say.refusal("claim_for_admins")
    is_bound_now = not is_anonymous and await _bind(context, sender)
    phrase = "channel_bound" if is_bound_now else "claimed"
    context.turn_page(compose([say(phrase, channel=memo.title, name=context.user.name)]))
    _keep(context, sender, memo.but(claims={n: c for n, c in memo.claims.items() if n != asked}))
    _replay(context, claim, query.from_user.model_dump(mode="json", exclude_none=True))


async def _bind(context: UpdateContext, channel: int) -> bool:
    """False if it is theirs already. Nobody can take it from another."""
    owner = await personas.owner(context.db, context.place.chat, channel)
    if owner and owner.id != context.user.id:
        raise say.refusal("channel_taken", name=owner.name)
    if not owner:
        context.writes.append(personas.bind(context.place.chat, channel, context.user))
    return not owner


def _replay(context: UpdateContext, claim: Claim, author: dict[str, Any]) -> None:
    for place, update in enumerate(claim.updates):
        message = {
            name: value for name, value in update["message"].items() if name != "sender_chat"
        }
        own = update | {"message": message | {"from": author}}
        mark = f"claim:{context.world.source}:{place}"
        context.writes.append(
            inbox.add(context.place.chat, context.user.id, mark, own, context.world.now)
        )


@command("unbind")
async def unbind(context: UpdateContext, typed: str) -> None:
    sender = context.message.sender_chat if context.message else None
    context.writes.append(
        personas.unbind(context.place.chat, context.user.id, sender.id if sender else None)
    )
    context.tell(say("channel_unbound" if sender else "channels_unbound"))
