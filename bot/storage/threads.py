"""The channel posts under which people comment."""

from bot.storage.database import Database, Statement


def add(chat: int, root: int) -> Statement:
    return Statement("INSERT OR IGNORE INTO threads VALUES (?, ?)", (chat, root))


async def is_known(db: Database, chat: int, root: int) -> bool:
    return bool(await db.row("SELECT 1 FROM threads WHERE chat = ? AND root = ?", chat, root))


async def are_ignored(db: Database, chat: int) -> bool:
    """A fight from a database of format 1 may be going on in any comments of its group."""
    sql = (
        "SELECT 1 FROM fights, meta WHERE chat = ? AND topic = 0 AND live"
        " AND key = 'last_fight_without_threads' AND id <= value"
    )
    return bool(await db.row(sql, chat))
