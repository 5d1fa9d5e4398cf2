"""What an action is under these rules: its price, its categories and what it does."""

from collections.abc import Mapping
from dataclasses import dataclass

from models.action import Action, Kind
from rules.books.generic.names import CATEGORIES, OTHER
from rules.books.generic.ruleset import NewAction, Rules
from rules.books.generic.sums import usual
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.phrases import fold
from rules.kit.words import KINDS

ATTACK, DEFENCE, HEALING, HARMLESS = PURPOSES = ("attack", "defence", "healing", "harmless")


@dataclass(frozen=True)
class Deed:
    action: Action
    name: str
    groups: tuple[str, ...]  # all that a limit or a cost may call it, the narrowest first
    price: float
    damage: float
    healing: float


def group_name(group: str) -> str:
    if group in CATEGORIES:
        return say(f"group_{group}")
    return str(KINDS.get(group, group))


def classify(turn: GenericTurn, action: Action) -> Deed:
    rules = turn.rules
    if action.kind != Kind.CAST:
        return plain(rules, action)
    own = rules.actions.get(action.spell or "")
    if own and own.spell:
        return plain(rules, action, action.spell or "")
    name = (action.spell or action.name or group_name(Kind.CAST)).replace("_", " ")[:40]
    purpose: str | None = _likely_purpose(
        rules, name, friendly=action.target in turn.board.friends(turn.actor)
    )
    if turn.has_sheet:
        key, labels = f"spell:{action.anchor}", say.labels("purpose_", *PURPOSES)
        purpose = turn.ask(key, say("what_spell", name=name), labels, default=purpose)
    cast = plain(rules, action)
    groups = [group for group in cast.groups if group not in (ATTACK, DEFENCE)]
    groups += [each for each in (ATTACK, DEFENCE) if each == purpose]
    healing = usual(rules, rules.spells.heals) if purpose == HEALING else 0
    return Deed(action, name, tuple(groups), cast.price, cast.damage, healing)


def plain(rules: Rules, action: Action, kind: str = "") -> Deed:
    """An action that is what its kind says."""
    kind = kind or action.kind
    own = rules.actions.get(kind, NewAction())
    basis = Kind.CAST if own.spell else kind
    groups = [kind, basis, *([ATTACK] if own.damage is not None else [])]
    for category, members in rules.categories.items():
        inherited = basis in members and category not in (ATTACK, DEFENCE)
        groups += [category] if kind in members or inherited else []
    return Deed(
        action,
        name=group_name(kind),
        groups=tuple(dict.fromkeys(groups)),
        price=_listed(rules.prices, basis) if own.price is None else own.price,
        damage=usual(
            rules,
            rules.damage.get(basis, rules.damage[OTHER]) if own.damage is None else own.damage,
        ),
        healing=usual(rules, own.healing),
    )


def _listed(table: Mapping[str, float], kind: str) -> float:
    return table.get(kind, table[OTHER])


def _likely_purpose(rules: Rules, name: str, friendly: bool) -> str:
    spells = rules.spells
    lists = {DEFENCE: spells.defence, HEALING: spells.healing, HARMLESS: spells.harmless}
    for purpose, stems in lists.items():
        if any(f" {fold(stem)}" in f" {fold(name)}" for stem in stems):
            return purpose
    return HARMLESS if friendly else ATTACK
