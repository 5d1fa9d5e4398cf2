"""A fighter's figures: on the sheet, on the status card and under the referee's hand."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from models.assessment import Option
from models.flow import Dial, Figure
from models.note import Refusal
from rules.books.generic.ruleset import MOST, GenericRuleset
from rules.books.generic.state import GenericBoard, Own, with_damage
from rules.books.generic.turn import described, hurt, times
from rules.books.generic.words import say
from rules.kit.phrases import number
from rules.kit.rulebook import SheetRefusal
from rules.kit.ruleset import SheetField
from rules.kit.typed import split_outside_brackets, typed_number

_MOST_GEAR = 12
_MOST_CHOICES = 11
_SHOWN_ATTACKS = 3


def _typed(value: float) -> str:
    return number(value).replace(",", ".")  # a comma would split the field


def form(rules: GenericRuleset, common: Iterable[SheetField]) -> tuple[SheetField, ...]:
    """The chat's stats and pools, then the fields that every sheet has."""
    fields = []
    for name, stat in rules.stats.items():
        stride = (stat.max - stat.min) // _MOST_CHOICES + 1
        choices = map(str, range(stat.min, stat.max + 1, stride))
        fields.append(_field(name, stat.usual, choices).but(essential=True))
    for name, pool in rules.pools.items():
        sizes = (min(pool.size * share, MOST) for share in (0.5, 1, 2))
        fields.append(_field(name, pool.size, dict.fromkeys(map(_typed, sizes))))
    return (*fields, *common)


def _field(name: str, usual: float, choices: Iterable[str]) -> SheetField:
    example = f"{name} {_typed(usual)}"
    return SheetField(key=name, label=name.lower(), example=example, choices=tuple(choices))


def admit(rules: GenericRuleset, fields: Mapping[str, str]) -> Own:
    def figure(key: str, usual: float, low: float = 0, high: float = MOST) -> float:
        try:
            whole = key in rules.stats
            return typed_number(fields[key], low, high, whole=whole) if key in fields else usual
        except Refusal as refusal:
            text = say("bad_field", label=_label(rules, key).capitalize(), why=refusal.note.text)
            raise SheetRefusal(key, text) from refusal

    gear = split_outside_brackets(fields.get("gear", ""))
    if len(gear) > _MOST_GEAR or any(len(item) > 60 for item in gear):
        raise SheetRefusal("gear", say("too_much_gear", n=_MOST_GEAR))
    sizes = {name: figure(name, pool.size) for name, pool in rules.pools.items()}
    return Own(
        health=figure("health", rules.health, low=1),
        budget=figure("budget", rules.budget),
        stats={name: int(figure(name, s.usual, s.min, s.max)) for name, s in rules.stats.items()},
        sizes=sizes,
        pools=sizes,
        gear=tuple(gear),
    )


def _label(rules: GenericRuleset, key: str) -> str:
    return key if key in rules.stats or key in rules.pools else say(f"label_{key}")


def describe(own: Own) -> str:
    figures: dict[str, float] = {**own.stats, **own.sizes, say("label_budget"): own.budget}
    figures |= {say("label_health"): own.health} if own.health else {}
    parts = [f"{name} {number(value)}" for name, value in figures.items()]
    return "; ".join(filter(None, (*parts, ", ".join(own.gear))))


def figures(board: GenericBoard, who: str) -> Iterator[Figure]:
    own = board.fighter(who).own
    yield Figure(label=say("label_damage"), value=hurt(board, who))
    for name, left in own.pools.items():
        yield Figure(label=name, value=say("of", n=left, most=own.sizes[name]))
    for name, value in own.stats.items():
        yield Figure(label=name, value=number(value))
    if own.incoming and board.fighter(who).standing and board.phase != "over":
        attacks = Counter(map(described, own.incoming))
        shown = ", ".join(times(name, n) for name, n in attacks.most_common(_SHOWN_ATTACKS))
        more = "…" if len(attacks) > _SHOWN_ATTACKS else ""
        yield Figure(label=say("label_incoming"), value=shown + more)


def _ranges(rules: GenericRuleset, board: GenericBoard, who: str) -> dict[str, tuple[float, ...]]:
    """Each figure that can be set: its value, its least and its most."""
    fighter, own = board.fighter(who), board.fighter(who).own
    return {
        "damage": (fighter.damage, 0, MOST),
        **{name: (left, 0, MOST) for name, left in own.pools.items()},
        **{name: (own.stats[name], stat.min, stat.max) for name, stat in rules.stats.items()},
        "health": (own.health, 0, MOST),
        "budget": (own.budget, 0, MOST),
    }


def dials(rules: GenericRuleset, board: GenericBoard, who: str) -> Iterator[Dial]:
    for key, (value, low, high) in _ranges(rules, board, who).items():
        near = [value + step for step in (-2, -1, 1, 2) if low <= value + step <= high]
        yield Dial(
            key=key,
            label=_label(rules, key).lower(),
            aliases=(rules.unit.lower(),) if key == "budget" and rules.unit else (),
            value=number(value),
            options=tuple(Option(value=_typed(each), label=number(each)) for each in near),
        )


def adjust(
    rules: GenericRuleset, board: GenericBoard, who: str, key: str, typed: str
) -> GenericBoard:
    ranges, fighter = _ranges(rules, board, who), board.fighter(who)
    if key not in ranges:
        raise say.refusal("no_such_figure")
    own, value = fighter.own, typed_number(typed, *ranges[key][1:], whole=key in rules.stats)
    if key in rules.stats:
        return board.with_own(who, stats={**own.stats, key: int(value)})
    if key in rules.pools:
        sizes = {**own.sizes, key: max(own.sizes[key], value)}
        return board.with_own(who, pools={**own.pools, key: value}, sizes=sizes)
    if key == "budget":
        return board.with_own(who, budget=value)
    damage, health = (value, own.health) if key == "damage" else (fighter.damage, value)
    if board.phase == "lobby" and 0 < health <= damage:
        raise say.refusal("defeated_early")
    if board.phase == "combat" and 0 < own.health <= fighter.damage:  # fell to wounds: may rise
        board = board.with_fighter(who, status="active").with_own(who, incoming=())
    return with_damage(board.with_own(who, health=health), who, damage)
