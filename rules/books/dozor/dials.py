"""The figures that a referee can set by hand."""

from collections.abc import Iterator
from functools import partial

from models.board import Status
from models.flow import Dial
from rules.books.dozor.arms import WEAPONS, called, of_use
from rules.books.dozor.attacks import titles
from rules.books.dozor.budget import budget_of, spell_cap, spells_left
from rules.books.dozor.catalogue import spell_doing
from rules.books.dozor.figures import in_hand
from rules.books.dozor.gear import MOST_THINGS, read_gear
from rules.books.dozor.ruleset import DEEPEST, MOST_POINTS, MOST_POSTS, STRONGEST, WEAKEST, Rules
from rules.books.dozor.sheet import read_level
from rules.books.dozor.state import Arena, Condition, Lasting, Nature, Own, Shield, Table
from rules.books.dozor.words import say
from rules.kit.dials import Panel, around
from rules.kit.fields import is_nothing, read_list, read_number
from rules.kit.phrases import counted

_TIMED: tuple[Condition, ...] = ("weakness", "haste", "concussion", "freeze")
_FORMS: tuple[Nature, ...] = ("human", "beast", "vampire")
_SHIELDS = ("none", "shield", "ward", "reinforced")
_STATUSES: tuple[Status, ...] = ("active", "defeated")
_AMOUNT = (0, MOST_POINTS)


def dials(rules: Rules, panel: Panel[Own, Table]) -> Iterator[Dial]:
    me, own = panel.fighter, panel.fighter.own
    points, cap, clear = budget_of(own, rules).points, spell_cap(own, rules), [say("nothing")]
    wounded = partial(panel.with_damage, was=rules.damage.defeat, limit=rules.damage.defeat)
    halves, near = (n / 2 for n in range(11)), around(points, -4, -3, -1, 1, 3, 4)
    yield panel.number("damage", me.damage, wounded, _AMOUNT, halves, whole=False)
    yield panel.number(
        "budget", points, lambda n: panel.with_own(granted=n), _AMOUNT, near, whole=False
    )
    left = spells_left(own, rules)
    yield panel.number("spells", left, lambda n: panel.with_own(casts=cap - n), (0, cap), range(13))
    yield panel.number(
        "layer", own.layer, lambda n: panel.with_own(layer=n), (0, DEEPEST), range(5)
    )
    yield panel.choice("form", own.form, lambda form: panel.with_own(form=form), _FORMS)
    yield panel.choice("shield", _shield_state(own), partial(_shielded, rules, panel), _SHIELDS)
    for does in _TIMED:
        turns = effect.turns if (effect := own.under(does)) else 0
        yield panel.text(does, str(turns), partial(_timed, panel, does), map(str, range(7)))
    weapons = (item.name for item in of_use(own.gear, WEAPONS))
    yield panel.text("hand", in_hand(own), partial(_holding, panel), (*clear, *weapons))
    yield panel.text("gear", counted(i.name for i in own.gear), partial(_carrying, rules, panel))
    levels = map(str, range(STRONGEST, WEAKEST + 1))
    yield panel.text(
        "level", str(own.level), lambda text: panel.with_own(level=read_level(text)), levels
    )
    if effects := ", ".join(effect.name for effect in own.effects):
        yield panel.text(
            "effects", effects, lambda text: panel.with_own(effects=_cleared(text)), clear
        )
    if incoming := titles(own.incoming):
        yield panel.text(
            "incoming", incoming, lambda text: panel.with_own(incoming=_cleared(text)), clear
        )
    if panel.board.phase in ("intro", "combat"):
        status = _STATUSES[not me.standing]
        yield panel.choice("status", status, partial(_with_status, rules, panel), _STATUSES)
    yield panel.flag("prone", own.prone, lambda prone: panel.with_own(prone=prone))


def _with_status(rules: Rules, panel: Panel[Own, Table], status: Status) -> Arena:
    if status == "active" and panel.fighter.damage >= rules.damage.defeat:
        raise say.refusal("heal_first")
    return panel.board.with_fighter(panel.who, status=status)


def _cleared(typed: str) -> tuple[()]:
    if not is_nothing(typed) and typed.strip() != "0":
        raise say.refusal("only_clear")
    return ()


def _timed(panel: Panel[Own, Table], does: Condition, typed: str) -> Arena:
    own, turns = panel.fighter.own, int(read_number(does, typed, 0, MOST_POSTS))
    name = say("concussion") if does == "concussion" else spell_doing(does).name
    effect = own.under(does) or Lasting(name=name, turns=0, does=does, level=WEAKEST)
    others = tuple(other for other in own.effects if other.does != does)
    return panel.with_own(effects=(*others, effect.but(turns=turns)) if turns else others)


def _shield_state(own: Own) -> str:
    if not own.shield:
        return "none"
    return "reinforced" if own.shield.reinforced else _SHIELDS[2 - own.shield.stops_bullets]


def _shielded(rules: Rules, panel: Panel[Own, Table], state: str) -> Arena:
    shield = Shield(
        name=spell_doing("ward" if state == "ward" else "shield").name,
        turns=rules.spells.posts,
        level=panel.fighter.own.level,
        stops_bullets=state != "ward",
        reinforced=state == "reinforced",
    )
    return panel.with_own(shield=None if state == "none" else shield, other_shields=())


def _holding(panel: Panel[Own, Table], typed: str) -> Arena:
    gear = [item.but(in_hand=False) for item in panel.fighter.own.gear]
    for entry in read_list("gear", typed, MOST_THINGS):
        found = called(
            [item for item in gear if not item.in_hand], f"{entry.name} {entry.details}".strip()
        )
        if not found:
            raise say.refusal("not_in_gear", name=entry.name)
        gear[gear.index(found[0])] = found[0].but(in_hand=True)
    return panel.with_own(gear=tuple(gear))


def _carrying(rules: Rules, panel: Panel[Own, Table], typed: str) -> Arena:
    """New gear, over the limit if the referee likes. What was in hand stays there."""
    held = {item.name for item in panel.fighter.own.gear if item.in_hand}
    gear = (item.but(in_hand=item.name in held) for item in read_gear(typed, rules))
    return panel.with_own(gear=tuple(gear))
