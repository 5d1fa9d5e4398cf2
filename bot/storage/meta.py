from bot.storage.database import Database, Statement


async def number(db: Database, key: str) -> float | None:
    row = await db.row("SELECT value FROM meta WHERE key = ?", key)
    return float(row["value"]) if row else None


def put(key: str, value: float) -> Statement:
    return Statement("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))
