"""A chat's roster. Every question goes by an index, so that a long roster costs no more."""

from collections.abc import Iterable, Iterator

from bot.models.hero import Hero
from bot.storage.database import Database, Statement
from rules.kit.phrases import fold

_MOST_NAMESAKES = 12


async def _heroes(db: Database, condition: str, *values: object) -> list[Hero]:
    rows = await db.rows(f"SELECT hero FROM heroes WHERE {condition}", *values)
    return [Hero.model_validate_json(hero) for (hero,) in rows]


async def count(db: Database, chat: int) -> int:
    return int((await db.row("SELECT count(*) FROM heroes WHERE chat = ?", chat))[0])


async def page(db: Database, chat: int, skip: int, most: int) -> list[Hero]:
    """In the order of their names."""
    return await _heroes(db, "chat = ? ORDER BY name, user LIMIT ? OFFSET ?", chat, most, skip)


async def by_id(db: Database, chat: int, number: int) -> Hero | None:
    return next(iter(await _heroes(db, "id = ? AND chat = ?", number, chat)), None)


async def owned(db: Database, chat: int, user: int, name: str) -> Hero | None:
    found = await _heroes(db, "chat = ? AND name = ? AND user = ?", chat, fold(name), user)
    return next(iter(found), None)


async def named(db: Database, chat: int, name: str) -> list[Hero]:
    """By name, or else by a nickname or another case. Two players' heroes may share any."""
    values = (chat, fold(name), _MOST_NAMESAKES)
    aliased = "id IN (SELECT hero FROM hero_aliases WHERE chat = ? AND alias = ?) LIMIT ?"
    exact = await _heroes(db, "chat = ? AND name = ? LIMIT ?", *values)
    return exact or await _heroes(db, aliased, *values)


async def of_player(db: Database, chat: int, user: int, most: int) -> list[Hero]:
    return await _heroes(db, "+chat = ? AND user = ? ORDER BY name LIMIT ?", chat, user, most)


async def worn(db: Database, chat: int, most: int) -> list[Hero]:
    """Those whom a rest would help."""
    condition = "chat = ? AND json_extract(hero, '$.fortune.wear') != '{}' ORDER BY name LIMIT ?"
    return await _heroes(db, condition, chat, most)


async def groups_of(db: Database, user: int, name: str) -> list[int]:
    """The chats that have this hero, beside their player's own. The last to see a fight first."""
    rows = await db.rows(
        "SELECT chat FROM heroes h WHERE user = ? AND name = ? AND chat != user"
        " ORDER BY (SELECT fight FROM past_fights WHERE chat = h.chat ORDER BY number DESC) DESC",
        *(user, fold(name)),
    )
    return [chat for (chat,) in rows]


def add(hero: Hero) -> Statement:
    """Does nothing if the chat has this player's hero of that name."""
    values = (hero.id, hero.chat, hero.owner.id, fold(hero.name), hero.model_dump_json())
    return Statement("INSERT OR IGNORE INTO heroes VALUES (?, ?, ?, ?, ?)", values)


def update(hero: Hero) -> Statement:
    """Never brings back one whose player has erased their data meanwhile."""
    return Statement("UPDATE heroes SET hero = ? WHERE id = ?", (hero.model_dump_json(), hero.id))


def set_aliases(hero: Hero, aliases: Iterable[str]) -> Iterator[Statement]:
    yield Statement("DELETE FROM hero_aliases WHERE hero = ?", (hero.id,))
    for alias in dict.fromkeys(map(fold, aliases)):
        sql = "INSERT INTO hero_aliases SELECT chat, ?, id FROM heroes WHERE id = ?"
        yield Statement(sql, (alias, hero.id))


def remove(hero: Hero) -> Statement:
    return Statement("DELETE FROM heroes WHERE id = ?", (hero.id,))
