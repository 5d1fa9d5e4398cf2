"""Who is ahead in a chat. Every answer is a bounded read of stored sums."""

import json
from collections.abc import Sequence
from typing import Any

from bot.models.record import HeroRecord, RankedHero, Record
from bot.models.skill import points
from bot.storage.database import Database
from rules.kit.phrases import fold


def _record(row: Any) -> HeroRecord:
    rating = points(row["mu"]) if row["rated"] else None
    return HeroRecord(row["wins"], row["losses"], row["draws"], rating)


async def record_of(db: Database, chat: int, user: int, name: str) -> HeroRecord:
    return (await records_of(db, chat, [(user, name)]))[0]


async def records_of(
    db: Database, chat: int, heroes: Sequence[tuple[int, str]]
) -> list[HeroRecord]:
    """For each owner and name, in their order."""
    rows = await db.rows(
        "SELECT hero_records.* FROM json_each(?) LEFT JOIN hero_records ON chat = ?"
        " AND user = json_extract(value, '$[0]') AND name = json_extract(value, '$[1]')"
        " ORDER BY key",
        *(json.dumps([(user, fold(name)) for user, name in heroes], ensure_ascii=False), chat),
    )
    return [_record(row) if row["chat"] else HeroRecord() for row in rows]


async def count_ranked(db: Database, chat: int) -> int:
    sql = "SELECT count(*) FROM hero_records WHERE chat = ? AND rated"
    return int((await db.row(sql, chat))[0])


async def ranked(db: Database, chat: int, limit: int, skip: int = 0) -> list[RankedHero]:
    """The heroes who have a rating, the strongest first."""
    rows = await db.rows(
        "SELECT h.*, p.name player FROM (SELECT * FROM hero_records WHERE chat = ? AND rated"
        " ORDER BY mu DESC, name, user LIMIT ? OFFSET ?) h JOIN player_records p USING (chat, user)"
        " ORDER BY h.mu DESC, h.name, h.user",
        *(chat, limit, skip),
    )
    return [RankedHero(row["user"], row["shown_name"], row["player"], _record(row)) for row in rows]


async def best_players(db: Database, chat: int, limit: int) -> list[Record]:
    rows = await db.rows(
        "SELECT name, wins, losses, draws FROM player_records"
        " WHERE chat = ? AND wins + losses + draws ORDER BY wins DESC, losses, name LIMIT ?",
        *(chat, limit),
    )
    return [Record(*row) for row in rows]
