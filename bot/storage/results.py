"""Entering a fight's ending in its chat's history, and taking it out again.

What is written depends on what is stored, so all of it runs inside the update's transaction.
"""

import logging
import sqlite3
from collections.abc import Iterator
from functools import partial
from sqlite3 import Connection

from pydantic import ValidationError

from bot.storage import appearances, endings, meta
from bot.storage.database import Database, Statement, is_damage, procedure
from bot.storage.endings import Ending

log = logging.getLogger(__name__)

_BEHIND = "fights_without_results"


def settle(fight: int) -> Statement:
    """Bring the history in line with this fight as it has just been stored. Safe to repeat."""
    return procedure(partial(_settle, fight=fight))


def _settle(connection: Connection, fight: int) -> None:
    ending = endings.read(connection, fight)
    sql = "SELECT chat, number, ending FROM past_fights WHERE fight = ?"
    chat, number, entered = connection.execute(sql, (fight,)).fetchone() or (0, 0, None)
    if entered == (ending and ending.seq):
        return
    if entered:
        appearances.remove(connection, chat, number)
        sql = "UPDATE past_fights SET ending = NULL, outcome = 'reopened' WHERE fight = ?"
        connection.execute(sql, (fight,))
    if ending and (ending.begun or number):
        _enter(connection, ending, number or _next_number(connection, ending.chat))


def _next_number(connection: Connection, chat: int) -> int:
    sql = "SELECT ifnull(max(number), 0) + 1 FROM past_fights WHERE chat = ?"
    return int(connection.execute(sql, (chat,)).fetchone()[0])


def _enter(connection: Connection, ending: Ending, number: int) -> None:
    summary = ending.summary.model_dump_json()
    connection.execute(
        "INSERT INTO past_fights VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (fight) DO UPDATE SET ending = ?4, outcome = ?5, summary = ?6",
        (ending.chat, number, ending.fight, ending.seq, ending.outcome, summary),
    )
    if ending.outcome != "cancelled":
        appearances.add(connection, ending.chat, number, ending.characters)


async def catch_up(db: Database) -> None:
    """Enter the fights that ended before the database had a history. Once, and all or none."""
    with db.bearing_damage():
        if await meta.number(db, _BEHIND):
            done = Statement("DELETE FROM meta WHERE key = ?", (_BEHIND,))
            await db.commit([procedure(_settle_all), done])


def _settle_all(connection: Connection) -> None:
    for _, fight in sorted(_ending_times(connection)):
        _settle(connection, fight)


def _ending_times(connection: Connection) -> Iterator[tuple[float, int]]:
    for (fight,) in connection.execute("SELECT id FROM fights WHERE NOT live").fetchall():
        try:
            if ending := endings.read(connection, fight):
                yield ending.summary.ended_at, fight
        except (sqlite3.Error, ValidationError) as error:
            if not is_damage(error) and "malformed JSON" not in str(error):
                raise
            log.warning("a damaged fight is left out of the history", extra={"fight": fight})
