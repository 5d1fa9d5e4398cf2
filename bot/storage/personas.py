"""Who writes in a chat under a channel's name."""

from bot.storage.database import Database, Statement
from rules.engine.state import User


async def owner(db: Database, chat: int, channel: int) -> User | None:
    sql = "SELECT user, name FROM personas WHERE chat = ? AND channel = ?"
    row = await db.row(sql, chat, channel)
    return row and User(id=row["user"], name=row["name"])


def bind(chat: int, channel: int, user: User) -> Statement:
    values = (chat, channel, user.id, user.name)
    return Statement("INSERT INTO personas VALUES (?, ?, ?, ?)", values)


def unbind(chat: int, user: int, channel: int | None) -> Statement:
    """With no channel named, all of this user's."""
    sql = "DELETE FROM personas WHERE chat = ? AND user = ? AND channel = coalesce(?, channel)"
    return Statement(sql, (chat, user, channel))
