"""Pricing a post and playing it out, action by action in text order."""

from collections.abc import Callable, Mapping

from models.action import Action, Kind
from models.assessment import Assessment
from models.reading import Reading
from rules.books.masquerade import arms, attacks, disciplines, fallen, movement, prices, sneak
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, budget_of
from rules.books.masquerade.turn import ATTACKS, MOVES, Turn
from rules.kit import pricing

_DEEDS: Mapping[str, Callable[[Turn, Action], None]] = {
    **dict.fromkeys(MOVES, movement.move),
    **dict.fromkeys(ATTACKS, attacks.attack),
    Kind.DRAW: arms.draw,
    Kind.RELOAD: arms.reload,
    Kind.FINISH: fallen.finish_off,
    Kind.DRINK: fallen.drink,
    Kind.UNSTAKE: fallen.unstake,
}


def assess(
    rules: Rules, board: Arena, actor: str, reading: Reading, answers: Mapping[str, str]
) -> Assessment[Arena]:
    turn = Turn(rules, board, actor, fallen.with_finishing(board, actor, reading), answers)
    lines = tuple(prices.line(turn, action) for action in turn.reading.actions)
    deeds = [action for action in turn.reading.actions if not prices.is_free(turn, action)]
    total, budget = pricing.total(lines), budget_of(board, actor)
    if breach := prices.whole_turn_breach(deeds):
        turn.warn("limit", f"alone_{breach.kind}")
    else:
        turn.warnings += pricing.over_budget(total, budget)
    _play(turn, deeds)
    extra = board.table.extra and board.turn == actor
    return Assessment(
        lines=lines,
        total=total,
        budget=budget,
        arithmetic=rules.discipline("celerity").name if extra else "",
        warnings=tuple(turn.warnings),
        questions=tuple(turn.questions),
        offers=tuple(turn.offers),
        outcomes=() if board.sheetless else tuple(turn.outcomes),
        after=turn.board,
    )


def _play(turn: Turn, deeds: list[Action]) -> None:
    with_sheets = not turn.before.sheetless
    if with_sheets:
        sneak.check(turn, deeds)
    for action in turn.reading.actions:
        if action.kind in turn.rules.forbidden:
            turn.warn("forbidden", "standing_only", text=pricing.label(action.but(count=1)))
        elif disciplines.is_discipline(action) and not sneak.is_approach(turn, action):
            disciplines.use(turn, action)
        elif with_sheets and action in deeds and action.kind in _DEEDS:
            _DEEDS[action.kind](turn, action)
    if with_sheets:
        movement.conclude(turn)
        fallen.stop_idle_feeding(turn)
