"""Attacks that dice decide at once: against a threshold, or against the target's own roll."""

from collections.abc import Sequence

from models.assessment import Throw
from rules.books.generic.state import Attack
from rules.books.generic.sums import usual
from rules.books.generic.turn import GenericTurn, described
from rules.books.generic.words import say
from rules.kit.phrases import number

Bonuses = list[tuple[str, int]]


def roll_for(turn: GenericTurn, attacks: Sequence[tuple[str, Attack]]) -> None:
    """Dice are keyed by the attack's place, so rewriting a post does not throw them anew."""
    for place, (target, attack) in enumerate(attacks):
        if not turn.board.fighter(target).standing:
            continue
        if wanted := _next_throw(turn, place, target, attack):
            turn.throws.append(wanted)
            turn.remark("to_throw", attack=described(attack), goal=_goal(turn))
            return
        _resolve(turn, place, target, attack)


def _next_throw(turn: GenericTurn, place: int, target: str, attack: Attack) -> Throw | None:
    resolution = turn.rules.resolution
    if f"attack{place}" not in turn.dice:
        return Throw(key=f"attack{place}", expression=resolution.dice, comment=_comment(attack))
    if resolution.by == "opposed" and f"defence{place}" not in turn.dice:
        comment = say("defence_roll", target=turn.board.fighter(target))
        return Throw(
            key=f"defence{place}", expression=resolution.dice, by_author=False, comment=comment
        )
    return None


def _comment(attack: Attack) -> str:
    """The mark keeps a name such as «помеха» from being read as part of the dice."""
    return f"# {attack.name}"


def _goal(turn: GenericTurn) -> str:
    resolution = turn.rules.resolution
    return say(f"goal_{resolution.by}", n=resolution.threshold)


def _resolve(turn: GenericTurn, place: int, target: str, attack: Attack) -> None:
    resolution, defender = turn.rules.resolution, turn.board.fighter(target).own
    edge = [(resolution.attack_stat, turn.own.stats.get(resolution.attack_stat, 0))]
    guard = [
        (resolution.defence_stat, defender.stats.get(resolution.defence_stat, 0)),
        (say("group_defence"), int(usual(turn.rules, resolution.defence_bonus)) * defender.guarded),
    ]
    if resolution.by == "opposed":
        total, shown = _sum(turn.dice[f"attack{place}"], edge)
        against, against_shown = _sum(turn.dice[f"defence{place}"], guard)
        score = total - against
        hits = score > 0 or (score == 0 and resolution.ties == "attacker")
    else:
        penalties = [(name, -value) for name, value in guard]
        score, shown = _sum(turn.dice[f"attack{place}"], [*edge, *penalties])
        threshold = usual(turn.rules, resolution.threshold)
        against_shown, hits = number(threshold), score >= threshold
    outcome = say("missed")
    if hits:
        table = turn.rules.results
        reached = [row for row in table if row.min <= score] or table[:1]
        outcome = turn.land(attack, target, reached[-1] if reached else None)
    turn.tell(
        "attack_rolled",
        target=turn.board.fighter(target),
        attack=described(attack),
        roll=shown,
        against=against_shown,
        outcome=outcome,
    )


def _sum(roll: int, bonuses: Bonuses) -> tuple[int, str]:
    """9 and «9 (7 + 2 ранг)»."""
    total = roll + sum(value for _, value in bonuses)
    terms = "".join(f" {'−' if n < 0 else '+'} {abs(n)} {name}" for name, n in bonuses if n)
    return total, f"{number(total)} ({number(roll)}{terms})" if terms else number(total)
