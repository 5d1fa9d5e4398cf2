"""What is worked out as a fighter enters the fight: initiative, and figures that take dice."""

from collections.abc import Iterator, Mapping

from models.assessment import Throw
from models.board import Fighter
from models.flow import Cause, Step
from rules.books.generic import sheet, sums
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Own
from rules.books.generic.words import say
from rules.kit.worked import Worked

_INITIATIVE = "initiative"


def _formulas(rules: Rules, own: Own) -> dict[str, str]:
    derived = sheet.formulas(rules).items()
    thrown = {key: text for key, text in derived if key in own.derived and sums.dice(rules, text)}
    return thrown | ({_INITIATIVE: text} if (text := rules.resolution.initiative) else {})


def _throws(rules: Rules, fighter: Fighter[Own], figure: str, setting: sums.Sum) -> list[Throw]:
    """A lot names the fighter in the key, since it outlasts an undo and holds no name."""
    comment = _label(figure)
    return [
        Throw(key=f"{fighter.lot}:{figure}:{place}", expression=dice, comment=comment)
        for place, dice in enumerate(sums.dice(rules, setting))
    ]


def _label(figure: str) -> str:
    kind, _, pool = figure.partition(":")
    return say(f"entry_{kind}", pool=pool)


def throws(rules: Rules, fighter: Fighter[Own]) -> Iterator[Throw]:
    for figure, setting in _formulas(rules, fighter.own).items():
        yield from _throws(rules, fighter, figure, setting)


def enter(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    notes = []
    for name in [cause.who] if cause.who else [fighter.name for fighter in board.fighters]:
        board, results = _entered(rules, board, name, cause.dice)
        shown = ", ".join(f"{_label(figure)} {each}" for figure, each in results.items())
        notes += [say.note("entered", who=board.fighter(name), figures=shown)] if results else []
    return Step(board, tuple(notes))


def _entered(
    rules: Rules, board: Arena, who: str, dice: Mapping[str, int]
) -> tuple[Arena, dict[str, Worked]]:
    results = {}
    for figure, setting in _formulas(rules, board.fighter(who).own).items():
        fighter = board.fighter(who)
        thrower = _in_turn([dice.get(t.key) for t in _throws(rules, fighter, figure, setting)])
        result = sums.worked(rules, setting, sums.values(rules, board, who), thrower)
        if figure == _INITIATIVE:
            own = fighter.own.but(initiative=result.value)
        else:
            # A hero who comes in wounded is never felled by the throw.
            result = result.at_least(fighter.damage + 1 if figure == "health" else 0)
            own = sheet.with_figure(rules, fighter.own, figure, result.value)
        board, results[figure] = board.with_fighter(who, own=own), result
    return board, results


def _in_turn(totals: list[int | None]) -> sums.Thrower:
    return lambda _: totals.pop(0)
