"""Whose turn it is, and what happens between two turns."""

from collections.abc import Callable

from models.flow import Cause, Step
from rules.books.generic import clock, effects, entrance
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Table
from rules.kit.order import finish_if_decided, next_turn, seating


def advance(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    if board.phase == "over":
        return Step(board)
    step = _then(_consequence(rules, board, cause), lambda after: Step(finish_if_decided(after)))
    if cause.kind == "turn" and step.board.phase != "over":
        step = _then(step, lambda after: effects.close_turn(after, cause.who))
        step = _then(step, lambda after: _pass_on(rules, after))
    elif cause.kind == "adjusted" and cause.who == board.turn and cause.key.startswith("effect:"):
        step = _then(step, effects.lost_turn)
    while step.board.phase != "over" and not _has_mover(step.board):
        step = _then(step, lambda after: _pass_on(rules, after))
    return step


def _then(step: Step[Arena], following: Callable[[Arena], Step[Arena]]) -> Step[Arena]:
    later = following(step.board)
    return Step(later.board, (*step.notes, *later.notes), step.skip or later.skip)


def _consequence(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    if cause.kind in ("begin", "joined"):
        return entrance.enter(rules, board, cause)
    if cause.kind == "deadline":
        return clock.ring(rules.clock, board, cause.key)
    if cause.kind == "turn" and cause.key != "skip":
        return Step(board.with_own(cause.who, late=0))
    return Step(board)


def _has_mover(board: Arena) -> bool:
    return bool(board.turn and board.fighter(board.turn).standing)


def order(rules: Rules, board: Arena) -> tuple[str, ...]:
    if not rules.resolution.initiative:
        return seating(board)
    ranked = sorted(board.fighters, key=lambda each: (-each.own.initiative, -each.lot))
    return tuple(fighter.name for fighter in ranked)


def _pass_on(rules: Rules, board: Arena) -> Step[Arena]:
    """The next fighter may fall as their turn opens."""
    board = next_turn(board.but(table=Table()), order(rules, board))
    opened = effects.open_turn(board, board.turn) if board.turn else Step(board)
    return _then(opened, lambda after: Step(finish_if_decided(after)))
