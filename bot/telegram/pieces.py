"""A client cuts a long post into several messages. They are gathered, so that it is read once."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from aiogram.types import Message
from pydantic import ValidationError

from bot.storage import inbox
from bot.storage.inbox import InboxItem
from bot.telegram import salvage
from bot.telegram.commands import is_command
from bot.telegram.context import UpdateContext
from bot.telegram.parts import part_of
from bot.telegram.services import Services
from rules.engine.post import Part

_NEXT_PIECE = 1.5  # seconds in which it arrives
_LOOK_AGAIN = 0.05
_MOST = 20  # more than the longest post has


class Piece(NamedTuple):
    item: InboxItem
    message: Message
    part: Part


def with_rest(context: UpdateContext, part: Part) -> list[Part]:
    """This message's part, and those that go on from it. Their updates are done with this one."""
    if not (part.may_be_cut and context.item and context.message):
        return [part]
    first, draft = Piece(context.item, context.message, part), context.fight().fight.draft
    # A first piece gets its card at once, unless that would cost a call to the second reader.
    waits = bool(context.world.read_again or (draft and draft.post.continued_by(part)))
    pieces = context.lookups.get("pieces", lambda: _gather(context.services, first, waits))
    context.writes += [inbox.done(piece.item) for piece in pieces[1:]]
    return [piece.part for piece in pieces]


async def _gather(services: Services, first: Piece, waits: bool) -> list[Piece]:
    pieces = [first]
    while pieces[-1].part.may_be_cut and len(pieces) < _MOST:
        patience = _NEXT_PIECE if waits or len(pieces) > 1 else 0
        item = await _next_item(services, pieces[-1].item, patience)
        piece = item and _as_piece(services, item)
        if not piece or not _goes_on(pieces[-1], piece):
            break
        pieces.append(piece)
    return pieces


async def _next_item(services: Services, item: InboxItem, patience: float) -> InboxItem | None:
    for _ in range(round(patience / _LOOK_AGAIN)):
        if following := await inbox.next_from_same_user(services.db, item):
            return following
        await asyncio.sleep(_LOOK_AGAIN)
    return await inbox.next_from_same_user(services.db, item)


def _as_piece(services: Services, item: InboxItem) -> Piece | None:
    with suppress(ValidationError):  # it is reported in its own turn
        message = salvage.parse(item.payload, services.bot).message
        if message and (part := part_of(message)) and not is_command(part.text):
            return Piece(item, message, part)
    return None


def _goes_on(earlier: Piece, piece: Piece) -> bool:
    def source(message: Message) -> object:
        return message.message_thread_id, message.forward_origin

    return source(earlier.message) == source(piece.message) and piece.part.continues(earlier.part)
