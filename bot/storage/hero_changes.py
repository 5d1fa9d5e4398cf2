"""A hero's log: what masters and the endings of fights have done to them."""

from bot.models.hero import Change, Hero
from bot.storage.database import Database, Statement

_STANDS = "NOT json_extract(change, '$.taken_back')"
_FIGHT = "json_extract(change, '$.fight')"


async def _changes(db: Database, hero: Hero, condition: str, *values: object) -> list[Change]:
    sql = f"SELECT change FROM hero_changes WHERE hero = ? AND {condition}"
    return [Change.model_validate_json(each) for (each,) in await db.rows(sql, hero.id, *values)]


async def latest(db: Database, hero: Hero, up_to: int, most: int) -> list[Change]:
    return await _changes(db, hero, "number <= ? ORDER BY number DESC LIMIT ?", up_to, most)


async def numbered(db: Database, hero: Hero, number: int) -> Change | None:
    return next(iter(await _changes(db, hero, "number = ?", number)), None)


async def of_ending(db: Database, hero: Hero, fight: int) -> Change | None:
    condition = f"{_FIGHT} = ? AND {_STANDS} ORDER BY number DESC LIMIT 1"
    return next(iter(await _changes(db, hero, condition, fight)), None)


async def has_fought_since(db: Database, hero: Hero, change: Change) -> bool:
    condition = f"number > ? AND {_FIGHT} AND {_STANDS} LIMIT 1"
    return bool(await _changes(db, hero, condition, change.number))


def add(hero: Hero, change: Change) -> Statement:
    return Statement(
        "INSERT INTO hero_changes SELECT id, ?, ?, ? FROM heroes WHERE id = ?",
        (change.number, change.by and change.by.id, change.model_dump_json(), hero.id),
    )


def take_back(hero: Hero, change: Change) -> Statement:
    return Statement(
        "UPDATE hero_changes SET change = json_set(change, '$.taken_back', json('true'))"
        " WHERE hero = ? AND number = ?",
        (hero.id, change.number),
    )
