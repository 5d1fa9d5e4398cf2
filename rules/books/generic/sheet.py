"""The sheet that a chat's rules ask for, read and said back."""

from collections.abc import Iterable, Mapping

from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Own
from rules.books.generic.sums import usual
from rules.books.generic.words import say
from rules.kit.fields import read_list, read_number
from rules.kit.formulas import MOST
from rules.kit.phrases import number
from rules.kit.ruleset import SheetField

_MOST_GEAR = 12
_MOST_CHOICES = 11


def _typed(value: float) -> str:
    return number(value).replace(",", ".")  # a comma would split the field


def form(rules: Rules, common: Iterable[SheetField]) -> tuple[SheetField, ...]:
    """The chat's stats and pools, then the fields that every sheet has."""
    fields = []
    for name, stat in rules.stats.items():
        stride = (stat.max - stat.min) // _MOST_CHOICES + 1
        choices = map(str, range(stat.min, stat.max + 1, stride))
        fields.append(_field(name, stat.usual, choices).but(essential=True))
    for name, pool in rules.pools.items():
        sizes = (min(usual(rules, pool.size) * share, MOST) for share in (0.5, 1, 2))
        fields.append(_field(name, usual(rules, pool.size), dict.fromkeys(map(_typed, sizes))))
    return (*fields, *common)


def _field(name: str, default: float, choices: Iterable[str]) -> SheetField:
    example = f"{name} {_typed(default)}"
    return SheetField(key=name, label=name.lower(), example=example, choices=tuple(choices))


def admit(rules: Rules, fields: Mapping[str, str]) -> Own:
    def figure(key: str, default: float, low: float = 0, high: float = MOST) -> float:
        whole = key in rules.stats
        return read_number(key, fields[key], low, high, whole=whole) if key in fields else default

    gear = read_list("gear", fields.get("gear", ""), _MOST_GEAR)
    sizes = {name: figure(name, usual(rules, pool.size)) for name, pool in rules.pools.items()}
    return Own(
        health=figure("health", usual(rules, rules.health), low=1),
        budget=figure("budget", usual(rules, rules.budget)),
        stats={name: int(figure(name, s.usual, s.min, s.max)) for name, s in rules.stats.items()},
        sizes=sizes,
        pools=sizes,
        gear=tuple(entry.title for entry in gear),
    )


def describe(own: Own) -> str:
    figures: dict[str, float] = {**own.stats, **own.sizes, say("label_budget"): own.budget}
    figures |= {say("label_health"): own.health} if own.health else {}
    parts = [f"{name} {number(value)}" for name, value in figures.items()]
    return "; ".join(filter(None, (*parts, ", ".join(own.gear))))
