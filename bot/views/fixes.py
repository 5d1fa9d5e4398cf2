"""The likeliest corrections, each one tap away on the card itself."""

from collections import Counter
from collections.abc import Iterator

from bot.views.layout import clip
from bot.views.presses import CardOp
from bot.words import say
from models.action import Action, Kind
from models.reading import NearMiss
from rules.engine.card import Card
from rules.engine.session import Session

_MOST = 4  # of each sort
_WORTH_A_LOOK = 0.1  # the chance that a referee would count a near miss

Fix = tuple[str, CardOp, int]  # a label, and what its button does to which item


def near_misses(session: Session, card: Card) -> dict[int, NearMiss]:
    """By place in the reading: only what a referee might count."""
    cast = {action.spell for action in card.reading.actions} - {None}
    misses = ((n, m) for n, m in enumerate(card.reading.misses) if m.action.spell not in cast)
    worth = [
        (n, m)
        for n, m in misses
        if m.chance >= _WORTH_A_LOOK and m.action.kind in session.book.kinds
    ]
    return dict(sorted(sorted(worth, key=lambda pair: -pair[1].chance)[:_MOST]))


def swapped(card: Card, swap: Action) -> Action | None:
    """The doubtful action that stands on the same words."""
    same = (a for a in card.reading.actions if a.start < swap.end and swap.start < a.end)
    return next((a for a in same if a.doubtful and a.kind != swap.kind), None)


def fixes(session: Session, card: Card) -> list[Fix]:
    """Where two buttons would read alike, each quotes its words."""
    found = list(_fixes(session, card))
    labels = Counter(label for label, *_ in found)
    return [
        (f"{label} «{clip(quote, 14)}»" if labels[label] > 1 and quote else label, op, place)
        for label, op, place, quote in found
    ]


def _fixes(session: Session, card: Card) -> Iterator[tuple[str, CardOp, int, str]]:
    kinds = session.book.kinds
    doubtful = [(place, a) for place, a in enumerate(card.reading.actions) if a.doubtful]
    for place, action in doubtful[:_MOST]:
        yield f"− {_name(session, action)}", "minus", place, action.quote
    for place, swap in enumerate(card.reading.swaps[:_MOST]):
        if (was := swapped(card, swap)) and swap.kind in kinds:
            yield f"{_name(session, was)} → {_name(session, swap)}", "swap", place, swap.quote
    for place, offer in enumerate(card.assessment.offers[:_MOST]):
        yield offer.label, "offer", place, ""
    for place, miss in near_misses(session, card).items():
        yield f"+ {_name(session, miss.action)}", "miss", place, miss.action.quote


def _name(session: Session, action: Action) -> str:
    spell = action.spell if action.kind == Kind.CAST else None
    return spell or session.book.kinds.get(action.kind, say("declaration"))
