"""Attacks, and the damage that gets through."""

from dataclasses import dataclass

from models.action import Action, Kind
from rules.books.masquerade import arms, cover, vitals
from rules.books.masquerade.movement import require_reach
from rules.books.masquerade.state import Character, Weapon, in_play, with_trail
from rules.books.masquerade.turn import MELEE, SHOTS, MasqueradeTurn
from rules.books.masquerade.words import say


@dataclass(frozen=True)
class Blow:
    weapon: Weapon
    count: int = 1
    potence: int = 0


def attack(turn: MasqueradeTurn, action: Action) -> None:
    weapon, target = _weapon(turn, action), turn.foe(action)
    if not target:
        return
    potence = 0
    if action.kind in MELEE:
        require_reach(turn, action, target, weapon.reach if weapon else None)
        potence = turn.own.dots.get("potence", 0)
        for name in (turn.actor, target.name):
            turn.board = with_trail(turn.board, name, caught=True)
    else:
        cover.require_sight(turn, action, target)
    disturb(turn, target)
    if weapon:
        land(turn, Blow(weapon, action.count, potence), target.name)


def _weapon(turn: MasqueradeTurn, action: Action) -> Weapon | None:
    """None for a grab, a takedown or a sweep, which do no damage."""
    if action.kind in SHOTS:
        return arms.fire(turn, action)
    if action.kind == Kind.THROW:
        return arms.hurl(turn, action)
    if action.kind == Kind.BITE:
        return arms.bare_hands(turn, "bite").but(aggravated=not turn.own.mortal)
    return arms.melee_weapon(turn, action) if action.kind == Kind.STRIKE else None


def disturb(turn: MasqueradeTurn, target: Character) -> None:
    """What any attack does, whether or not it hurts."""
    if target.side == turn.me.side:
        turn.warn("ally", "hits_ally", who=target)
    if turn.own.obfuscated:
        turn.change(obfuscated=False)
        turn.tell("revealed")
    if target.own.dominated:
        turn.tell("domination_broken", who=target)
    if target.own.feeding:
        turn.tell("feeding_broken", who=target)
    turn.board = turn.board.with_own(target.name, dominated=False, feeding=None)


def land(turn: MasqueradeTurn, blow: Blow, name: str) -> None:
    target = turn.board.fighter(name)
    if not (in_play(target) and target.own.hits):
        return turn.tell("no_hits_left" if in_play(target) else "already_out", who=target)
    aggravated = _is_aggravated(turn, blow.weapon, target)
    terms = _terms(turn, blow, target, aggravated)
    each = max(0, sum(amount for _, amount in terms))
    turn.board = vitals.wounded(turn.board, name, each * blow.count)
    sums = " ".join(f"{'−' if n < 0 else '+'} {text} {abs(n)}" for text, n in terms)
    details = [sums.removeprefix("+ ")]
    details += [say("aggravated")] if aggravated else []
    details += [say("times", n=blow.count)] if blow.count > 1 else []
    after = turn.board.fighter(name)
    turn.tell("damage", who=after, n=each * blow.count, text=", ".join(details), own=after.own)
    if after.status != target.status:
        turn.tell(f"fell_{after.status}", who=after)


def _terms(
    turn: MasqueradeTurn, blow: Blow, target: Character, aggravated: bool
) -> list[tuple[str, int]]:
    fortitude = 0 if aggravated else target.own.dots.get("fortitude", 0)
    changes = [
        (turn.rules.discipline("potence").name, blow.potence),
        (turn.rules.discipline("fortitude").name, -fortitude),
        (say("armour"), -target.own.armour),
    ]
    return [(blow.weapon.name, blow.weapon.damage), *((text, n) for text, n in changes if n)]


def _is_aggravated(turn: MasqueradeTurn, weapon: Weapon, target: Character) -> bool:
    """It takes both an announcement and a source; the referee may vouch for the source."""
    announced = turn.reading.heard("aggravated")
    matters = "fortitude" in target.own.dots
    if matters and weapon.aggravated and not announced:
        turn.tell("unannounced")
    if not (announced and matters) or weapon.aggravated:
        return announced and weapon.aggravated
    sorts, prompt = say.labels("option_", "lethal", "aggravated"), say("which_damage_sort")
    vouched = turn.ask("aggravated", prompt, sorts, default="lethal", judge_only=True) != "lethal"
    if not vouched:
        turn.warn("lethal", "not_aggravated", text=weapon.name)
    return vouched
