"""Settling an attack before its roll: what is used, and on whom (F5, F11, F12)."""

from models.action import Action, Kind
from rules.books.fb import catalogue, gear, items
from rules.books.fb.bands import Plan
from rules.books.fb.deeds import MAGIC, MELEE
from rules.books.fb.ruleset import MOST_SPELLS
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say


def plan(turn: ForumTurn, action: Action, *, moved: bool) -> Plan | None:
    """Spends what the attack uses. None if there is nothing to roll for."""
    item, own = items.spend(turn, action), turn.own
    if action.kind in MAGIC or (item and item.spell):
        turn.change(casts=own.casts + 1)
        name = item.name if item else gear.spell_name(own, action)
        if action.kind != Kind.DISPEL and is_a("healing", name, action.name, action.quote):
            return _healing(turn, action, name)
        if not item:
            return _spell(turn, action, name)
    if item:
        return items.plan(turn, action, item, moved=moved)
    is_carried = gear.weapon_named(own, action.weapon) or is_a("outfit", action.weapon)
    if action.weapon and own.weapons and not is_carried:
        turn.remark("unlisted_weapon", name=action.weapon)
    return _blow(turn, action, "")


def _blow(turn: ForumTurn, action: Action, name: str) -> Plan | None:
    victims, melee = turn.defences([turn.target(action)]), action.kind in MELEE
    return Plan(turn.actor, name, victims, turn.actor, melee=melee) if victims else None


def _spell(turn: ForumTurn, action: Action, name: str) -> Plan | None:
    own, identity = turn.own, catalogue.identity(name)
    if own.calling == "warrior" and identity not in map(catalogue.identity, own.spells):
        turn.warn("unlisted", "warrior_casts")
    if action.kind == Kind.DISPEL:
        return None
    if not name:
        turn.remark("unnamed_spell")
    elif identity in own.spent_spells:
        turn.warn("limit", "spell_spent", name=name)
    else:
        turn.change(spent_spells=(*own.spent_spells, identity)[-MOST_SPELLS:])
    usual = "harmless" if action.target in turn.board.friends(turn.actor) else "harmful"
    labels = say.labels("", "harmful", "harmless")
    if turn.ask(f"harm:{action.anchor}", say("harm_prompt"), labels, default=usual) == "harmful":
        return _blow(turn, action, name)
    turn.remark("harmless_spell")
    return None


def _healing(turn: ForumTurn, action: Action, name: str) -> Plan:
    if not turn.own.is_healer:
        turn.warn("forbidden", "not_a_healer")
    elif turn.own.healings >= turn.rules.magic.healings:
        turn.warn("limit", "healing_spent")
    turn.change(healings=turn.own.healings + 1)
    return Plan(turn.actor, name, {}, turn.helped(action), heals=True)
