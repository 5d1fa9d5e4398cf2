"""Reading a chat's history. Its numbers have no gaps, so a page is a range of them."""

from bot.models.history import PastFight, Summary
from bot.storage.database import Database, Place


async def count(db: Database, chat: int) -> int:
    sql = "SELECT ifnull(max(number), 0) FROM past_fights WHERE chat = ?"
    return int((await db.row(sql, chat))[0])


async def count_decided(db: Database, chat: int) -> int:
    (undecided,) = await db.row(
        "SELECT count(*) FROM past_fights INDEXED BY past_fights_undecided"
        " WHERE chat = ? AND outcome IN ('cancelled', 'reopened')",
        chat,
    )
    return await count(db, chat) - int(undecided)


async def up_to(db: Database, chat: int, last: int, limit: int) -> list[PastFight]:
    """The newest first."""
    rows = await db.rows(
        "SELECT number, fight, outcome, summary FROM past_fights"
        " WHERE chat = ? AND number <= ? ORDER BY number DESC LIMIT ?",
        *(chat, last, limit),
    )
    return [
        PastFight(number, fight, outcome, Summary.model_validate_json(summary))
        for number, fight, outcome, summary in rows
    ]


async def place_of(db: Database, chat: int, fight: int) -> Place | None:
    """None for another chat's fight."""
    row = await db.row("SELECT chat, topic FROM fights WHERE id = ? AND chat = ?", fight, chat)
    return row and Place(*row)
