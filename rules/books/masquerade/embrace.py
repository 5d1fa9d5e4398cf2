"""The few minutes in which a drained mortal may be Embraced. They outlast the fight."""

from collections.abc import Iterator

from models.flow import Deadline, Move, Step
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena
from rules.books.masquerade.words import say

KEY = "embrace"


def start_clocks(board: Arena) -> Arena:
    for fighter in board.fighters:
        if fighter.own.drained and fighter.own.drained.at is None:
            board = board.with_own(fighter.name, drained=fighter.own.drained.but(at=board.time))
    return board


def deadlines(rules: Rules, board: Arena) -> Iterator[Deadline]:
    for fighter in board.fighters:
        if (drained := fighter.own.drained) and drained.at is not None:
            at, title = drained.at + rules.clock.embrace, say("embrace_deadline", who=fighter)
            yield Deadline(key=KEY, at=at, who=fighter.name, shown_as=title)


def moves(board: Arena) -> Iterator[Move]:
    for fighter in board.fighters:
        if (drained := fighter.own.drained) and board.fighter(drained.by).standing:
            label = say("embrace_button", who=fighter)
            yield Move(key=f"{KEY}:{fighter.name}", label=label, who=drained.by, urgent=True)


def give(board: Arena, sire: str, childe: str) -> Step[Arena]:
    note = say.note("embraced", who=board.fighter(sire), victim=board.fighter(childe))
    return Step(board.with_own(childe, drained=None, mortal=False, embraced=True), (note,))


def expire(board: Arena, who: str) -> Step[Arena]:
    note = say.note("embrace_expired", who=board.fighter(who))
    return Step(board.with_own(who, drained=None), (note,))
