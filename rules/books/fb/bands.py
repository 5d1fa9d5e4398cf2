"""What each face of the d20 does (F1, F7-F11)."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal

from rules.books.fb.ruleset import Rules
from rules.books.fb.state import BY_THE_DIE, COMMON, SPECIAL, UNIQUE, Declaration, Modifier

FACES = range(1, 21)
Band = Literal["miss", "hit", "common", "special", "declared", "near", "far", "both", "healing"]


@dataclass(frozen=True)
class Plan:
    """An attack with everything settled but the die."""

    actor: str
    name: str  # of the item or spell, if it has one
    victims: Mapping[str, int]  # with their defence; the main or near one first
    helped: str  # who gets the boons or the healing
    tier: int = 0  # 0 for a weapon or an ordinary spell
    declared: Declaration = BY_THE_DIE
    heals: bool = False
    melee: bool = False
    point_blank: bool = False
    fixed: int | None = None  # the damage of any hit, for a spell of the chat's own


@dataclass(frozen=True)
class Blow:
    who: str
    damage: int = 0
    healing: int = 0
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Result:
    band: Band
    blows: tuple[Blow, ...] = ()


def result(plan: Plan, roll: int, rules: Rules) -> Result:
    """`roll` is the face with the roller's effects added."""
    found = _result(plan, roll, rules)
    if plan.fixed:
        blows = (replace(b, damage=plan.fixed) if b.damage else b for b in found.blows)
        found = replace(found, blows=tuple(blows))
    happened = any(blow.damage or blow.healing or blow.modifiers for blow in found.blows)
    return found if happened else Result("miss")


def _result(plan: Plan, roll: int, rules: Rules) -> Result:
    if plan.heals:
        healing = max(0, roll - rules.magic.healing_offset)
        return Result("healing", (Blow(plan.helped, healing=healing),))
    if not plan.tier:
        return Result("hit", tuple(Blow(who, max(0, roll - n)) for who, n in plan.victims.items()))
    if plan.declared.blast:
        return _blast(plan, roll, rules)
    tier = _acting_tier(plan.tier, roll, rules)
    if not tier:
        return Result("miss")
    acting = _acting_as(plan, tier, rules)
    band: Band = "declared" if tier == plan.tier else "common" if tier == COMMON else "special"
    return Result(band, _blows(plan, acting, roll, _turns(plan, acting, tier, roll, rules), rules))


def _acting_tier(tier: int, roll: int, rules: Rules) -> int:
    starts = {
        COMMON: (),
        SPECIAL: (rules.special.declared_from,),
        UNIQUE: (rules.unique.special_from, rules.unique.declared_from),
    }[tier]
    return sum(roll >= start for start in (rules.items.works_from, *starts))


def _acting_as(plan: Plan, tier: int, rules: Rules) -> Declaration:
    """What the item does in a band of its own tier or of a lower one."""
    declared = plan.declared
    if tier == plan.tier:
        return declared
    if declared.fallback and tier == plan.tier - 1:
        return declared.fallback
    if declared.hurts:
        return BY_THE_DIE if tier == COMMON else Declaration(penalty=rules.special.damage_penalty)
    first = declared.traits[0]
    strength = min(first.strength, rules.common.effect if tier == COMMON else rules.special.units)
    return Declaration(traits=(first.but(strength=strength),), binds=declared.binds)


def _turns(plan: Plan, acting: Declaration, tier: int, roll: int, rules: Rules) -> int:
    special, turns = rules.special, acting.turns or rules.items.turns
    if special.duration_by_die and tier == plan.tier == SPECIAL:
        turns = 1 + (roll >= special.two_turns_from) + (roll >= special.three_turns_from)
    elif acting.binds and plan.tier == COMMON:
        turns = acting.turns or rules.common.rope_turns
    return min(turns, rules.items.longest)


def _blows(
    plan: Plan, acting: Declaration, roll: int, turns: int, rules: Rules
) -> tuple[Blow, ...]:
    boons = tuple(
        Modifier(name=t.name, turns=turns, amount=t.strength) for t in acting.traits if t.boon
    )
    banes = tuple(
        Modifier(name=t.name, turns=turns, amount=-t.strength, binds=acting.binds)
        for t in acting.traits
        if not t.boon
    )
    victims = list(plan.victims.items())[: 1 + acting.pair]
    blows = [Blow(who, _damage(plan, acting, roll - n, rules), 0, banes) for who, n in victims]
    helped = dict.fromkeys((plan.helped, plan.actor) if acting.pair else (plan.helped,))
    blows += [Blow(who, modifiers=boons) for who in helped]
    return tuple(blow for blow in blows if blow.damage or blow.modifiers)


def _damage(plan: Plan, acting: Declaration, margin: int, rules: Rules) -> int:
    damage = (acting.damage or 0) if acting.penalty is None else max(0, margin - acting.penalty)
    if plan.tier != UNIQUE:
        return damage
    return min(damage, rules.unique.pair_damage if acting.pair else rules.unique.damage)


def _blast(plan: Plan, roll: int, rules: Rules) -> Result:
    blast, names = rules.blast, list(plan.victims)
    band: Band
    if roll >= blast.both_from:
        band, hurt, damage = "both", names, blast.both_damage
    elif roll >= blast.far_from:
        band, hurt, damage = "far", names[-1:], roll - blast.far_from + 1
    elif roll >= blast.near_from:
        band, hurt, damage = "near", names[:1], roll - blast.near_from + 1
    else:
        return Result("miss")
    blows = [Blow(who, damage) for who in hurt]
    if plan.point_blank:
        blows.append(Blow(plan.actor, int(damage * len(hurt) * blast.own_share)))
    return Result(band, tuple(blows))
