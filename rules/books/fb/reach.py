"""Whom an item or a blast reaches (F9, F10)."""

from collections.abc import Sequence

from models.action import Action, Kind
from rules.books.fb import mentions
from rules.books.fb.state import Declaration
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say


def spread(turn: ForumTurn, action: Action, declared: Declaration) -> Declaration:
    """A unique item may be shared between two enemies, at the lower limits."""
    if declared.pair or len(turn.board.foes(turn.actor)) < 2:
        return declared
    key, labels = f"spread:{action.anchor}", say.labels("", "on_one", "on_two")
    both = mentions.couple(turn.reading) or turn.reading.heard("both")
    usual = "on_two" if both else "on_one"
    if turn.ask(key, say("spread_prompt"), labels, default=usual, on_card=True) == "on_one":
        return declared
    most = turn.rules.unique.pair_effect
    traits = tuple(t.but(strength=min(t.strength, most)) for t in declared.traits[:1])
    return declared.but(pair=True, traits=traits)


def victims(turn: ForumTurn, action: Action, declared: Declaration) -> dict[str, int]:
    if not (declared.blast or declared.pair):
        return turn.defences([turn.target(action)])
    named = _named_victims(turn, action, declared)
    aimed = action.but(target=named.get("near", action.target), other_targets=None)
    first = turn.target(aimed, prompt=say("who_is_near" if declared.blast else "which_target"))
    others = [name for name in turn.board.foes(turn.actor) if name != first]
    if not (first and others):
        return turn.defences([first])
    prompt = say("who_is_far" if declared.blast else "who_is_second")
    second = (
        others[0] if len(others) == 1 else next((n for n in others if n == named.get("far")), None)
    )
    return turn.defences([first, turn.ask("second", prompt, others, default=second)])


def _named_victims(turn: ForumTurn, action: Action, declared: Declaration) -> dict[str, str]:
    """The `near` and the `far` one, as far as the post tells; else in the order named."""
    stated = mentions.places(turn.reading, action) if declared.blast else {}
    enemies, named = turn.board.foes(turn.actor), [*mentions.couple(turn.reading), action.target]
    if len(enemies) == 2 and (stated or turn.reading.heard("both")):
        named += enemies
    rest = (n for n in dict.fromkeys(named) if n in enemies and n not in stated.values())
    places = {place: stated.get(place) or next(rest, None) for place in ("near", "far")}
    return {place: name for place, name in places.items() if name}


def _is_close_after(move: Action, words: str, near: str, *, close: bool) -> bool:
    """`words` run from the move to the throw."""
    if move.direction == "away" or is_a("elsewhere", words):
        return False
    if is_a("closing", words) or (move.direction == "toward" and move.target == near):
        return True
    if move.direction == "toward":
        return close if move.target or (move.kind == Kind.STEP and is_a("forward", words)) else True
    return close and move.kind not in (Kind.RUN, Kind.JUMP, Kind.DODGE)


def is_point_blank(turn: ForumTurn, action: Action, near: str, moves: Sequence[Action]) -> bool:
    close = near in turn.own.close_to
    for move in moves:
        close = _is_close_after(
            move, turn.reading.text[move.start : action.start], near, close=close
        )
    said = mentions.beside(turn.reading, action, "point_blank")
    usual = "point_blank" if close or (said and said.start > action.start) else "from_afar"
    key, labels = f"range:{action.anchor}", say.labels("", "point_blank", "from_afar")
    return turn.ask(key, say("range_prompt"), labels, default=usual, on_card=True) == "point_blank"
