"""Pricing a post and playing it out, action by action in text order."""

from collections.abc import Callable, Mapping

from models.action import Action, Kind
from models.assessment import Assessment
from rules.books.masquerade import arms, attacks, disciplines, fallen, movement, prices, sneak
from rules.books.masquerade.state import Arena, budget_of
from rules.books.masquerade.turn import ATTACKS, MOVES, MasqueradeTurn
from rules.kit import pricing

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
    board, actor = turn.board, turn.actor
    turn.reading = fallen.with_finishing(board, actor, turn.reading)
    lines = tuple(prices.line(turn, action) for action in turn.reading.actions)
    deeds = [action for action in turn.reading.actions if not prices.is_free(turn, action)]
    budget = budget_of(board, actor)
    if breach := prices.whole_turn_breach(deeds):
        turn.warn("limit", f"alone_{breach.kind}")
    else:
        turn.warnings += pricing.over_budget(lines, budget)
    _play(turn, deeds)
    extra = board.table.extra and board.turn == actor
    return turn.assessment(lines, budget).but(
        arithmetic=turn.rules.discipline("celerity").name if extra else ""
    )


def _play(turn: MasqueradeTurn, deeds: list[Action]) -> None:
    if turn.has_sheet:
        sneak.check(turn, deeds)
    for action in turn.reading.actions:
        if action.kind in turn.rules.forbidden:
            turn.warn("forbidden", "standing_only", text=pricing.label(action.but(count=1)))
        elif disciplines.is_discipline(action) and not sneak.is_approach(turn, action):
            disciplines.use(turn, action)
        elif turn.has_sheet and action in deeds and action.kind in _DEEDS:
            _DEEDS[action.kind](turn, action)
    if turn.has_sheet:
        movement.conclude(turn)
        fallen.stop_idle_feeding(turn)
