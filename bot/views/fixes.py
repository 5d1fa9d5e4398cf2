"""The likeliest corrections, each one tap away on the card itself."""

from collections import Counter
from collections.abc import Iterator

from bot.views.layout import clip
from bot.views.presses import CardOp
from bot.words import say
from models.action import Action, Kind
from models.reading import NearMiss
from rules.engine.card import Card
from rules.engine.corrections import Correction
from rules.engine.session import Session
from rules.engine.swaps import other_reading, swapped
from rules.kit.phrases import number
from rules.kit.pricing import label

_MOST = 4  # of each sort
_WORTH_A_LOOK = 0.1  # the chance that a referee would count a near miss

Fix = tuple[str, CardOp, int]  # a label, and what its button does to which item


def near_misses(session: Session, card: Card) -> dict[int, NearMiss]:
    """By place in the reading: only what a referee might count."""
    cast = {action.spell for action in card.reading.actions} - {None}
    # Several creatures may share one miss. The first stands for them all.
    worth: dict[tuple[int, str], tuple[int, NearMiss]] = {}
    for place, miss in enumerate(card.reading.misses):
        is_new = miss.action.spell not in cast or miss.reason == "disputed"
        if is_new and miss.chance >= _WORTH_A_LOOK and miss.action.kind in session.book.kinds:
            deed = miss.action.start, miss.action.kind
            # Of equal chances, the deed whose last copy comes first is preferred.
            worth[deed] = worth.pop(deed, (place, miss))
    return dict(sorted(sorted(worth.values(), key=lambda pair: -pair[1].chance)[:_MOST]))


def fixes(session: Session, card: Card) -> list[Fix]:
    """Where two buttons would read alike, each quotes its words."""
    found = list(_fixes(session, card))
    texts = Counter(text for text, *_ in found)
    return [
        (f"{text} «{clip(quote, 14)}»" if texts[text] > 1 and quote else text, op, place)
        for text, op, place, quote in found
    ]


def _fixes(session: Session, card: Card) -> Iterator[tuple[str, CardOp, int, str]]:
    kinds = session.book.kinds
    if len(corrections := other_reading(card)) > 1:
        yield _other_label(session, card, corrections), "other", 0, ""
    # Where two readers differ only in what a deed is, nobody doubts that there is one.
    found_twice = [swapped(card, swap) for swap in card.reading.swaps if card.reading.readers]
    actions = enumerate(card.reading.actions)
    doubtful = [(place, a) for place, a in actions if a.doubtful and a not in found_twice]
    for place, action in doubtful[:_MOST]:
        whose = f" ({action.by})" if action.by else ""
        yield f"− {_name(session, action)}{whose}", "minus", place, action.quote
    for place, swap in enumerate(card.reading.swaps[:_MOST]):
        if (was := swapped(card, swap)) and swap.kind in kinds:
            yield _swap_label(session, was, swap), "swap", place, swap.quote
    for place, offer in enumerate(card.assessment.offers[:_MOST]):
        yield offer.label, "offer", place, ""
    for place, miss in near_misses(session, card).items():
        doers = (m.action.by for m in card.reading.misses if m.action.start == miss.action.start)
        whose = f" ({clip(', '.join(filter(None, doers)), 24)})" if miss.action.by else ""
        yield f"+ {_name(session, miss.action)}{whose}", "miss", place, miss.action.quote


def _other_label(session: Session, card: Card, corrections: list[Correction]) -> str:
    draft = card.draft.but(corrections=(*card.draft.corrections, *corrections))
    total = session.card(draft).assessment.total
    price = f": {number(total)} {session.book.unit}" if session.book.counts_points else ""
    return say("other_reading") + price.rstrip()


def _swap_label(session: Session, was: Action, swap: Action) -> str:
    """As little as tells the two apart."""
    names = [_name(session, each) for each in (was, swap)]
    if names[0] == names[1]:
        pair = [each.but(zone=None) if was.zone == swap.zone else each for each in (was, swap)]
        names = [label(each, names[0]) for each in pair]
    if names[0] == names[1]:
        details = ((was.target, swap.target), (was.weapon, swap.weapon))
        other = next((new for old, new in details if new and new != old), say("otherwise"))
        names = [_name(session, was), other]
    return " → ".join(names)


def _name(session: Session, action: Action) -> str:
    spell = action.spell if action.kind == Kind.CAST else None
    return spell or session.book.kinds.get(action.kind, say("declaration"))
