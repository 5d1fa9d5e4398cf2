"""Pricing a post and playing it out, action by action in text order."""

from collections.abc import Callable, Mapping

from models.action import Action, Kind
from models.assessment import Assessment
from rules.books.masquerade import (
    arms,
    attacks,
    beast,
    claws,
    cover,
    disciplines,
    fallen,
    movement,
    prices,
    sneak,
)
from rules.books.masquerade.state import Arena, budget_of
from rules.books.masquerade.turn import ATTACKS, MOVES, WHOLE_TURN, MasqueradeTurn
from rules.kit import hands, pricing

_DEEDS: Mapping[str, Callable[[MasqueradeTurn, Action], None]] = {
    **dict.fromkeys(MOVES, movement.move),
    **dict.fromkeys(ATTACKS, attacks.attack),
    Kind.DRAW: arms.draw,
    Kind.RELOAD: arms.reload,
    Kind.FINISH: fallen.finish_off,
    Kind.DRINK: fallen.drink,
    Kind.UNSTAKE: fallen.unstake,
}


def assess(turn: MasqueradeTurn) -> Assessment[Arena]:
    late = _cut_at_the_call(turn)
    turn.reading = fallen.with_finishing(turn.board, turn.actor, turn.reading)
    turn.reading = claws.with_growing(turn)
    turn.reading = cover.without_ducking(turn.reading)
    turn.reading = cover.with_step(turn)
    lines = [prices.line(turn, action) for action in turn.reading.actions]
    lines += [prices.late_line(turn, action) for action in late]
    deeds = [action for action in turn.reading.actions if not prices.is_free(turn, action)]
    budget = budget_of(turn.before, turn.actor)
    if whole := next((deed for deed in deeds if deed.kind in WHOLE_TURN), None):
        _check_whole_turn(turn, whole, deeds)
    else:
        turn.warnings += pricing.over_budget(lines, budget)
    _play(turn, deeds)
    return turn.assessment(lines, budget).but(
        arithmetic=turn.rules.discipline("celerity").name if turn.is_extra else ""
    )


def _cut_at_the_call(turn: MasqueradeTurn) -> list[Action]:
    """Drop all that follows «Ход!», and return its actions. What the card has added stays."""
    reading = turn.reading
    calls = (a for a in reading.actions if a.kind == Kind.CALL and a.name == "end" and a.quote)
    if not (call := next(calls, None)):
        return []
    late = [action for action in reading.actions if action.quote and action.start >= call.end]
    turn.reading = reading.but(
        actions=tuple(action for action in reading.actions if action not in late),
        cues=tuple(cue for cue in reading.cues if cue.start < call.end),
        sightings=tuple(each for each in reading.sightings if each.start < call.end),
    )
    return late


def _check_whole_turn(turn: MasqueradeTurn, whole: Action, deeds: list[Action]) -> None:
    if len(deeds) > 1 or (whole.count > 1 and whole.kind != Kind.DRINK):
        turn.warn("limit", f"alone_{whole.kind}")
    if turn.is_extra:
        turn.warn("limit", "extra_is_no_round")


def _play(turn: MasqueradeTurn, deeds: list[Action]) -> None:
    if turn.has_sheet:
        sneak.check(turn, deeds)
    for action in hands.in_order(turn.reading):
        if not isinstance(action, Action):
            arms.let_go(turn, action)
        elif action.kind in turn.rules.forbidden and action in deeds:
            turn.warn("forbidden", "standing_only", text=pricing.label(action.but(count=1)))
        elif disciplines.is_discipline(action) and not sneak.is_approach(turn, action):
            disciplines.use(turn, action)
        elif turn.has_sheet and action in deeds and action.kind in _DEEDS:
            _DEEDS[action.kind](turn, action)
    if turn.has_sheet:
        movement.conclude(turn)
        beast.check(turn, deeds)
        fallen.stop_idle_feeding(turn)
