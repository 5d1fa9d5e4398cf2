"""Attacks that stay open until their target's next post, for the defender or the referee."""

from collections import Counter
from collections.abc import Sequence

from models.action import MAX_ACTIONS
from models.assessment import Question, options
from models.reading import Wound
from rules.books.generic.ruleset import Result
from rules.books.generic.state import Attack
from rules.books.generic.turn import GenericTurn, described
from rules.books.generic.words import say
from rules.kit.phrases import counted
from rules.kit.pricing import may_have_escaped

_STOPPED = "stopped"


def leave_open(turn: GenericTurn, attacks: Sequence[tuple[str, Attack]]) -> None:
    for (target, attack), count in Counter(attacks).items():
        incoming = (*turn.board.fighter(target).own.incoming, *[attack] * count)
        turn.board = turn.board.with_own(target, incoming=incoming[:MAX_ACTIONS])
        name = counted([described(attack)] * count)
        turn.tell("attack_open", attack=name, target=turn.board.fighter(target))


def answer_open(turn: GenericTurn, defences: int) -> None:
    """An admitted wound lets one attack through; each defence stops one of the rest."""
    incoming, results, reading = turn.own.incoming, _results(turn), turn.reading
    turn.change(incoming=())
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
        verdict = turn.put(question)
        if verdict is None:
            continue
        outcome = say("stopped")
        if verdict != _STOPPED:
            outcome = turn.land(attack, turn.actor, results[verdict])
        by = turn.board.fighter(attack.by)
        turn.tell("attack_answered", by=by, attack=described(attack), outcome=outcome)


def _defeats(turn: GenericTurn, attack: Attack, result: Result | None) -> bool:
    harm = attack.damage * (result.damage if result else 1)
    return 0 < turn.own.health <= turn.me.damage + harm


def _admitted(incoming: Sequence[Attack], wounds: Sequence[Wound]) -> list[int]:
    """Attacks aimed where the author says it hurts come first."""
    zones = {wound.zone for wound in wounds if wound.zone}
    places = sorted(range(len(incoming)), key=lambda place: incoming[place].zone not in zones)
    return places[: len(wounds)]


def _results(turn: GenericTurn) -> dict[str, Result | None]:
    return {str(row.min): row for row in turn.rules.results} or {"hit": None}


def _question(
    turn: GenericTurn, place: int, attack: Attack, stopped: bool, several: bool
) -> Question:
    results, refereed = _results(turn), turn.rules.resolution.by == "referee"
    hits = {key: row.name if row else say("option_hit") for key, row in results.items()}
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
        options=options(hits | {_STOPPED: say("option_stopped")}),
        default=None if refereed else _STOPPED if stopped else lightest,
        judge_only=refereed,
    )
