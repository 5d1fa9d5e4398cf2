"""Casting: what a spell is, what it costs, who may cast it and what it does."""

import re

from models.action import Action, Kind
from rules.books.dozor import arms, attacks, cues, shields
from rules.books.dozor.budget import spell_cap
from rules.books.dozor.catalogue import ROLES, Role, Spell, find_spell, spell_name
from rules.books.dozor.ruleset import WEAKEST, OwnSpell
from rules.books.dozor.state import Known, Lasting, Shield
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit.spellbook import house_spell
from rules.kit.typed import stems

_MOST_INVENTED = 100


def cast(turn: DozorTurn, action: Action) -> tuple[float, str]:
    """Cast a spell or use an amulet. Returns the price and the name for the card."""
    name = spell_name(action.spell or action.name or _held_by_amulet(turn, action))
    on_sheet = _among(turn.own.spells, name)
    ours = house_spell(turn.rules.spellbook, name, spell_name) or OwnSpell()
    attack = None if ours.damage is None else Spell.invented(name, "attack")
    spell = attack or find_spell(name) or _invented(turn, action, name, on_sheet)
    level = ours.level or action.level or (on_sheet.level if on_sheet else None)
    level = min(level, WEAKEST) if level else None
    below = level - turn.own.level if level and turn.has_sheet else 0
    if below < 0:
        turn.warn("forbidden", "above_level", name=spell.name, n=level, level=turn.own.level)
    spend_power(turn, combat=spell.role == "attack")
    _take_effect(turn, action, spell)
    prices, amulet = turn.rules.prices, action.kind == Kind.AMULET
    price = (prices.amulet if amulet else prices.cast) - max(0, below) * turn.rules.spells.discount
    price = price if amulet or ours.price is None else ours.price
    shown = say("line_amulet", name=name) if amulet and name else name
    return max(0, price), say("line_level", name=shown, n=level) if shown and below else shown


def spend_power(turn: DozorTurn, *, combat: bool) -> None:
    """What every magical deed answers to: the form, and the cap on spells."""
    own = turn.own
    if own.form == "beast":
        turn.warn("forbidden", "beast_casts")
    elif own.form == "vampire" and combat:
        turn.warn("forbidden", "vampire_casts")
    if turn.has_sheet and own.casts >= (cap := spell_cap(own, turn.rules)):
        turn.warn("spell_cap", "over_cap", level=own.level, n=cap)
    turn.change(casts=own.casts + 1)


def _held_by_amulet(turn: DozorTurn, action: Action) -> str:
    if action.kind != Kind.AMULET:
        return ""
    amulets = arms.of_use(turn.own.gear, ["amulet"])
    if turn.has_sheet and not amulets:
        turn.remark("no_amulet")
    words = re.sub(
        r"(?i)\b(?:перст|кольц|колечк)\w+", "кольцо перстень", action.weapon or action.quote
    )
    exact = [item for item in amulets if item.name == action.weapon]
    said = {*stems(words), *stems(action.quote)}
    shared = {item: len(said & set(stems(item.name.partition("(")[0]))) for item in amulets}
    alike = [item for item in amulets if shared[item] == max(shared.values())]
    spells = {item.name: item.spell for item in exact or alike}
    if len(set(spells.values())) < 2:
        return next(iter(spells.values()), "")
    return spells.get(
        turn.ask(f"amulet:{action.anchor}", say("ask_amulet"), spells.keys()) or "", ""
    )


def _among(spells: tuple[Known, ...], name: str) -> Known | None:
    return next((spell for spell in spells if stems(spell.name) == stems(name)), None)


def _invented(turn: DozorTurn, action: Action, name: str, on_sheet: Known | None) -> Spell:
    """A spell outside the catalogue. Its role is asked once a fight."""
    if not name:
        return _nameless(turn, action)
    settled = on_sheet if on_sheet and on_sheet.role else _among(turn.board.table.invented, name)
    role = settled.role if settled else _ask_role(turn, " ".join(stems(name)), name, None)
    if role and not settled:
        invented = (*turn.board.table.invented, Known(name=name, role=role))
        turn.board = turn.board.with_table(invented=invented[-_MOST_INVENTED:])
    return Spell.invented(name, role) if role else Spell(name=name, role="other", does="nothing")


def _nameless(turn: DozorTurn, action: Action) -> Spell:
    name = say("nameless_amulet" if action.kind == Kind.AMULET else "nameless_spell")
    role = _ask_role(turn, action.anchor, name, _likely_role(turn, action))
    if role in ("attack", "defence"):
        return Spell.invented(name, role)
    return Spell(name=name, role="other", does="nothing")


def _likely_role(turn: DozorTurn, action: Action) -> Role | None:
    if action.zone or any(e.name == action.target for e in turn.board.enemies(turn.actor)):
        return "attack"
    if action.kind != Kind.AMULET:
        return None
    return "defence" if turn.reading.heard(cues.PROTECTION.name) else "other"


def _ask_role(turn: DozorTurn, key: str, name: str, guess: Role | None) -> Role | None:
    if not turn.has_sheet:
        return guess
    labels = say.labels("role_", *ROLES)
    chosen = turn.ask(f"spell:{key}", say("ask_role", name=name), labels, default=guess)
    return next((role for role in ROLES if role == chosen), None)


def _take_effect(turn: DozorTurn, action: Action, spell: Spell) -> None:
    who, level, posts = turn.beneficiary(action), turn.own.level, turn.rules.spells.posts
    match spell.does:
        case "damage":
            attacks.launch(turn, action, "spell", spell.name, table="weapon")
        case "weakness" | "freeze" | "curse":
            attacks.launch(turn, action, "spell", spell.name, curse=spell.does)
        case "shield" | "ward":
            solid = spell.does == "shield"
            shield = Shield(name=spell.name, turns=posts, level=level, stops_bullets=solid)
            shields.put_up(turn, who, shield)
        case "haste" | "charm":
            turn.lay(who, Lasting(name=spell.name, turns=posts, does=spell.does, level=level))
            turn.tell("effect_laid", who=turn.board.fighter(who), name=spell.name, n=posts)
        case "heal":
            turn.healings.append(who)
        case "gather":
            turn.change(casts=0)
            turn.tell("gathered", n=spell_cap(turn.own, turn.rules))
