"""Working out a setting that may be a formula."""

from rules.books.generic.references import vocabulary
from rules.books.generic.ruleset import Rules
from rules.kit import formulas


def usual(rules: Rules, setting: float | str) -> float:
    """For a blank sheet and middling dice."""
    if not isinstance(setting, str):
        return setting
    formula = formulas.parse(setting, vocabulary(rules))
    values = dict.fromkeys(formula.names, 0) | {n: s.usual for n, s in rules.stats.items()}
    return formula.worked(values, [formulas.average(dice) for dice in formula.dice]).value
