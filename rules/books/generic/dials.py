"""The figures that a referee can set by hand."""

from collections.abc import Callable, Iterator
from functools import partial

from models.flow import Dial
from rules.books.generic import effects, sheet, sums
from rules.books.generic.deeds import group_name
from rules.books.generic.ruleset import MOST_TURNS, Rules
from rules.books.generic.state import Arena, Own, Table, with_gap
from rules.books.generic.words import say
from rules.kit.dials import Panel, around
from rules.kit.effects import Effect, refreshed
from rules.kit.fields import is_nothing
from rules.kit.formulas import MOST
from rules.kit.phrases import fold, number
from rules.kit.typed import typed_number

_STEPS = (-2, -1, 1, 2)

OwnPanel = Panel[Own, Table]


def dials(rules: Rules, panel: OwnPanel) -> Iterator[Dial]:
    own, damage, amount = panel.fighter.own, panel.fighter.damage, partial(_amount, panel)
    yield amount("damage", damage, lambda n: _with_health(panel, n, own))
    for name, left in own.pools.items():
        yield amount(name, left, partial(_with_pool, panel, name), name.lower())
    for name, stat in rules.stats.items():
        value, apply = own.stats[name], partial(_with_stat, rules, panel, name)
        near, bounds = around(value, *_STEPS), (stat.min, stat.max)
        yield panel.number(name, value, apply, bounds, near, names=name.lower())
    yield amount(
        "health",
        own.health,
        lambda n: _with_health(panel, damage, _given(own, "health").but(health=n)),
    )
    names = "|".join(filter(None, (say("label_budget"), rules.unit))).lower()
    budget = sums.budget(rules, panel.board, panel.who).value
    yield amount(
        "budget", budget, lambda n: _with(panel, _given(own, "budget").but(budget=n)), names
    )
    yield from (_effect(rules, panel, name) for name in rules.effects)
    yield from _readiness(rules, panel)
    yield from _places(rules, panel)


def _amount(
    panel: OwnPanel, key: str, value: float, apply: Callable[[float], Arena], names: str = ""
) -> Dial:
    near, names = around(value, *_STEPS), names or say(f"label_{key}")
    return panel.number(key, value, apply, (0, MOST), near, whole=False, names=names)


def _with(panel: OwnPanel, own: Own) -> Arena:
    return panel.board.with_fighter(panel.who, own=own)


def _given(own: Own, figure: str) -> Own:
    """A figure that is set by hand no longer follows its formula."""
    return own.but(derived=tuple(each for each in own.derived if each != figure))


def _with_stat(rules: Rules, panel: OwnPanel, name: str, value: int) -> Arena:
    own, begun = panel.fighter.own, panel.board.phase != "lobby"
    changed = sheet.with_stats(rules, own, {**own.stats, name: value}, begun=begun)
    if changed.health == own.health:
        return _with(panel, changed)
    return _with_health(panel, panel.fighter.damage, changed)


def _with_pool(panel: OwnPanel, name: str, left: float) -> Arena:
    own = panel.fighter.own
    sizes = {**own.sizes, name: max(own.sizes[name], left)}
    return _with(
        panel, _given(own, f"start:{name}").but(pools={**own.pools, name: left}, sizes=sizes)
    )


def _with_health(panel: OwnPanel, damage: float, own: Own) -> Arena:
    me = panel.fighter
    board = panel.with_damage(damage, was=me.own.health, limit=own.health)
    return board.with_fighter(me.name, own=own if me.standing else own.but(incoming=(), effects=()))


def _effect(rules: Rules, panel: OwnPanel, name: str) -> Dial:
    usual = rules.effects[name].turns
    left = next((each.turns for each in panel.fighter.own.effects if each.name == name), 0)

    def read(typed: str) -> Arena:
        typed = (
            "0" if is_nothing(typed) else str(usual) if fold(typed) == say("flag_yes") else typed
        )
        return _with_effect(rules, panel, name, int(typed_number(typed, 0, MOST_TURNS)))

    buttons = map(str, sorted({0, 1, 2, 3, usual}))
    return panel.text(f"effect:{name}", number(left) if left else "", read, buttons, name.lower())


def _with_effect(rules: Rules, panel: OwnPanel, name: str, turns: int) -> Arena:
    """In its bearer's turn it holds at once, unless it works as turns open."""
    board, who, borne = panel.board, panel.who, panel.fighter.own.effects
    if not turns:
        return panel.with_own(effects=tuple(each for each in borne if each.name != name))
    laid = next((each for each in borne if each.name == name), None)
    if not laid:
        work = partial(sums.worked, rules, known=sums.values(rules, board, who))
        laid, _ = effects.condition(name, rules.effects[name], work)
    begun = board.turn == who and not (laid.damage or laid.healing)
    return effects.with_effect(rules, board, who, laid.but(turns=turns, begun=begun))


def _readiness(rules: Rules, panel: OwnPanel) -> Iterator[Dial]:
    own = panel.fighter.own
    for group, usual in rules.all_cooldowns.items():
        names, apply = say("dial_cooldown", thing=group_name(group)), partial(_cooled, panel, group)
        key, buttons = f"cooldown:{group}", sorted({0, 1, usual})
        yield panel.number(key, own.cooldown(group), apply, (0, MOST_TURNS), buttons, names=names)
    for group, most in rules.all_uses.items():
        names, left = say("dial_uses", thing=group_name(group)), most - own.used.get(group, 0)
        apply, buttons = partial(_with_uses, panel, group, most), sorted({0, 1, most})
        yield panel.number(f"uses:{group}", left, apply, (0, most), buttons, names=names)


def _cooled(panel: OwnPanel, group: str, turns: int) -> Arena:
    cooling = refreshed(panel.fighter.own.cooling, Effect(name=group, turns=turns))
    return panel.with_own(cooling=tuple(each for each in cooling if each.turns))


def _with_uses(panel: OwnPanel, group: str, most: int, left: int) -> Arena:
    return panel.with_own(used={**panel.fighter.own.used, group: most - left})


def _places(rules: Rules, panel: OwnPanel) -> Iterator[Dial]:
    """In the order of turns, and on the ground."""
    own, board = panel.fighter.own, panel.board
    if rules.resolution.initiative and board.phase != "lobby":
        near, bounds = around(own.initiative, *_STEPS), (-MOST, MOST)
        yield panel.number(
            "initiative", own.initiative, lambda n: panel.with_own(initiative=n), bounds, near
        )
    enemies = board.enemies(panel.who) if rules.distance.start else ()
    for enemy in enemies:
        names = say("dial_gap" if len(enemies) > 1 else "dial_only_gap", to=enemy)
        apart, apply = (
            sums.gap(rules, own, enemy.name),
            partial(with_gap, board, panel.who, enemy.name),
        )
        yield _amount(panel, f"gap:{enemy.lot}", apart, apply, names)
