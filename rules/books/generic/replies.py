"""Attacks that stay open until their target's next post, for the defender or the referee."""

from collections import Counter
from collections.abc import Sequence

from models.action import MAX_ACTIONS
from models.assessment import Option, Question
from models.reading import Reading, Wound
from rules.books.generic.ruleset import Result
from rules.books.generic.state import Attack
from rules.books.generic.turn import Turn, described, times
from rules.books.generic.words import say
from rules.kit.pricing import answer, may_have_escaped

_STOPPED = "stopped"


def leave_open(turn: Turn, attacks: Sequence[tuple[str, Attack]]) -> None:
    for (target, attack), count in Counter(attacks).items():
        incoming = (*turn.board.fighter(target).own.incoming, *[attack] * count)
        turn.board = turn.board.with_own(target, incoming=incoming[:MAX_ACTIONS])
        name = times(described(attack), count)
        turn.tell("attack_open", attack=name, target=turn.board.fighter(target))


def answer_open(turn: Turn, defences: int, reading: Reading) -> None:
    """An admitted wound lets one attack through; each defence stops one of the rest."""
    incoming, results = turn.own.incoming, _results(turn)
    turn.board = turn.board.with_own(turn.actor, incoming=())
    admitted = _admitted(incoming, reading.wounds)
    stopped = [place for place in range(len(incoming)) if place not in admitted][:defences]
    for place, attack in enumerate(incoming):
        question = _question(turn, place, attack, place in stopped, len(incoming) > 1)
        lands = question.default in results
        if (
            lands
            and may_have_escaped(reading)
            and _defeats(turn, attack, results[question.default or ""])
        ):
            question = question.but(default=None)
        turn.questions.append(question)
        verdict = answer(question, turn.answers)
        if verdict is None:
            continue
        outcome = say("stopped")
        if verdict != _STOPPED:
            outcome = turn.land(attack, turn.actor, results[verdict])
        by = turn.board.fighter(attack.by)
        turn.tell("attack_answered", by=by, attack=described(attack), outcome=outcome)


def _defeats(turn: Turn, attack: Attack, result: Result | None) -> bool:
    harm = attack.damage * (result.damage if result else 1)
    return 0 < turn.own.health <= turn.board.fighter(turn.actor).damage + harm


def _admitted(incoming: Sequence[Attack], wounds: Sequence[Wound]) -> list[int]:
    """Attacks aimed where the author says it hurts come first."""
    zones = {wound.zone for wound in wounds if wound.zone}
    places = sorted(range(len(incoming)), key=lambda place: incoming[place].zone not in zones)
    return places[: len(wounds)]


def _results(turn: Turn) -> dict[str, Result | None]:
    return {str(row.min): row for row in turn.rules.results} or {"hit": None}


def _question(turn: Turn, place: int, attack: Attack, stopped: bool, several: bool) -> Question:
    results, refereed = _results(turn), turn.rules.resolution.by == "referee"
    hits = (
        Option(value=key, label=row.name if row else say("option_hit"))
        for key, row in results.items()
    )
    lightest = next(
        (key for key, row in results.items() if row and row.damage), next(iter(results))
    )
    return Question(
        key=f"attack:{place}",
        prompt=say(
            "did_it_land",
            number=f" {place + 1}" if several else "",
            by=turn.board.fighter(attack.by),
            attack=described(attack),
        ),
        options=(*hits, Option(value=_STOPPED, label=say("option_stopped"))),
        default=None if refereed else _STOPPED if stopped else lightest,
        judge_only=refereed,
    )
