"""Fights that lead nowhere: rounds without damage, and chases."""

from collections.abc import Sequence

from models.flow import Step
from models.note import Note
from rules.books.masquerade import ground
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, Character, Trail
from rules.books.masquerade.words import say
from rules.kit import order


def end_round(rules: Rules, board: Arena) -> Step[Arena]:
    standing = [fighter for fighter in board.fighters if fighter.standing]
    closing = any(ground.gap(board, f.name) < f.own.trail.gap for f in standing)
    for fighter in board.fighters:
        board = board.with_own(fighter.name, trail=_next_trail(board, fighter))
    table = board.table
    quiet = 0 if table.hurt else table.quiet + (not table.fed)
    board = board.with_table(quiet=quiet, asking=False)
    if table.fed:
        return Step(board)
    if quiet >= rules.rounds.quiet and not closing:
        return part(rules, board)
    runners = [f for f in board.fighters if f.standing and f.own.trail.chased >= rules.rounds.chase]
    board, notes = _escaped(rules, board, runners)
    if runners and len(order.standing_sides(board)) < 2:
        return Step(order.finish(board), notes)
    if quiet >= rules.rounds.quiet:
        return Step(board.with_table(asking=True), (*notes, say.note("closing", n=quiet)))
    if quiet and quiet == rules.rounds.quiet - 1:
        notes += (say.note("last_quiet_round"),)
    return Step(board, notes)


def _next_trail(board: Arena, fighter: Character) -> Trail:
    trail, gap = fighter.own.trail, ground.gap(board, fighter.name)
    if board.table.fed:
        return Trail(gap=gap, running=trail.running, chased=trail.chased)
    ran = trail.retreat > 0 and fighter.status != "beast"
    chased = ran and gap == trail.gap and not trail.caught
    return Trail(
        gap=gap, running=trail.running + 1 if ran else 0, chased=trail.chased + 1 if chased else 0
    )


def part(rules: Rules, board: Arena) -> Step[Arena]:
    """End a fight in which nobody gets hurt. Whoever kept moving away has escaped."""
    runners = [
        f for f in board.fighters if f.standing and f.own.trail.running >= rules.rounds.chase
    ]
    board, notes = _escaped(rules, board.with_table(asking=False), runners)
    return Step(order.finish(board), (say.note("quiet", n=board.table.quiet), *notes))


def _escaped(
    rules: Rules, board: Arena, runners: Sequence[Character]
) -> tuple[Arena, tuple[Note, ...]]:
    for runner in runners:
        board = board.with_fighter(runner.name, status="fled")
    minutes = rules.clock.head_start / 60
    return board, tuple(say.note("escaped", who=runner, n=minutes) for runner in runners)
