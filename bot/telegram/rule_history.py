"""A chat's last changes of rules, so that they can be taken back, the newest first."""

from typing import Any
from zlib import crc32

from bot.storage import memos
from bot.storage.database import Place
from bot.telegram.context import UpdateContext
from models.base import Frozen

_MOST_CHANGES = 20
_THE_CHAT = 0  # in place of a user, since any admin may take back another's change


class RuleChange(Frozen):
    mark: int  # for its button
    rulebook: str
    fight: int  # the one that it was made for; 0 if it lasts
    before: dict[str, Any]
    after: dict[str, Any]


class RuleHistory(Frozen):
    changes: tuple[RuleChange, ...] = ()


def mark(context: UpdateContext) -> int:
    """Names what this update did, in few enough bytes for a button."""
    return crc32(context.key.encode()) + 1


async def recall(context: UpdateContext) -> tuple[RuleChange, ...]:
    kept = await memos.recall(context.db, Place(context.place.chat), _THE_CHAT, RuleHistory, 0)
    return kept.changes if kept else ()


def keep(context: UpdateContext, changes: tuple[RuleChange, ...]) -> None:
    history = RuleHistory(changes=changes[-_MOST_CHANGES:])
    context.writes.append(
        memos.keep(Place(context.place.chat), _THE_CHAT, history, context.world.now)
    )
