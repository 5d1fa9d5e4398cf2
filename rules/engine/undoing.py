"""Taking steps back, and putting them back again."""

from collections.abc import Sequence

from models.board import AnyBoard
from models.flow import Step
from models.note import Note, Refusal
from rules.dice import seal
from rules.engine import flow, lobby, resending
from rules.engine.journal import Checkpoint, Entry, standing_entries
from rules.engine.packs import whose
from rules.engine.session import Session
from rules.engine.words import say

MOST_STEPS = 20


def undo(session: Session, by: str, checkpoints: Sequence[Checkpoint]) -> None:
    fight = session.fight
    if not checkpoints:
        raise say.refusal("nothing_to_undo")
    notes = [_told("undid", by, each.undone, each.board) for each in checkpoints]
    for undone in (each.undone for each in checkpoints):
        if undone.turn:
            resending.keep(fight, undone.actor, undone.turn.number, undone.post, undone.turn)
    if not session.live:
        fight.seeds.append(session.world.fresh_seed)
        notes.append(say.note("new_seed", seal=seal(fight.seeds[-1])))
    oldest = checkpoints[-1]
    _go_to(session, oldest.board, by)
    fight.undoable = oldest.before.undoable
    notes += _readmit_latecomers(session)
    entry = Entry(kind="undo", by=by, notes=tuple(notes), restores=oldest.before.seq)
    fight.redoable = (*fight.redoable, fight.head + 1)[-MOST_STEPS:]
    flow.write(session, entry, Step(session.board))


def redo(session: Session, by: str, voided: Sequence[tuple[Entry, AnyBoard]]) -> None:
    """The journal only grows, so what the undo voided is written again."""
    fight, boards = session.fight, {entry.seq: board for entry, board in voided}
    entries = [
        entry
        for entry in standing_entries(entry for entry, _ in voided)
        if entry.kind in ("turn", "told", "begin", "deadline", "move")
        or entry.undoable == entry.seq
    ]
    if not entries or {f.name for f in boards[entries[-1].seq].fighters} != fight.seats.keys():
        raise say.refusal("nothing_to_redo")
    earlier, notes = fight.redoable[:-1], []
    for entry in entries:
        is_step = entry.undoable == entry.seq
        notes += [_told("redid", by, entry, boards[entry.seq])] if is_step else []
        session.append(entry, boards[entry.seq], undoable=is_step)
    _go_to(session, session.board, by)
    flow.write(session, Entry(kind="ruling", by=by, notes=tuple(notes)), Step(session.board))
    fight.redoable = earlier
    if not session.live:
        flow.close(session)


def _told(phrase: str, by: str, entry: Entry, board: AnyBoard) -> Note:
    if entry.turn:
        return say.note(
            f"{phrase}_turn", by=by, n=entry.turn.number, whose=whose(board, entry.actor)
        )
    return say.note(phrase, by=by, what=" ".join(note.text for note in entry.notes))


def _go_to(session: Session, board: AnyBoard, by: str) -> None:
    flow.drop_draft(session, say("draft_stale"))
    flow.end_dispute(session, say("dispute_overturned", by=by))
    session.board = board.but(opened_at=board.time, unix=session.world.now)
    session.fight.set_time(board.time, session.world.uptime)
    session.wait_anew()


def _readmit_latecomers(session: Session) -> list[Note]:
    """Seats survive undo, so the board is brought in line with them."""
    fight, refused = session.fight, []
    present = tuple(f for f in session.board.fighters if f.name in fight.seats)
    if session.board.phase == "lobby":
        session.board = session.board.but(fighters=present)
    for name in [name for name in fight.seats if name not in {f.name for f in present}]:
        try:
            session.board = lobby.entering(session, session.board, fight.seats[name].sheet).board
        except Refusal as refusal:
            del fight.seats[name]
            fight.held.pop(name, None)
            refused.append(refusal.note)
    return refused
