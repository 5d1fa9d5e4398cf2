"""What each action of a post costs."""

from models.action import Action, Kind
from models.assessment import Line
from rules.books.masquerade import disciplines, fallen, sneak
from rules.books.masquerade.movement import metres
from rules.books.masquerade.state import budget_of
from rules.books.masquerade.turn import ATTACKS, MOVES, WHOLE_TURN, MasqueradeTurn
from rules.books.masquerade.words import say
from rules.kit.pricing import label


def is_free(turn: MasqueradeTurn, action: Action) -> bool:
    """The action only tells of something that happens anyway, and is no deed of its own."""
    return (
        action.kind == Kind.CALL
        or (action.kind == Kind.STAND and turn.me.status == "beast")
        or disciplines.is_passive(turn, action)
        or fallen.is_part_of_whole(turn, action)
        or sneak.is_approach(turn, action)
    )


def line(turn: MasqueradeTurn, action: Action) -> Line:
    cost = 0 if is_free(turn, action) else _price(turn, action)
    return Line(action=action, label=_label(turn, action), cost=cost)


def _price(turn: MasqueradeTurn, action: Action) -> int:
    prices = turn.rules.prices
    if action.kind in WHOLE_TURN:
        return budget_of(turn.before, turn.actor)
    if action.kind in MOVES:
        return prices.step * metres(action)
    if action.kind == Kind.SPEAK:
        return prices.word * _words(action)
    listed: dict[str, int] = {
        **dict.fromkeys(ATTACKS, prices.attack),
        Kind.DOOR: prices.door,
        Kind.RELOAD: prices.reload,
        Kind.DRAW: prices.draw,
    }
    unlisted = prices.discipline if disciplines.is_discipline(action) else prices.other
    return listed.get(action.kind, unlisted) * action.count


def _words(action: Action) -> int:
    """Reported speech gives no words to count, and is priced as one."""
    return (action.words or 1) * action.count


def _label(turn: MasqueradeTurn, action: Action) -> str:
    if action.kind == Kind.SPEAK:
        return say("words", n=_words(action))
    if action.kind == Kind.STEP:
        return say("walk", n=metres(action))
    name = disciplines.title(turn, action) if disciplines.is_discipline(action) else ""
    text = label(action.but(zone=None), name)  # where a blow lands changes nothing here
    is_whole = action.kind in WHOLE_TURN and not is_free(turn, action)
    return say("whole_turn", text=text) if is_whole else text


def late_line(turn: MasqueradeTurn, action: Action) -> Line:
    return Line(action=action, label=say("after_the_call", text=_label(turn, action)), cost=0)
