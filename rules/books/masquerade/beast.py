"""The Beast fights until it loses its last hit."""

from collections.abc import Sequence

from models.action import Action, Kind
from models.flow import Cause
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, budget_of
from rules.books.masquerade.turn import ATTACKS, MasqueradeTurn
from rules.books.masquerade.words import say


def _must_act(rules: Rules, board: Arena, who: str) -> bool:
    """With nobody to fight, or too few points for a step, a ban on passing would stop the fight."""
    is_able = bool(board.foes(who)) and budget_of(board, who) >= rules.prices.step
    return board.fighter(who).status == "beast" and is_able


def refuse_giving_up(rules: Rules, board: Arena, cause: Cause) -> None:
    """A skip is not the Beast's own choice, and leaving the chat cannot be refused."""
    if cause.kind == "turn" and cause.key == "pass" and _must_act(rules, board, cause.who):
        raise say.refusal("beast_passes", "forbidden")
    if cause.kind == "left":
        fighter = board.fighter(cause.who)
        if fighter.status == "defeated" and fighter.own.risen and not fighter.own.staked:
            raise say.refusal("beast_surrenders", "forbidden")


def check(turn: MasqueradeTurn, deeds: Sequence[Action]) -> None:
    if turn.before.fighter(turn.actor).status != "beast":
        return
    is_written = bool(turn.reading.actions or turn.reading.in_character)
    is_idle = all(deed.kind == Kind.SPEAK for deed in deeds)
    if turn.me.status == "fled" or any(_is_flight(turn, *each) for each in turn.moves):
        turn.warn("forbidden", "beast_flees")
    elif is_written and is_idle and _must_act(turn.rules, turn.before, turn.actor):
        turn.warn("forbidden", "beast_passes")


def _is_flight(turn: MasqueradeTurn, move: Action, way: str) -> bool:
    attacks_next = any(later.kind in ATTACKS for later in turn.after(move))
    return way == "away" and (move.kind == Kind.FLEE or not attacks_next)
