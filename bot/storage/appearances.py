"""Each hero's part in each decided fight, and the records and ratings that are summed from them.

An appearance holds the hero's skill before and after, so a hero's appearances form a chain.
Adding or removing a fight rates again only the later fights that the change reaches.
"""

from collections.abc import Iterator, Sequence
from sqlite3 import Connection
from typing import NamedTuple

from bot.models.skill import Entrant, Result, Skill, is_contested, skills_after
from bot.storage.database import Statement
from bot.storage.endings import Character
from rules.kit.phrases import fold

_COLUMNS: dict[Result, str] = {"win": "wins", "loss": "losses", "draw": "draws"}
_HERO = "chat = ? AND user = ? AND name = ?"


class _Hero(NamedTuple):
    chat: int
    user: int  # 0 once they have erased their data
    name: str  # folded


class _Appearance(NamedTuple):
    seat: int
    hero: _Hero
    entrant: Entrant  # with the skill before the fight
    counted: bool
    rated: bool


def add(connection: Connection, chat: int, number: int, characters: Sequence[Character]) -> None:
    """A fight against creatures is a win or a loss, but only other heroes move a rating."""
    everyone = [each.entrant for each in characters]
    heroes = [each for each in characters if not each.npc]
    for seat, (name, player, entrant, _) in enumerate(heroes):
        hero = _Hero(chat, player.id, fold(name) if player.id else "")
        counted = is_contested(entrant, everyone)
        rated = is_contested(entrant, [each.entrant for each in heroes])
        skill = _skill_before(connection, hero, number) if hero.user else Skill()
        part = (seat, hero.user, hero.name, entrant.side, entrant.result, counted, rated)
        connection.execute(
            "INSERT INTO appearances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (chat, number, *part, *skill, *skill),
        )
        if hero.user:
            _open_records(connection, hero, name, player.name)
    _count(connection, _of_fight(connection, chat, number), +1)
    _rate(connection, chat, {number})


def remove(connection: Connection, chat: int, number: int) -> None:
    removed = _of_fight(connection, chat, number)
    connection.execute("DELETE FROM appearances WHERE chat = ? AND number = ?", (chat, number))
    _count(connection, removed, -1)
    skills = [each.entrant.skill for each in removed]
    _rate(connection, chat, set(_pass_on(connection, number, removed, skills)))


def forget_user(chat: int, user: int) -> Iterator[Statement]:
    """The skills stay, so that what others won and lost against them does not change."""
    mine = "WHERE chat = ? AND user = ?"
    yield Statement(f"UPDATE appearances SET user = 0, name = '' {mine}", (chat, user))
    for table in ("hero_records", "player_records"):
        yield Statement(f"DELETE FROM {table} {mine}", (chat, user))


def _of_fight(connection: Connection, chat: int, number: int) -> list[_Appearance]:
    rows = connection.execute(
        "SELECT seat, user, name, side, result, counted, rated, mu_before, sigma_before"
        " FROM appearances WHERE chat = ? AND number = ? ORDER BY seat",
        (chat, number),
    )
    return [
        _Appearance(
            seat,
            _Hero(chat, user, name),
            Entrant(user, side, result, Skill(*skill)),
            counted,
            rated,
        )
        for seat, user, name, side, result, counted, rated, *skill in rows
    ]


def _skill_before(connection: Connection, hero: _Hero, number: int) -> Skill:
    previous = connection.execute(
        f"SELECT mu, sigma FROM appearances WHERE {_HERO} AND number < ?"
        " ORDER BY number DESC LIMIT 1",
        (*hero, number),
    ).fetchone()
    return Skill(*previous) if previous else Skill()


def _open_records(connection: Connection, hero: _Hero, shown_name: str, player: str) -> None:
    connection.execute(
        "INSERT INTO hero_records (chat, user, name, shown_name, mu, sigma)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (chat, user, name) DO UPDATE SET shown_name = ?4",
        (*hero, shown_name, *Skill()),
    )
    connection.execute(
        "INSERT INTO player_records (chat, user, name) VALUES (?1, ?2, ?3)"
        " ON CONFLICT (chat, user) DO UPDATE SET name = ?3",
        (hero.chat, hero.user, player),
    )


def _count(connection: Connection, appearances: list[_Appearance], step: int) -> None:
    """A player with two heroes on one side has won or lost once."""
    counted = [each for each in appearances if each.counted]
    for each in counted:
        column = _COLUMNS[each.entrant.result]
        sql = f"UPDATE hero_records SET {column} = {column} + ?, rated = rated + ? WHERE {_HERO}"
        connection.execute(sql, (step, step * each.rated, *each.hero))
    for chat, user, column in {(*each.hero[:2], _COLUMNS[each.entrant.result]) for each in counted}:
        sql = f"UPDATE player_records SET {column} = {column} + ? WHERE chat = ? AND user = ?"
        connection.execute(sql, (step, chat, user))


def _rate(connection: Connection, chat: int, stale: set[int]) -> None:
    """Rate these fights in order, and each later one whose heroes then come to it changed."""
    while stale:
        stale.remove(number := min(stale))
        appearances = _of_fight(connection, chat, number)
        skills = skills_after([each.entrant for each in appearances])
        connection.executemany(
            "UPDATE appearances SET mu = ?, sigma = ? WHERE chat = ? AND number = ? AND seat = ?",
            [
                (*new, chat, number, each.seat)
                for each, new in zip(appearances, skills, strict=True)
            ],
        )
        stale.update(_pass_on(connection, number, appearances, skills))


def _pass_on(
    connection: Connection, number: int, appearances: list[_Appearance], skills: list[Skill]
) -> Iterator[int]:
    """Hand each skill to its hero's next fight, or to their record. Yields what that changes."""
    for hero, skill in zip((each.hero for each in appearances), skills, strict=True):
        if not hero.user:
            continue
        following = connection.execute(
            "SELECT number, seat, mu_before, sigma_before FROM appearances"
            f" WHERE {_HERO} AND number > ? ORDER BY number LIMIT 1",
            (*hero, number),
        ).fetchone()
        if not following:
            sql = f"UPDATE hero_records SET mu = ?, sigma = ? WHERE {_HERO}"
            connection.execute(sql, (*skill, *hero))
        elif following[2:] != skill:
            connection.execute(
                "UPDATE appearances SET mu_before = ?, sigma_before = ?"
                " WHERE chat = ? AND number = ? AND seat = ?",
                (*skill, hero.chat, *following[:2]),
            )
            yield following[0]
