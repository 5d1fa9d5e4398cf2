"""Settling an attack before its roll: what is used, and on whom (F5, F11, F12)."""

from collections.abc import Sequence
from dataclasses import replace

from models.action import Action, Kind
from rules.books.fb import catalogue, gear, items, spells
from rules.books.fb.bands import Plan
from rules.books.fb.deeds import Deed
from rules.books.fb.kinds import MAGIC, MELEE
from rules.books.fb.state import COMMON, SPECIAL, Item
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say


def plan(turn: ForumTurn, deed: Deed, moves: Sequence[Action]) -> Plan | None:
    """Spends what the deed uses. None if there is nothing to roll for."""
    action, own = deed.action, turn.own
    item = items.spend(turn, action)
    if action.kind in MAGIC or (item and item.spell):
        return _with_house_damage(turn, _spell(turn, deed, item, moves))
    if item:
        return items.plan(turn, action, item, gear.sort_of(item.name), moves)
    is_carried = gear.weapon_named(own, action.weapon) or is_a("outfit", action.weapon)
    if action.weapon and own.weapons and not is_carried:
        turn.remark("unlisted_weapon", name=action.weapon)
    return _blow(turn, action, "")


def _with_house_damage(turn: ForumTurn, plan: Plan | None) -> Plan | None:
    ours = plan and catalogue.ours(plan.name, turn.rules)
    return replace(plan, fixed=ours.damage) if plan and ours else plan


def _blow(turn: ForumTurn, action: Action, name: str) -> Plan | None:
    victims, melee = turn.defences([turn.target(action)]), action.kind in MELEE
    return Plan(turn.actor, name, victims, turn.actor, melee=melee) if victims else None


def _spell(turn: ForumTurn, deed: Deed, item: Item | None, moves: Sequence[Action]) -> Plan | None:
    action, sort = deed.action, deed.sort
    name = item.name if item else gear.spell_name(turn.own, action)
    turn.change(casts=turn.own.casts + 1)
    if item and action.kind != Kind.CAST:  # an extra spell, told as a throw or a blow
        sort = catalogue.sort_of(name) or "attack"
    if sort == "healing":
        return _healing(turn, action, name)
    item = item or spells.spend(turn, action, name)
    if sort == "harmless":
        turn.remark("harmless_spell")
    if sort is None or sort in ("defence", "harmless"):
        return None
    if sort == "attack" and not item:
        return _blow(turn, action, name)
    # An ordinary spell that is more than a blow works as the weakest item that could do the same.
    tier, title = SPECIAL if sort == "blast" else COMMON, name or say("some_spell")
    return items.plan(turn, action, item or Item(name=name, title=title, tier=tier), sort, moves)


def _healing(turn: ForumTurn, action: Action, name: str) -> Plan:
    if not turn.own.is_healer:
        turn.warn("forbidden", "not_a_healer")
    elif turn.own.healings >= turn.rules.magic.healings:
        turn.warn("limit", "healing_spent")
    turn.change(healings=turn.own.healings + 1)
    return Plan(turn.actor, name, {}, turn.helped(action), heals=True)
