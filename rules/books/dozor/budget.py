"""A fighter's action points, with their arithmetic, and the spells left to them."""

from math import ceil
from typing import NamedTuple

from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Own
from rules.books.dozor.words import say


class Budget(NamedTuple):
    points: float
    arithmetic: str  # empty for the plain budget


def budget_of(own: Own, rules: Rules) -> Budget:
    if own.granted is not None:
        return Budget(own.granted, say("sum_granted"))
    if frozen := own.under("freeze"):
        return Budget(0, frozen.name)
    terms = {
        "sum_twilight": own.layer * rules.twilight.bonus,
        f"sum_{own.form}": getattr(rules.forms, own.form, 0),
        "sum_concussion": -rules.concussion.penalty if own.under("concussion") else 0,
    }
    points = max(0, rules.budget + sum(terms.values()))
    shown = " ".join([str(rules.budget), *(say(key, n=abs(n)) for key, n in terms.items() if n)])
    for effect, parts, change in (
        (own.under("weakness"), rules.spells.weakness, -1),
        (own.under("haste"), rules.spells.haste, +1),
    ):
        if effect:
            shown = shown if shown.isdigit() else f"{shown} = {points};"
            shown = f"{shown} × {parts + change}/{parts} {effect.name}"
            points = ceil(points * (parts + change) / parts)
    return Budget(points, "" if shown.isdigit() else shown)


def spell_cap(own: Own, rules: Rules) -> int:
    return rules.spells.cap - own.level


def spells_left(own: Own, rules: Rules) -> int:
    return max(0, spell_cap(own, rules) - own.casts)
