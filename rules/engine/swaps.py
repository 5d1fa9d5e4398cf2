"""The corrections that turn a card's reading into the other one that its words allow."""

from models.action import Action, Span
from rules.engine.card import Card
from rules.engine.corrections import Correction
from rules.engine.second_reading import disputed


def swapped(card: Card, swap: Action) -> Action | None:
    """The doubtful action that stands on the same words. Two readers may differ in a detail."""
    doubtful = (action for action in card.reading.actions if action.doubtful)
    if card.reading.readers:
        return next((a for a in doubtful if (a.start, a.end) == (swap.start, swap.end)), None)
    same = (a for a in doubtful if a.start < swap.end and swap.start < a.end)
    return next((a for a in same if a.kind != swap.kind), None)


def swapping(card: Card, swap: Action) -> Correction:
    changes = swap.model_dump(mode="json", exclude={*Span.model_fields, "anchor", "doubtful"})
    return Correction(op="change", anchor=(swapped(card, swap) or swap).anchor, changes=changes)


def other_reading(card: Card) -> list[Correction]:
    """Settles for the other reader every difference between two that is still open."""
    reading = card.reading
    if not reading.readers:
        return []
    swaps = [swapping(card, swap) for swap in reading.swaps if swapped(card, swap)]
    extra = {a.anchor for a in reading.actions if a.doubtful} - {each.anchor for each in swaps}
    return [
        *swaps,
        *(Correction(op="remove", anchor=a.anchor) for a in reading.actions if a.anchor in extra),
        *(Correction(op="count", anchor=miss.action.anchor) for miss in disputed(reading)),
    ]
