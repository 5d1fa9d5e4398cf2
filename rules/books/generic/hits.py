"""An attack from its making to its landing: its damage, and what is taken off that."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.books.generic import distance, effects
from rules.books.generic.deeds import DEFENCE, Deed, group_name
from rules.books.generic.references import HIT
from rules.books.generic.ruleset import Defence, Result, Rules
from rules.books.generic.state import Attack, Own, with_damage
from rules.books.generic.sums import Values
from rules.books.generic.turn import GenericTurn, hurt, reckoned
from rules.books.generic.words import say
from rules.kit.effects import shielded
from rules.kit.worked import Worked


@dataclass(frozen=True)
class Blow:
    """An attack whose damage is not yet worked out."""

    deed: Deed
    target: str
    known: Values  # as they stood at its place in the post
    boosted: bool  # only the first blow of a deed takes what was paid into it

    def bare(self, turn: GenericTurn) -> Attack:
        deed, rules = self.deed, turn.rules
        return Attack(
            by=turn.actor,
            name=deed.name,
            damage=0,
            zone=deed.action.zone,
            type=deed.type(rules),
            effects=deed.effects(rules),
        )

    def attack(self, turn: GenericTurn) -> Attack:
        damage = turn.work(self.deed.damage, self.known, "damage").at_least(0)
        for pool, points in self.deed.boosts.items() if self.boosted else ():
            each = turn.work(turn.rules.pools[pool].boost, self.known, "boost").at_least(0)
            damage = damage.plus(each.times(points), say("for_boost"))
        return self.bare(turn).but(damage=damage.value, steps=damage.steps, exact=damage.exact)


@dataclass(frozen=True)
class Guard:
    """A defence that a fighter has made."""

    group: str
    rule: Defence

    @property
    def stops(self) -> bool:
        return self.rule.lessens is None


def guard_groups(rules: Rules, deeds: Iterable[Deed]) -> list[str]:
    """For each defence made, the group under which [defences] has it."""
    keys = {group: group for group in rules.defences}
    defences = (deed for deed in deeds if DEFENCE in deed.groups)
    return [deed.entry(keys, DEFENCE) for deed in defences for _ in range(deed.action.count)]


def standing_guards(rules: Rules, own: Own) -> list[Guard]:
    """The defences of a fighter's last turn."""
    return guards(rules, own.guards or [DEFENCE] * own.guarded)


def guards(rules: Rules, groups: Iterable[str]) -> list[Guard]:
    return [Guard(group, rules.defences.get(group, Defence())) for group in groups]


def land(
    turn: GenericTurn, attack: Attack, target: str, result: Result | None, guard: Guard | None
) -> str:
    """Deal the attack's damage, and say what it did."""
    dealt = attack.worked.times(result.damage if result else 1)
    damage = _through_shields(turn, target, _through_armour(turn, attack, target, dealt, guard))
    turn.board = with_damage(turn.board, target, turn.board.fighter(target).damage + damage.value)
    outcome = result.name if result else say("hit")
    is_reckoned = attack.steps or damage != dealt
    if damage.value or is_reckoned:
        phrase = "wounded" if damage.value else "unhurt"
        outcome = say(phrase, result=outcome, n=damage.value, hurt=hurt(turn.board, target))
    return reckoned(outcome, damage.steps if is_reckoned else "")


def _through_armour(
    turn: GenericTurn, attack: Attack, target: str, damage: Worked, guard: Guard | None
) -> Worked:
    if damage.value and guard and guard.rule.lessens is not None:
        known = {**turn.values(author=target), HIT: damage.value}
        lessened = turn.work(guard.rule.lessens, known, "defence").at_least(0)
        damage = damage.minus(lessened, group_name(guard.group)).at_least(0)
    if damage.value and attack.type in turn.rules.absorb:
        known = {**turn.values(target, attack.by), HIT: damage.value}
        absorbed = turn.work(turn.rules.absorb[attack.type], known, "absorb")
        damage = damage.minus(absorbed.at_least(0), say("for_absorb")).at_least(0)
    return damage


def _through_shields(turn: GenericTurn, target: str, damage: Worked) -> Worked:
    taken, left = shielded(turn.board.fighter(target).own.effects, damage.value)
    turn.board = turn.board.with_own(target, effects=left)
    for name, share in taken.items():
        damage = damage.minus(Worked(share), name)
    return damage


def inflict(turn: GenericTurn, attack: Attack, target: str, result: Result | None) -> None:
    """The effects of an attack that has landed."""
    names: Sequence[str] = (*attack.effects, *([result.effect] if result and result.effect else []))
    if turn.board.fighter(target).standing:
        effects.lay(turn, names, target, turn.values(target, attack.by))


def counter(turn: GenericTurn, attack: Attack, defender: str, guard: Guard) -> None:
    """The blow with which a defence answers the attack that it has met."""
    both = (turn.board.fighter(defender), turn.board.fighter(attack.by))
    can_reach = distance.within_arms_length(turn.rules, both[0].own, attack.by)
    if not (guard.rule.counter and can_reach and all(each.standing for each in both)):
        return
    known = {**turn.values(author=defender), HIT: attack.damage}
    damage = turn.work(guard.rule.counter, known, "counter").at_least(0)
    blow = Attack(by=defender, name="", damage=damage.value, steps=damage.steps, exact=damage.exact)
    outcome = land(turn, blow, attack.by, None, None)
    turn.tell("countered", who=both[0], target=both[1], outcome=outcome)
