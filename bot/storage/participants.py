"""Who has had a hand in which fight, and under which name, so that it can all be erased."""

from bot.storage.database import Database, Place, Statement
from rules.engine.state import User


def add(fight: int, user: User) -> Statement:
    return Statement(
        "INSERT OR IGNORE INTO participants VALUES (?, ?, ?)", (user.id, fight, user.name)
    )


async def is_known(db: Database, user: int) -> bool:
    return bool(await db.row("SELECT 1 FROM participants WHERE user = ? LIMIT 1", user))


async def fights_of(db: Database, user: int) -> dict[int, Place]:
    sql = "SELECT fight, chat, topic FROM participants JOIN fights ON id = fight WHERE user = ?"
    return {fight: Place(*place) for fight, *place in await db.rows(sql, user)}


async def of_chat(db: Database, chat: int) -> dict[int, str]:
    """Names by user id, those of the latest fights first."""
    rows = await db.rows(
        "SELECT user, name, max(fight) latest FROM participants JOIN fights ON id = fight"
        " WHERE chat = ? GROUP BY user ORDER BY latest DESC",
        chat,
    )
    return {user: name for user, name, _ in rows}


async def names_of(db: Database, user: int, fight: int) -> set[str]:
    rows = await db.rows("SELECT name FROM participants WHERE user = ? AND fight = ?", user, fight)
    return {name for (name,) in rows}
