"""Working out a setting that may be a formula."""

from collections.abc import Callable, Mapping

from models.board import Fighter
from rules.books.generic.references import GAP, HEALTH, ROUND, WOUNDS, vocabulary
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Own
from rules.kit import formulas
from rules.kit.phrases import number
from rules.kit.worked import Worked

Sum = float | str
Values = Mapping[str, float]
Thrower = Callable[[str], int | None]  # the total of these dice; None until they are thrown


def gap(rules: Rules, own: Own, enemy: str) -> float:
    return own.gaps.get(enemy, rules.distance.start)


def values(rules: Rules, board: Arena, author: str, target: str = "") -> dict[str, float]:
    """What the names of a formula stand for. With no target, the author is their own."""
    me, other = board.fighter(author), board.fighter(target or author)
    theirs = {formulas.TARGET + name: value for name, value in _figures(other).items()}
    apart = gap(rules, me.own, target) if other.side != me.side else 0
    return {ROUND: board.round, GAP: apart, **theirs, **_figures(me)}


def _figures(fighter: Fighter[Own]) -> dict[str, float]:
    own = fighter.own
    stats = {name: own.stat(name) for name in own.stats}
    return {WOUNDS: fighter.damage, HEALTH: own.health, **own.pools, **stats}


def worked(rules: Rules, setting: Sum, known: Values, throw: Thrower = lambda _: None) -> Worked:
    if not isinstance(setting, str) or not setting:
        return Worked(float(setting or 0))
    formula = formulas.parse(setting, vocabulary(rules))
    thrown = [total for total in map(throw, formula.dice) if total is not None]
    if len(thrown) < len(formula.dice):
        return formula.estimated(known)
    return formula.worked(known, thrown)


def dice(rules: Rules, setting: Sum) -> tuple[str, ...]:
    is_formula = isinstance(setting, str) and setting
    return formulas.parse(str(setting), vocabulary(rules)).dice if is_formula else ()


def written(rules: Rules, setting: Sum) -> str:
    """As /rules gives it."""
    if isinstance(setting, str):
        return str(formulas.parse(setting, vocabulary(rules)))
    return number(setting)


def budget(rules: Rules, board: Arena, who: str, throw: Thrower = lambda _: None) -> Worked:
    own = board.fighter(who).own
    setting = rules.budget if "budget" in own.derived else own.budget
    return worked(rules, setting, values(rules, board, who), throw).at_least(0)
