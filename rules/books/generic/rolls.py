"""Attacks that dice decide at once: against a threshold, or against the target's own roll."""

from collections.abc import Sequence
from dataclasses import dataclass

from models.assessment import Throw
from rules.books.generic import hits, sums
from rules.books.generic.hits import Blow, Guard
from rules.books.generic.ruleset import DamageType, Result
from rules.books.generic.turn import GenericTurn, described
from rules.books.generic.words import say
from rules.kit.worked import Worked


@dataclass(frozen=True)
class _Contest:
    roll: Worked
    against: Worked
    score: float  # what picks a row of the results
    hits: bool


def roll_for(turn: GenericTurn, blows: Sequence[Blow]) -> None:
    """Dice are keyed by the attack's place, so rewriting a post does not throw them anew."""
    targets, shared = [blow.target for blow in blows], turn.rules.resolution.one_roll
    for place, blow in enumerate(blows):
        if not (turn.board.fighter(blow.target).standing and turn.me.standing):
            continue
        places = (0, targets.index(blow.target)) if shared else (place, place)
        totals = _thrown(turn, blow, *places)
        if totals is None:
            return turn.remark("to_throw", attack=described(blow.bare(turn)), goal=_goal(turn))
        _resolve(turn, blow, *totals)


def _thrown(turn: GenericTurn, blow: Blow, own: int, theirs: int) -> tuple[int, int] | None:
    """The author's total and the target's."""
    resolution, target = turn.rules.resolution, turn.board.fighter(blow.target)
    throw = Throw(key=f"attack{own}", expression=resolution.dice, comment=blow.deed.name)
    attack = turn.roll(throw)
    if attack is None or resolution.by != "opposed":
        return None if attack is None else (attack, 0)
    comment = say("defence_roll", target=target)
    defence = turn.roll(throw.but(key=f"defence{theirs}", by_author=False, comment=comment))
    return None if defence is None else (attack, defence)


def _goal(turn: GenericTurn) -> str:
    resolution = turn.rules.resolution
    return say(f"goal_{resolution.by}", n=sums.written(turn.rules, resolution.threshold))


def _resolve(turn: GenericTurn, blow: Blow, roll: int, answer: int) -> None:
    attack, target = blow.bare(turn), turn.board.fighter(blow.target)
    made = hits.standing_guards(turn.rules, target.own)
    guards = [guard for guard in made if guard.rule.meets(attack.type)]
    contest = _contest(turn, blow, roll, answer, any(guard.stops for guard in guards))
    guard, result = _meeting(guards, contest.hits), _row(turn.rules.results, contest.score)
    outcome = say("missed")
    if contest.hits or (guard and guard.rule.counter):
        attack = blow.attack(turn)
    if contest.hits:
        outcome = hits.land(turn, attack, target.name, result, guard)
    shown = {"roll": contest.roll, "against": contest.against, "outcome": outcome}
    turn.tell("attack_rolled", target=target, attack=described(attack), **shown)
    if contest.hits:
        hits.inflict(turn, attack, target.name, result)
    if guard:
        hits.counter(turn, attack, target.name, guard)


def _meeting(guards: Sequence[Guard], has_hit: bool) -> Guard | None:
    """A hit is met by a defence that lessens, and a miss by one that stops."""
    fitting = (guard for guard in guards if guard.stops != has_hit)
    return min(fitting, key=lambda guard: not guard.rule.counter, default=None)


def _row(table: Sequence[Result], score: float) -> Result | None:
    reached = [row for row in table if row.min <= score] or table[:1]
    return reached[-1] if reached else None


def _contest(turn: GenericTurn, blow: Blow, roll: int, answer: int, guarded: bool) -> _Contest:
    rules, resolution = turn.rules, turn.rules.resolution
    by_type = rules.types.get(blow.deed.type(rules), DamageType())
    theirs, label = turn.values(author=blow.target), say("group_defence")
    edge = turn.work(by_type.attack_stat or resolution.attack_stat, blow.known, "bonus")
    stat = turn.work(by_type.defence_stat or resolution.defence_stat, theirs, "defence")
    bonus = turn.work(resolution.defence_bonus if guarded else 0, theirs, "defence")
    total = Worked(roll).plus(edge, say("for_bonus"))
    if resolution.by == "opposed":
        against = Worked(answer).plus(stat, label).plus(bonus, label)
        margin = total.value - against.value
        wins = margin > 0 or (margin == 0 and resolution.ties == "attacker")
        return _Contest(total, against, margin, wins)
    total = total.minus(stat, label).minus(bonus, label)
    threshold = turn.work(resolution.threshold, blow.known, "threshold")
    return _Contest(total, threshold, total.value, total.value >= threshold.value)
