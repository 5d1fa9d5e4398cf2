"""The rolls that a user has named, for one chat."""

from bot.storage.database import Database, Statement


async def of(db: Database, chat: int, user: int) -> dict[str, str]:
    """Each as it was typed, by name, the oldest first."""
    sql = "SELECT name, typed FROM saved_rolls WHERE chat = ? AND user = ? ORDER BY rowid"
    return dict(await db.rows(sql, chat, user))


def save(chat: int, user: int, name: str, typed: str) -> Statement:
    sql = "INSERT OR REPLACE INTO saved_rolls VALUES (?, ?, ?, ?)"
    return Statement(sql, (chat, user, name, typed))


def forget(chat: int, user: int, name: str) -> Statement:
    sql = "DELETE FROM saved_rolls WHERE chat = ? AND user = ? AND name = ?"
    return Statement(sql, (chat, user, name))
