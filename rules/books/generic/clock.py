"""The time allowed for a post, which stands still during quiet hours."""

from models.flow import Deadline, Step
from rules.books.generic.ruleset import Clock
from rules.books.generic.state import Arena, Table
from rules.books.generic.words import say
from rules.kit.clocks import span

_SLACK = 1  # seconds by which the wall clock may drift from the fight's


def _table(board: Arena) -> Table:
    """A turn whose post was returned, or that was undone, opens anew."""
    current = board.table.opened_at == board.opened_at
    return board.table if current else Table(opened_at=board.opened_at)


def is_skipping(clock: Clock, board: Arena) -> bool:
    """The open turn is being skipped for lateness."""
    return clock.late == "skip" and _table(board).expired


def _due(clock: Clock, board: Arena, minutes: int) -> float:
    opened_unix = board.unix - (board.time - board.opened_at)
    due = board.opened_at + clock.quiet.wait(opened_unix, minutes * 60)
    return max(due, _table(board).hushed_until)


def deadlines(clock: Clock, board: Arena) -> tuple[Deadline, ...]:
    table = _table(board)
    if not clock.minutes or board.phase != "combat" or not board.turn or table.expired:
        return ()
    at = _due(clock, board, clock.minutes)
    late = Deadline(key="late", at=at, who=board.turn, shown_as=say("time_left"))
    if table.warned or not 0 < clock.warn_minutes < clock.minutes:
        return (late,)
    at = _due(clock, board, clock.minutes - clock.warn_minutes)
    return Deadline(key="warn", at=at, who=board.turn), late


def ring(clock: Clock, board: Arena, key: str) -> Step[Arena]:
    """A pause shifts the fight's clock against the day's, so the deadline is checked again."""
    deadline = next((each for each in deadlines(clock, board) if each.key == key), None)
    if not deadline or deadline.at > board.time + _SLACK:
        return Step(board)
    table, who = _table(board), board.fighter(deadline.who)
    quiet_left = clock.quiet.left(board.unix)
    if quiet_left > _SLACK:
        return Step(board.but(table=table.but(hushed_until=board.time + quiet_left)))
    if key == "warn":
        note = say.note("time_short", who=who, span=span(clock.warn_minutes))
        return Step(board.but(table=table.but(warned=True)), (note,))
    board = board.but(table=table.but(expired=True))
    if clock.late == "remind":
        return Step(board, (say.note("late_reminded", who=who),))
    if clock.late == "skip" and who.own.late + 1 < clock.skips:
        board = board.with_own(who.name, late=who.own.late + 1)
        return Step(board, (say.note("late_skipped", who=who),), skip=True)
    board = board.with_fighter(who.name, status="defeated")
    return Step(board, (say.note("late_defeated", who=who),))
