"""Which hero each character of a campaign fight is. A row outlasts a withdrawal from the lobby."""

from bot.models.hero import Hero
from bot.storage.database import Database, Place, Statement
from rules.kit.phrases import fold


async def of_fight(db: Database, fight: int) -> dict[str, Hero]:
    sql = "SELECT character, h.hero FROM hero_seats s JOIN heroes h ON id = s.hero WHERE fight = ?"
    return {name: Hero.model_validate_json(hero) for name, hero in await db.rows(sql, fight)}


async def live(db: Database, hero: Hero) -> list[tuple[Place, str]]:
    """The chat's few live fights are read first, and not the hero's many past ones."""
    rows = await db.rows(
        "SELECT topic, character FROM fights INDEXED BY fights_live"
        " CROSS JOIN hero_seats ON fight = id AND hero = ? WHERE chat = ? AND live",
        *(hero.id, hero.chat),
    )
    return [(Place(hero.chat, topic), name) for topic, name in rows]


def take(chat: int, fight: int, character: str, user: int) -> Statement:
    """For this user's hero of that name."""
    return Statement(
        "INSERT OR REPLACE INTO hero_seats SELECT ?, ?, id FROM heroes"
        " WHERE chat = ? AND name = ? AND user = ?",
        (fight, character, chat, fold(character), user),
    )
