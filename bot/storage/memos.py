"""What a user is in the middle of. Each kind of memo is a model, stored under its class name."""

from typing import TypeVar

from pydantic import BaseModel

from bot.storage.database import Database, Place, Statement

M = TypeVar("M", bound=BaseModel)

_ONE = "chat = ? AND topic = ? AND user = ? AND kind = ?"


async def recall(db: Database, place: Place, user: int, kind: type[M], since: float) -> M | None:
    sql = f"SELECT memo FROM memos WHERE {_ONE} AND written_at >= ?"
    row = await db.row(sql, *place, user, kind.__name__, since)
    return kind.model_validate_json(row["memo"]) if row else None


async def is_held(db: Database, place: Place, kind: type[BaseModel], since: float) -> bool:
    """By anybody here."""
    sql = "SELECT 1 FROM memos WHERE chat = ? AND topic = ? AND kind = ? AND written_at >= ?"
    return bool(await db.row(sql, *place, kind.__name__, since))


def keep(place: Place, user: int, memo: BaseModel, now: float) -> Statement:
    values = (*place, user, type(memo).__name__, memo.model_dump_json(), now)
    return Statement("INSERT OR REPLACE INTO memos VALUES (?, ?, ?, ?, ?, ?)", values)


def drop(place: Place, user: int, kind: type[BaseModel]) -> Statement:
    return Statement(f"DELETE FROM memos WHERE {_ONE}", (*place, user, kind.__name__))


def forget_old(before: float) -> Statement:
    return Statement("DELETE FROM memos WHERE written_at < ?", (before,))
