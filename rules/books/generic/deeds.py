"""What an action is under these rules: its price, its categories and what it does."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from models.action import Action, Kind
from rules.books.generic.names import CATEGORIES, OTHER
from rules.books.generic.own_actions import own_action, tells_of_healing
from rules.books.generic.references import PHYSICAL
from rules.books.generic.ruleset import NewAction, Rules
from rules.books.generic.sums import Sum
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.phrases import fold
from rules.kit.words import KINDS, ZONES

ATTACK, DEFENCE, HEALING, HARMLESS = PURPOSES = ("attack", "defence", "healing", "harmless")

V = TypeVar("V")


@dataclass(frozen=True)
class Deed:
    action: Action
    name: str
    groups: tuple[str, ...]  # all that a limit or a cost may call it, the narrowest first
    price: float
    damage: Sum
    healing: Sum
    own: NewAction = field(default_factory=NewAction)  # blank for an action of the book's
    boosts: Mapping[str, int] = field(default_factory=dict)  # points paid into it, by pool

    def entry(self, table: Mapping[str, V], default: V) -> V:
        """That of its narrowest group."""
        return next((table[group] for group in self.groups if group in table), default)

    def type(self, rules: Rules) -> str:
        types = {group: name for name, each in rules.types.items() for group in each.actions}
        return self.own.type or self.entry(types, PHYSICAL)

    def effects(self, rules: Rules) -> tuple[str, ...]:
        by_zone = rules.inflicts.get(self.action.zone or "", "") if ATTACK in self.groups else ""
        named = (self.own.effect or self.entry(rules.inflicts, ""), by_zone)
        return tuple(dict.fromkeys(filter(None, named)))


def times(deeds: Iterable[Deed], group: str) -> int:
    return sum(deed.action.count for deed in deeds if group in deed.groups)


def group_name(group: str) -> str:
    if group in CATEGORIES:
        return say(f"group_{group}")
    return {**ZONES, **KINDS}.get(group, group)


def classify(turn: GenericTurn, action: Action) -> Deed:
    rules = turn.rules
    if own := own_action(turn, action):
        return plain(rules, action, own)
    if action.kind != Kind.CAST:
        return plain(rules, action)
    name = (action.spell or action.name or group_name(Kind.CAST)).replace("_", " ")[:40]
    purpose: str | None = _likely_purpose(
        rules, name, friendly=action.target in turn.board.friends(turn.actor)
    )
    purpose = HEALING if tells_of_healing(action) else purpose
    if turn.has_sheet:
        key, labels = f"spell:{action.anchor}", say.labels("purpose_", *PURPOSES)
        purpose = turn.ask(key, say("what_spell", name=name), labels, default=purpose)
    cast = plain(rules, action)
    groups = [group for group in cast.groups if group not in (ATTACK, DEFENCE)]
    groups += [each for each in (ATTACK, DEFENCE) if each == purpose]
    healing = rules.spells.heals if purpose == HEALING else 0
    return replace(cast, name=name, groups=tuple(groups), healing=healing)


def plain(rules: Rules, action: Action, kind: str = "") -> Deed:
    """An action that is what its kind says."""
    kind = kind or action.kind
    own = rules.actions.get(kind, NewAction())
    basis = Kind.CAST if own.spell else kind
    groups = [kind, basis, *([ATTACK] if own.damage is not None else [])]
    for category, members in rules.categories.items():
        inherited = basis in members and category not in (ATTACK, DEFENCE)
        groups += [category] if kind in members or inherited else []
    groups += [DEFENCE] if any(g in rules.defences and g != Kind.CAST for g in groups) else []
    return Deed(
        action,
        name=group_name(kind),
        groups=tuple(dict.fromkeys(groups)),
        price=_listed(rules.prices, basis) if own.price is None else own.price,
        damage=_listed(rules.damage, basis) if own.damage is None else own.damage,
        healing=own.healing,
        own=own,
    )


def _listed(table: Mapping[str, V], kind: str) -> V:
    return table.get(kind, table[OTHER])


def _likely_purpose(rules: Rules, name: str, friendly: bool) -> str:
    spells = rules.spells
    lists = {DEFENCE: spells.defence, HEALING: spells.healing, HARMLESS: spells.harmless}
    for purpose, starts in lists.items():
        if any(f" {fold(stem)}" in f" {fold(name)}" for stem in starts):
            return purpose
    return HARMLESS if friendly else ATTACK
