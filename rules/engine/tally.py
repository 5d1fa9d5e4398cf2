"""The author's own sum: evidence for choosing a reading, and never the price."""

from collections import Counter

from models.action import MAX_ACTIONS, Action, Kind
from models.assessment import AnyAssessment, Offer
from models.board import AnyBoard
from models.reading import NearMiss, Reading, Tally
from rules.engine.words import say
from rules.kit import pricing
from rules.kit.rulebook import AnyRulebook

_BELIEVED = 2  # a tally that only a less likely reading fits is often just wrong


def fitted(book: AnyRulebook, board: AnyBoard, actor: str, reading: Reading) -> Reading:
    """The likeliest reading that costs what its author says, else the likeliest of all."""
    rivals, reading = reading.rivals, reading.but(rivals=())
    if not book.counts_points:
        return reading.but(tally=None)
    if not reading.tally or sum(action.count for action in reading.actions) > MAX_ACTIONS:
        return reading
    for place, actions in enumerate(rivals or [reading.actions]):
        rival = _with_actions(reading, actions)
        if _agrees(reading.tally, book.assess(board, actor, rival, {}, {})):
            return (rival if place else _settled(rival)).but(review=place >= _BELIEVED)
    return reading.but(review=True)


def remarked(book: AnyRulebook, reading: Reading, assessment: AnyAssessment) -> AnyAssessment:
    """Where the two sums differ, the card shows both and offers what only the author lists."""
    tally = reading.tally
    if not tally or _agrees(tally, assessment):
        return assessment
    claimed = _claimed(tally, assessment)
    warning = say.warning("tally", "tally", theirs=claimed, ours=assessment.total)
    lacking = _lacking(tally, reading) if claimed > assessment.total else []
    offers = [
        Offer(label=f"+ {pricing.label(action)}", action=action.but(start=0, end=0, quote=""))
        for action in lacking
        if action.kind in book.kinds
    ]
    return assessment.but(
        warnings=(*assessment.warnings, warning),
        offers=tuple(dict.fromkeys((*assessment.offers, *offers))),
    )


def _claimed(tally: Tally, assessment: AnyAssessment) -> float:
    return assessment.budget - (tally.left or 0) if tally.spent is None else tally.spent


def _agrees(tally: Tally, assessment: AnyAssessment) -> bool:
    return _claimed(tally, assessment) == assessment.total


def _settled(reading: Reading) -> Reading:
    """The likeliest reading fits, so nothing is missing or extra: only a kind may be in doubt."""
    unsure = {swap.start for swap in reading.swaps}
    return reading.but(
        actions=tuple(a.but(doubtful=a.doubtful and a.start in unsure) for a in reading.actions),
        misses=tuple(miss.but(chance=0) for miss in reading.misses),
    )


def _with_actions(reading: Reading, actions: tuple[Action, ...]) -> Reading:
    """What the tally has talked the reader out of stays one tap away."""
    counted = {action.start for action in actions}
    dropped = [
        NearMiss(action=a, reason="unsure") for a in reading.actions if a.start not in counted
    ]
    misses = (miss for miss in reading.misses if miss.action.start not in counted)
    ordered = sorted(actions, key=lambda action: action.start)
    return reading.but(actions=tuple(ordered), misses=(*dropped, *misses))


def _lacking(tally: Tally, reading: Reading) -> list[Action]:
    """A spell that the post names accounts for its own entry, and not for another spell's."""
    found = Counter(action.kind for action in reading.actions)
    spells = {a.spell or a.name for a in reading.actions if a.kind == Kind.CAST} - {None}
    lacking = []
    for action in sorted(tally.listed, key=lambda a: (a.spell or a.name) not in spells):
        found[action.kind] -= 1
        lacking += [action] if found[action.kind] < 0 else []
    return lacking
