"""The characters that a user has played, kept for the next fight in any chat."""

from bot.storage.database import Database, Statement
from rules.kit.phrases import fold
from rules.kit.sheets import Sheet


async def saved(db: Database, user: int, rulebook: str) -> dict[int, Sheet]:
    """By id, the last played first."""
    rows = await db.rows(
        "SELECT id, sheet FROM sheets WHERE user = ? AND rulebook = ?"
        " ORDER BY used_at DESC, id DESC",
        *(user, rulebook),
    )
    return {number: Sheet.model_validate_json(sheet) for number, sheet in rows}


def save(user: int, rulebook: str, sheet: Sheet, now: float) -> Statement:
    return Statement(
        "INSERT INTO sheets (user, rulebook, name, sheet, used_at) VALUES (?1, ?2, ?3, ?4, ?5)"
        " ON CONFLICT (user, rulebook, name) DO UPDATE SET sheet = ?4, used_at = ?5",
        (user, rulebook, fold(sheet.name), sheet.model_dump_json(), now),
    )
