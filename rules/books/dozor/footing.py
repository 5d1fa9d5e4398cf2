"""Walking and running, falling and getting up."""

from math import ceil

from models.action import Action, Kind
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say

_ON_FOOT = (Kind.STEP, Kind.RUN, Kind.JUMP, Kind.FLEE)


def strides(turn: DozorTurn, action: Action) -> int:
    """How many prices a move adds, once the post's steps of its kind are added up."""
    stride: int | None = dict(turn.rules.strides).get(action.kind)
    if not (stride and action.steps):
        return action.count
    earlier = turn.reading.actions[: turn.reading.actions.index(action)]
    made = sum((each.steps or 0) * each.count for each in earlier if each.kind == action.kind)
    return ceil((made + action.steps * action.count) / stride) - ceil(made / stride)


def settle(turn: DozorTurn) -> None:
    """Whoever fell or was felled lies until they stand. They may still crawl."""
    for action in turn.reading.actions:
        if action.kind in (Kind.FALL, Kind.STAND):
            turn.change(prone=action.kind == Kind.FALL)
        elif turn.own.prone and action.kind in _ON_FOOT and "полз" not in action.quote.lower():
            turn.warn("prone", "still_prone")
            turn.offer(say("offer_stand"), Action(kind=Kind.STAND), action)
