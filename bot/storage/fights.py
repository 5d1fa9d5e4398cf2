"""Fights, their journals and their rolls."""

from collections.abc import Iterator

from bot.storage import results
from bot.storage.database import Database, Place, Statement
from models.board import AnyBoard
from models.roll import Roll
from rules import library
from rules.engine import flow
from rules.engine.journal import Checkpoint, Entry, Rewind
from rules.engine.session import Session, World
from rules.engine.state import Fight


async def last_id(db: Database) -> int:
    row = await db.row("SELECT seq FROM sqlite_sequence WHERE name = 'fights'")
    return int(row["seq"]) if row else 0


async def latest(db: Database, place: Place, world: World, up_to: int = 2**62) -> Session | None:
    """The current fight of a chat or topic, or else its last; of those with ids `up_to`."""
    row = await db.row(
        "SELECT state, (SELECT board FROM journal WHERE fight = id ORDER BY seq DESC LIMIT 1) board"
        " FROM fights WHERE chat = ? AND topic = ? AND id <= ? ORDER BY id DESC LIMIT 1",
        *(*place, up_to),
    )
    if not row:
        return None
    with db.noting_damage():
        fight = Fight.model_validate_json(row["state"])
        board = _board(fight, row["board"])
    thrown = await db.rows(
        "SELECT roll FROM rolls WHERE fight = ? AND turn >= ?", fight.id, board.serial
    )
    return Session(world, fight, board, [Roll.model_validate_json(roll) for (roll,) in thrown])


def _board(fight: Fight, stored: str) -> AnyBoard:
    book = library.open_rulebook(fight.rulebook, fight.settings)
    return book.board_type.model_validate_json(stored)


async def live_place_of(db: Database, user: int) -> Place | None:
    """The newest unfinished fight, in any chat, where this user has a character."""
    row = await db.row(
        "SELECT chat, topic FROM players JOIN fights ON id = fight"
        " WHERE user = ? AND live ORDER BY id DESC LIMIT 1",
        user,
    )
    return row and Place(*row)


async def live_places(db: Database, chat: int) -> list[Place]:
    rows = await db.rows("SELECT topic FROM fights WHERE chat = ? AND live", chat)
    return [Place(chat, topic) for (topic,) in rows]


async def count_live(db: Database) -> int:
    return int((await db.row("SELECT count(*) FROM fights WHERE live"))[0])


async def for_undo(db: Database, fight: Fight, steps: int = 1) -> Rewind:
    checkpoints: list[Checkpoint] = []
    seq = fight.undoable
    while seq is not None and len(checkpoints) < steps:
        (before, board), (undone, _) = await history(db, fight, seq - 1, seq)
        checkpoints.append(Checkpoint(undone, before, board))
        seq = before.undoable
    return Rewind(checkpoints)


async def for_redo(db: Database, fight: Fight) -> Rewind:
    if not fight.redoable:
        return Rewind()
    ((undo, _),) = await history(db, fight, fight.redoable[-1], fight.redoable[-1])
    return Rewind(voided=await history(db, fight, (undo.restores or 0) + 1, undo.seq - 1))


async def recorded(db: Database, fight: Fight, message_id: int) -> Entry | None:
    row = await db.row(
        "SELECT entry FROM recorded_messages JOIN journal USING (fight, seq)"
        " WHERE fight = ? AND message_id = ?",
        *(fight.id, message_id),
    )
    return row and Entry.model_validate_json(row["entry"])


async def history(
    db: Database, fight: Fight, first: int = 0, last: int = 2**62
) -> list[tuple[Entry, AnyBoard]]:
    rows = await db.rows(
        "SELECT entry, board FROM journal WHERE fight = ? AND seq BETWEEN ? AND ? ORDER BY seq",
        *(fight.id, first, last),
    )
    board_type = library.open_rulebook(fight.rulebook, fight.settings).board_type
    return [(Entry.model_validate_json(e), board_type.model_validate_json(b)) for e, b in rows]


async def rolls(db: Database, fight: Fight) -> list[Roll]:
    rows = await db.rows("SELECT roll FROM rolls WHERE fight = ? ORDER BY number", fight.id)
    return [Roll.model_validate_json(roll) for (roll,) in rows]


async def ringing(db: Database, uptime: float, chat: int | None = None) -> list[Place]:
    rows = await db.rows(
        "SELECT chat, topic FROM fights WHERE alarm <= ?1 AND (?2 IS NULL OR chat = ?2)"
        " ORDER BY alarm",
        *(uptime, chat),
    )
    return [Place(*row) for row in rows]


async def first_alarm(db: Database) -> float | None:
    (alarm,) = await db.row("SELECT min(alarm) FROM fights WHERE alarm IS NOT NULL")
    return None if alarm is None else float(alarm)


def set_alarm(place: Place, alarm: float | None) -> Statement:
    return Statement(
        "UPDATE fights SET alarm = ? WHERE chat = ? AND topic = ? AND alarm IS NOT NULL",
        (alarm, *place),
    )


def forget_messages(fight: Fight) -> Statement:
    return Statement("DELETE FROM recorded_messages WHERE fight = ?", (fight.id,))


def save(place: Place, session: Session) -> Iterator[Statement]:
    fight = session.fight
    yield Statement(
        "INSERT INTO fights VALUES (?1, ?2, ?3, ?4, ?5, ?6)"
        " ON CONFLICT (id) DO UPDATE SET state = ?4, live = ?5, alarm = ?6",
        (fight.id, *place, fight.model_dump_json(), session.live, flow.next_alarm(session)),
    )
    for entry, board in session.entries:
        yield from _journalled(fight.id, entry, board)
    for roll in session.rolls:
        values = (fight.id, roll.number, roll.turn, roll.model_dump_json())
        yield Statement("INSERT INTO rolls VALUES (?, ?, ?, ?)", values)
    if any(entry.kind != "turn" for entry, _ in session.entries):
        yield from _players(session)
    if any(entry.kind == "undo" or board.phase == "over" for entry, board in session.entries):
        yield results.settle(fight.id)


def _journalled(fight: int, entry: Entry, board: AnyBoard) -> Iterator[Statement]:
    values = (fight, entry.seq, entry.model_dump_json(), board.model_dump_json())
    yield Statement("INSERT INTO journal VALUES (?, ?, ?, ?)", values)
    if entry.restores is not None:
        sql = "DELETE FROM recorded_messages WHERE fight = ? AND seq > ?"
        yield Statement(sql, (fight, entry.restores))
    for part in entry.post.parts if entry.turn else ():
        sql = "INSERT OR IGNORE INTO recorded_messages VALUES (?, ?, ?)"
        yield Statement(sql, (fight, entry.seq, part.message_id))


def _players(session: Session) -> Iterator[Statement]:
    fight = session.fight
    yield Statement("DELETE FROM players WHERE fight = ?", (fight.id,))
    for name, seat in fight.seats.items():
        if seat.player.id:  # or they have erased their data
            yield Statement(
                "INSERT INTO players VALUES (?, ?, ?)", (fight.id, name, seat.player.id)
            )
