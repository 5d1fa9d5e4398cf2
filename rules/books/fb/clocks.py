"""The day that skips a turn, the three that lose a fight, and the day to describe a defeat."""

from collections.abc import Iterator

from models.flow import Deadline
from rules.books.fb.ruleset import Clocks
from rules.books.fb.state import Arena, Character
from rules.books.fb.words import say
from rules.kit.clocks import HOUR, reminded


def deadlines(clocks: Clocks, board: Arena, drafting: bool) -> Iterator[Deadline]:
    for epitaph in board.table.epitaphs:
        if epitaph.teller == epitaph.loser:
            due = epitaph.since + clocks.defeat_hours * HOUR
            shown = say("until_epitaph", who=board.fighter(epitaph.loser))
            yield Deadline(key="epitaph", at=due, who=epitaph.loser, shown_as=shown)
    running = board.phase == "combat" and board.table.stalled_at is None
    for fighter in board.fighters if running else ():
        has_posted = drafting and board.turn == fighter.name
        if fighter.standing and not fighter.own.away and not has_posted:
            yield from _silence(clocks, board, fighter)


def _silence(clocks: Clocks, board: Arena, fighter: Character) -> Iterator[Deadline]:
    on_turn, since = board.turn == fighter.name, fighter.own.silent_since
    skip = board.opened_at + clocks.skip_hours * HOUR
    loss = None if since is None else since + clocks.loss_hours * HOUR + 1  # "more than" three days
    if loss and on_turn and board.opened_at > board.table.turn_opened:
        loss = max(loss, skip + 1)  # a post was returned or undone: its author gets a whole day
    if on_turn and (loss is None or skip < loss):
        yield from _reminded(clocks, "skip", fighter, skip, clocks.skip_hours)
    if loss:
        yield from _reminded(clocks, "loss", fighter, loss, clocks.loss_hours)


def _reminded(
    clocks: Clocks, key: str, fighter: Character, at: float, hours: float
) -> Iterator[Deadline]:
    last = Deadline(key=key, at=at, who=fighter.name, shown_as=say(f"until_{key}", who=fighter))
    return reminded(last, hours * HOUR, clocks.reminder_hours * HOUR)
