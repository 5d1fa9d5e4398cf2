"""The figures that a referee can set by hand."""

from collections.abc import Callable, Iterator
from functools import partial

from models.flow import Dial
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Own, Table
from rules.books.generic.words import say
from rules.kit.dials import Panel, around
from rules.kit.formulas import MOST

_STEPS = (-2, -1, 1, 2)


def dials(rules: Rules, panel: Panel[Own, Table]) -> Iterator[Dial]:
    own, damage = panel.fighter.own, panel.fighter.damage

    def amount(key: str, value: float, apply: Callable[[float], Arena], names: str = "") -> Dial:
        near, names = around(value, *_STEPS), (names or say(f"label_{key}")).lower()
        return panel.number(key, value, apply, (0, MOST), near, whole=False, names=names)

    yield amount("damage", damage, lambda n: _with_health(panel, n, own.health))
    for name, left in own.pools.items():
        yield amount(name, left, partial(_with_pool, panel, name), name)
    for name, stat in rules.stats.items():
        value, apply = own.stats[name], partial(_with_stat, panel, name)
        near, bounds = around(value, *_STEPS), (stat.min, stat.max)
        yield panel.number(name, value, apply, bounds, near, names=name.lower())
    yield amount("health", own.health, partial(_with_health, panel, damage))
    names = "|".join(filter(None, (say("label_budget"), rules.unit)))
    yield amount("budget", own.budget, lambda n: panel.with_own(budget=n), names)


def _with_stat(panel: Panel[Own, Table], name: str, value: int) -> Arena:
    return panel.with_own(stats={**panel.fighter.own.stats, name: value})


def _with_pool(panel: Panel[Own, Table], name: str, left: float) -> Arena:
    own = panel.fighter.own
    sizes = {**own.sizes, name: max(own.sizes[name], left)}
    return panel.with_own(pools={**own.pools, name: left}, sizes=sizes)


def _with_health(panel: Panel[Own, Table], damage: float, health: float) -> Arena:
    me = panel.fighter
    board = panel.with_damage(damage, was=me.own.health, limit=health)
    return board.with_own(me.name, health=health, incoming=me.own.incoming if me.standing else ())
