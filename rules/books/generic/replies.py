"""Attacks that stay open until their target's next post, for the defender or the referee."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from textwrap import shorten

from models.action import MAX_ACTIONS, Action, Kind
from models.assessment import Question, options
from models.reading import Reading, Wound
from rules.books.generic import hits
from rules.books.generic.deeds import DEFENCE, group_name, plain
from rules.books.generic.hits import Blow, Guard
from rules.books.generic.ruleset import Result
from rules.books.generic.state import Attack
from rules.books.generic.turn import GenericTurn, described
from rules.books.generic.words import say
from rules.kit.phrases import capital, counted
from rules.kit.pricing import may_have_escaped

_STOPPED = "stopped"
_EVASIONS = (Kind.JUMP, Kind.CROUCH, Kind.FALL, Kind.STEP)


def leave_open(turn: GenericTurn, blows: Sequence[Blow]) -> None:
    attacks = ((blow.target, blow.attack(turn)) for blow in blows)
    for (target, attack), count in Counter(attacks).items():
        incoming = (*turn.board.fighter(target).own.incoming, *[attack] * count)
        turn.board = turn.board.with_own(target, incoming=incoming[:MAX_ACTIONS])
        if turn.board.fighter(target).npc:
            continue  # a creature writes no reply, and the card goes on to the outcome
        name = counted([described(attack)] * count)
        phrase = "attack_open_reckoned" if attack.steps else "attack_open"
        turn.tell(phrase, attack=name, target=turn.board.fighter(target), damage=attack.worked)


def answer_open(turn: GenericTurn, guards: Sequence[Guard]) -> None:
    """An admitted wound lets one attack through; each defence meets one of the rest."""
    incoming, results, reading = turn.own.incoming, _results(turn), turn.reading
    turn.change(incoming=())
    met = _met(incoming, _admitted(incoming, reading.wounds), guards)
    idle = list((Counter(guards) - Counter(met.values())).elements())
    may_have_evaded = bool(may_have_escaped(reading) or _evasion(reading))
    for place, attack in enumerate(incoming):
        guard = met.get(place)
        question = _question(turn, place, attack, bool(guard and guard.stops), len(incoming) > 1)
        lands = question.default in results
        is_guess = lands and may_have_evaded
        if is_guess and _defeats(turn, attack, results[question.default or ""], guard):
            question = question.but(default=None)
        elif lands and question.key not in turn.answers and _explain_hit(turn, attack, idle):
            question = question.but(on_card=True)
        if verdict := turn.put(question):
            _settle(turn, attack, verdict, guard)


def _evasion(reading: Reading) -> Action | None:
    """A move that reads as getting out of the way, though these rules make it no defence."""
    moves = (a for a in reading.actions if a.kind in _EVASIONS and a.direction != "toward")
    told = (a for a in moves if a.kind != Kind.STEP or a.direction == "aside")
    return None if reading.wounds else next(told, None)


def _explain_hit(turn: GenericTurn, attack: Attack, idle: Sequence[Guard]) -> bool:
    """Says why an attack lands on one who tried to avoid it."""
    wounds, move = turn.reading.wounds, _evasion(turn.reading)
    if wounds and any(guard.stops and guard.rule.meets(attack.type) for guard in idle):
        turn.remark("wound_admitted", quote=shorten(wounds[0].quote, 60, placeholder="…"))
    elif move and DEFENCE not in plain(turn.rules, move).groups:
        turn.remark("no_defence", deed=capital(group_name(move.kind)))
    else:
        return False
    return True


def _settle(turn: GenericTurn, attack: Attack, verdict: str, guard: Guard | None) -> None:
    lands, result = verdict != _STOPPED, _results(turn).get(verdict)
    outcome = hits.land(turn, attack, turn.actor, result, guard) if lands else say("stopped")
    by = turn.board.fighter(attack.by)
    turn.tell("attack_answered", by=by, attack=described(attack), outcome=outcome)
    if lands:
        hits.inflict(turn, attack, turn.actor, result)
    if guard and not (lands and guard.stops):
        hits.counter(turn, attack, turn.actor, guard)


def _defeats(turn: GenericTurn, attack: Attack, result: Result | None, guard: Guard | None) -> bool:
    trial = copy(turn)
    trial.asked = turn.asked.copy()  # so that the landing itself meets the same dice
    hits.land(trial, attack, turn.actor, result, guard)
    return not trial.me.standing


def _admitted(incoming: Sequence[Attack], wounds: Sequence[Wound]) -> list[int]:
    """Attacks aimed where the author says it hurts come first."""
    zones = {wound.zone for wound in wounds if wound.zone}
    places = sorted(range(len(incoming)), key=lambda place: incoming[place].zone not in zones)
    return places[: len(wounds)]


def _met(
    incoming: Sequence[Attack], admitted: Sequence[int], guards: Sequence[Guard]
) -> dict[int, Guard]:
    """The defence for each attack. Narrow ones choose first; one that lessens may meet a wound."""
    met: dict[int, Guard] = {}
    places = sorted(range(len(incoming)), key=lambda place: place in admitted)
    for guard in sorted(guards, key=lambda each: (not each.rule.against, not each.stops)):
        free = (n for n in places if n not in met and not (guard.stops and n in admitted))
        place = next((n for n in free if guard.rule.meets(incoming[n].type)), None)
        if place is not None:
            met[place] = guard
    return met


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
