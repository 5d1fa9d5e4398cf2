"""A fighter's figures: showing them, and changing them by hand."""

from collections.abc import Iterable, Iterator, Mapping

from models.assessment import Option
from models.board import Status
from models.flow import Dial, Figure
from rules.books.fb.results import describe_modifier
from rules.books.fb.ruleset import MOST_DEFENCE, MOST_HIT_POINTS, MOST_SPELLS, ForumRules
from rules.books.fb.sheet import describe_item
from rules.books.fb.state import ForumBoard, ForumFighter, Hero, Modifier, health
from rules.books.fb.words import say, signed
from rules.kit.phrases import number
from rules.kit.typed import closest, typed_number

# The hero's plain numbers, with their bounds.
_NUMBERS = {
    "hit_points": (1, MOST_HIT_POINTS),
    "defence": (0, MOST_DEFENCE),
    "bonus": (0, 20),
    "casts": (0, MOST_SPELLS),
    "healings": (0, 20),
}
_STATUSES: tuple[Status, ...] = ("active", "fled", "defeated")


def figures(rules: ForumRules, fighter: ForumFighter) -> Iterator[Figure]:
    hero = fighter.own
    bonus = f" ({hero.defence} + {hero.bonus})" if hero.bonus else ""
    vitals = say("vitals", n=health(fighter), of=hero.hit_points, defence=hero.full_defence)
    yield Figure(label=say("figure_health"), value=vitals + bonus)
    casts = say("casts", n=hero.casts, of=rules.magic.meditation_after) if hero.is_mage else ""
    healing = "healing_ready" if hero.healings < rules.magic.healings else "spent"
    shown = {
        "in_hand": ", ".join(hero.in_hand),
        "modifiers": ", ".join(map(describe_modifier, hero.modifiers)),
        "to_tell": hero.to_tell,
        "fleeing": ", ".join(hero.pursuers or ()),
        "away": say("clocks_stand") if hero.away else "",
        "items": ", ".join(describe_item(item) for item in hero.items if item.left),
        "healing": say(healing) if hero.is_healer else "",
        "casts": casts if hero.casts else "",
        "spent_spells": ", ".join(hero.spent_spells),
    }
    for key, value in shown.items():
        if value and fighter.standing:
            yield Figure(label=say(f"figure_{key}"), value=value)


def _dial(key: str, value: str, options: Mapping[str, str]) -> Dial:
    label, *aliases = say(f"dial_{key}").split("|")
    offered = tuple(Option(value=value, label=text) for value, text in options.items())
    return Dial(key=key, label=label, aliases=tuple(aliases), value=value, options=offered)


def _number_dial(key: str, value: float, low: int, high: int) -> Dial:
    near = (int(value) + step for step in (-5, -2, -1, 1, 2, 5))
    return _dial(key, number(value), {str(n): number(n) for n in near if low <= n <= high})


def _name_dial(key: str, current: Iterable[str], names: Iterable[str]) -> Iterator[Dial]:
    if options := {name: name for name in names}:
        yield _dial(key, ", ".join(current) or say("none"), options)


def dials(fighter: ForumFighter) -> Iterator[Dial]:
    hero = fighter.own
    yield _number_dial("damage", fighter.damage, 0, hero.hit_points)
    yield _number_dial("health", health(fighter), 0, hero.hit_points)
    yield from (_number_dial(key, getattr(hero, key), *ends) for key, ends in _NUMBERS.items())
    yield _dial("change", signed(hero.roll_change), {str(n): signed(n) for n in range(-3, 4)})
    yield from _name_dial("in_hand", hero.in_hand, hero.weapons)
    unspent = (item.name for item in hero.items if item.left)
    yield from _name_dial("items", unspent, (item.name for item in hero.items))
    yield from _name_dial("spent_spells", hero.spent_spells, hero.spent_spells)
    statuses = {str(status): say(f"status_{status}") for status in _STATUSES}
    yield _dial("status", statuses.get(fighter.status, fighter.status), statuses)


def adjust(rules: ForumRules, board: ForumBoard, who: str, key: str, value: str) -> ForumBoard:
    before = board.fighter(who)
    after = _adjusted(rules, before, key, value)
    if before.status == "defeated" and not health(before) and health(after):
        after = after.but(status="active")
    if after.standing and not before.standing:
        after = after.but(own=after.own.but(silent_since=None, pursuers=None))
    return board.with_fighter(who, damage=after.damage, status=after.status, own=after.own)


def _adjusted(rules: ForumRules, fighter: ForumFighter, key: str, value: str) -> ForumFighter:
    full = fighter.own.hit_points
    if key == "damage":
        return fighter.but(damage=typed_number(value, 0, MOST_HIT_POINTS))
    if key == "health":
        return fighter.but(damage=full - typed_number(value, 0, full))
    if key != "status":
        return fighter.but(own=_adjusted_hero(rules, fighter.own, key, value))
    statuses = {say(f"status_{status}"): status for status in _STATUSES}
    status = next((s for s in _STATUSES if s == value), None) or statuses[_picked(value, statuses)]
    if status == "active" and not health(fighter):
        raise say.refusal("no_health")
    return fighter.but(status=status)


def _adjusted_hero(rules: ForumRules, hero: Hero, key: str, value: str) -> Hero:
    if key in _NUMBERS:
        return hero.but(**{key: int(typed_number(value, *_NUMBERS[key]))})
    if key == "change":
        return _with_roll_change(hero, int(typed_number(value, -20, 20)), rules.items.turns)
    if key == "in_hand":
        return hero.but(in_hand=(_picked(value, hero.weapons),))
    if key == "spent_spells":
        regained = _picked(value, hero.spent_spells)
        return hero.but(spent_spells=tuple(name for name in hero.spent_spells if name != regained))
    name = _picked(value, [item.name for item in hero.items])
    toggled = (i.but(used=0 if i.used else i.uses) if i.name == name else i for i in hero.items)
    return hero.but(items=tuple(toggled))


def _with_roll_change(hero: Hero, amount: int, turns: int) -> Hero:
    """The referee's figure replaces every effect."""
    ruled = Modifier(name=say("by_ruling"), turns=turns, amount=amount)
    return hero.but(modifiers=(ruled,) if amount else ())


def _picked(typed: str, names: Iterable[str]) -> str:
    known = list(names)
    if name := closest(typed, known):
        return name
    raise say.refusal("pick_one", text=typed[:40], names=", ".join(known))
