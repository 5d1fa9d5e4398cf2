"""The sheets of a user's heroes, one for each rulebook, kept for the next fight in any chat."""

from bot.storage.database import Database, Statement
from rules.kit.phrases import fold
from rules.kit.sheets import Sheet

_LATEST_FIRST = "ORDER BY used_at DESC, id DESC"
_MOST_RECENT = 24


async def recent(db: Database, user: int, rulebook: str | None = None) -> dict[int, Sheet]:
    """By id, the last played first."""
    rows = await db.rows(
        "SELECT id, sheet FROM sheets INDEXED BY sheets_by_use"
        f" WHERE user = ?1 AND (?2 IS NULL OR rulebook = ?2) {_LATEST_FIRST} LIMIT ?3",
        *(user, rulebook, _MOST_RECENT),
    )
    return {number: Sheet.model_validate_json(sheet) for number, sheet in rows}


async def by_id(db: Database, user: int, number: int) -> Sheet | None:
    row = await db.row("SELECT sheet FROM sheets WHERE id = ? AND user = ?", number, user)
    return Sheet.model_validate_json(row["sheet"]) if row else None


async def of_hero(db: Database, user: int, name: str) -> dict[str, Sheet]:
    """By rulebook, the last played first."""
    sql = f"SELECT rulebook, sheet FROM sheets WHERE user = ? AND name = ? {_LATEST_FIRST}"
    rows = await db.rows(sql, user, fold(name))
    return {rulebook: Sheet.model_validate_json(sheet) for rulebook, sheet in rows}


def save(user: int, rulebook: str, sheet: Sheet, now: float) -> Statement:
    return Statement(
        "INSERT INTO sheets (user, rulebook, name, sheet, used_at) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (user, rulebook, name) DO UPDATE SET sheet = ?4, used_at = ?5",
        (user, rulebook, fold(sheet.name), sheet.model_dump_json(), now),
    )


def amend(user: int, rulebook: str, sheet: Sheet) -> Statement:
    """It does not count as played."""
    sql = "UPDATE sheets SET sheet = ? WHERE user = ? AND rulebook = ? AND name = ?"
    return Statement(sql, (sheet.model_dump_json(), user, rulebook, fold(sheet.name)))


def forget(user: int, name: str) -> Statement:
    return Statement("DELETE FROM sheets WHERE user = ? AND name = ?", (user, fold(name)))
