"""Corrections lie over a reading. They hold on to quotations, so they survive an edit."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from models.action import Action
from models.base import Frozen
from models.reading import NearMiss, Reading
from rules.kit.phrases import fold


class Correction(Frozen):
    """`count` takes a near miss as an action; `add` brings one that the text does not name."""

    op: Literal["remove", "change", "count", "add"]
    anchor: str = ""  # for `add`, the action that it precedes
    changes: dict[str, Any] = {}
    action: Action | None = None
    by: str = ""
    trims: bool = False  # made by «Обрезать», to fit the budget
    worded: bool = False  # typed in a reply to the card


def _anchored(reading: Reading) -> Reading:
    seen: Counter[str] = Counter()

    def anchor(action: Action) -> Action:
        quote = fold(action.quote)[:60]
        seen[quote] += 1
        return action.but(anchor=f"{quote}#{seen[quote]}")

    actions = tuple(map(anchor, reading.actions))
    misses = tuple(miss.but(action=anchor(miss.action)) for miss in reading.misses)
    return reading.but(actions=actions, misses=misses)


def overlay(reading: Reading, corrections: Iterable[Correction] = ()) -> Reading:
    """The reading as corrected, with an anchor on every action."""
    reading = _anchored(reading)
    for number, correction in enumerate(corrections):
        reading = _corrected(reading, correction, number)
    return reading


def _corrected(reading: Reading, correction: Correction, number: int) -> Reading:
    actions, misses, anchor = list(reading.actions), reading.misses, correction.anchor
    place = next((i for i, action in enumerate(actions) if action.anchor == anchor), None)
    if correction.op == "remove" and place is not None:
        del actions[place]
    elif correction.op == "change" and place is not None:
        alone = {"other_targets": None} if "target" in correction.changes else {}
        actions[place] = actions[place].but(**alone | correction.changes, doubtful=False)
    elif correction.op == "count":
        counted = _with_fellows(misses, anchor)
        actions += [miss.action.but(doubtful=False) for miss in counted]
        actions.sort(key=lambda action: action.start)
        misses = tuple(miss for miss in misses if miss not in counted)
    elif correction.action:
        at = max((a.end for a in actions), default=0) if place is None else actions[place].start
        added = correction.action.but(start=at, end=at, quote="", anchor=f"+{number}")
        actions.insert(len(actions) if place is None else place, added)
    return reading.but(actions=tuple(actions), misses=misses)


def _with_fellows(misses: Sequence[NearMiss], anchor: str) -> list[NearMiss]:
    """«Скелеты наседают» is one deed for each of them."""
    own = [miss.action for miss in misses if miss.action.anchor == anchor]
    shared = [(action.start, action.kind) for action in own if action.by]
    return [m for m in misses if m.action in own or (m.action.start, m.action.kind) in shared]
