"""How many posts each chat has sent to the second reader today, by UTC."""

from bot.storage import meta
from bot.storage.database import Database, Statement

_PREFIX = "reader_calls:"
_DAY = 24 * 3600


def _today(now: float) -> str:
    return f"{_PREFIX}{now // _DAY:.0f}:"


async def count(db: Database, chat: int, now: float) -> int:
    return int(await meta.number(db, f"{_today(now)}{chat}") or 0)


def put(chat: int, now: float, calls: int) -> Statement:
    return meta.put(f"{_today(now)}{chat}", calls)


def forget_old(now: float) -> Statement:
    sql = "DELETE FROM meta WHERE key GLOB ? AND key NOT GLOB ?"
    return Statement(sql, (f"{_PREFIX}*", f"{_today(now)}*"))
