"""The figures that a referee can set by hand."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from models.board import Status
from models.flow import Dial
from rules.books.fb import gear
from rules.books.fb.ruleset import MOST_DEFENCE, MOST_HIT_POINTS, MOST_SPELLS, Rules
from rules.books.fb.state import Arena, Modifier, Own, Table, health
from rules.books.fb.words import say
from rules.kit.dials import Panel, around
from rules.kit.phrases import signed
from rules.kit.typed import typed_number

_STATUSES: tuple[Status, ...] = ("active", "fled", "defeated")


def dials(rules: Rules, panel: Panel[Own, Table]) -> Iterator[Dial]:
    me, own = panel.fighter, panel.fighter.own

    def figure(
        key: str, value: float, apply: Callable[[int], Arena], high: int, low: int = 0
    ) -> Dial:
        return panel.number(key, value, apply, (low, high), around(value, -5, -2, -1, 1, 2, 5))

    def pick(
        key: str, now: Iterable[str], apply: Callable[[str], Arena], names: Iterable[str]
    ) -> list[Dial]:
        labels = {name: gear.title_of(own, name) for name in names}
        return [panel.pick(key, ", ".join(now), apply, labels)] if labels else []

    full, wounded = own.hit_points, partial(_with_health, panel)
    yield figure("damage", me.damage, partial(wounded, full), MOST_HIT_POINTS)
    yield figure("health", health(me), lambda n: wounded(full, full - n), full)
    yield figure("hit_points", full, lambda n: wounded(n, me.damage), MOST_HIT_POINTS, 1)
    yield figure("defence", own.defence, lambda n: panel.with_own(defence=n), MOST_DEFENCE)
    yield figure("bonus", own.bonus, lambda n: panel.with_own(bonus=n), 20)
    yield figure("casts", own.casts, lambda n: panel.with_own(casts=n), MOST_SPELLS)
    yield figure("healings", own.healings, lambda n: panel.with_own(healings=n), 20)
    changes = map(signed, range(-3, 4))
    yield panel.text("change", signed(own.roll_change), partial(_ruled, rules, panel), changes)
    yield from pick(
        "in_hand", own.in_hand, lambda name: panel.with_own(in_hand=(name,)), own.weapons
    )
    unspent = (item.name for item in own.items if item.left)
    yield from pick("items", unspent, partial(_toggled, panel), (item.name for item in own.items))
    yield from pick("spent_spells", own.spent_spells, partial(_regained, panel), own.spent_spells)
    yield panel.choice("status", me.status, partial(_with_status, panel), _STATUSES)


def _with_health(panel: Panel[Own, Table], full: int, damage: float) -> Arena:
    board = panel.with_own(hit_points=full).with_fighter(panel.who, damage=damage)
    rises = panel.fighter.status == "defeated" and not health(panel.fighter) and damage < full
    return _with_status(replace(panel, board=board), "active") if rises else board


def _with_status(panel: Panel[Own, Table], status: Status) -> Arena:
    if status == "active" and not health(panel.fighter):
        raise say.refusal("no_health")
    returns = status == "active" and not panel.fighter.standing
    board = panel.with_own(silent_since=None, pursuers=None) if returns else panel.board
    return board.with_fighter(panel.who, status=status)


def _ruled(rules: Rules, panel: Panel[Own, Table], typed: str) -> Arena:
    """The referee's figure replaces every effect."""
    amount = int(typed_number(typed, -20, 20))
    ruled = Modifier(name=say("by_ruling"), turns=rules.items.turns, amount=amount)
    return panel.with_own(modifiers=(ruled,) if amount else ())


def _toggled(panel: Panel[Own, Table], name: str) -> Arena:
    items = panel.fighter.own.items
    toggled = (i.but(used=0 if i.used else i.uses) if i.name == name else i for i in items)
    return panel.with_own(items=tuple(toggled))


def _regained(panel: Panel[Own, Table], name: str) -> Arena:
    return panel.with_own(
        spent_spells=tuple(n for n in panel.fighter.own.spent_spells if n != name)
    )
