"""Corrections in words: for the card, for the end of a dispute and for the log."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from models.reading import Reading
from rules.engine.corrections import Correction, overlay
from rules.kit.pricing import label


@dataclass(frozen=True)
class Change:
    by: str
    was: str  # empty for an action that was added
    now: str  # empty for one that was removed

    def __str__(self) -> str:
        if self.was and self.now:
            return f"{self.was} → {self.now}"
        return f"+ {self.now}" if self.now else f"− {self.was}"


def changes(
    reading: Reading, corrections: Sequence[Correction], kinds: Mapping[str, str], since: int = 0
) -> Iterator[Change]:
    """What each correction did, leaving out the first `since`."""

    def named(count: int, with_target: bool) -> dict[str, str]:
        return {
            a.anchor: label(a, "" if a.spell or a.name else kinds.get(a.kind, ""))
            + (f", цель: {a.target}" if a.target and with_target else "")
            for a in overlay(reading, corrections[:count]).actions
        }

    for place, correction in list(enumerate(corrections))[since:]:
        with_target = correction.changes.keys() == {"target"}
        was, now = named(place, with_target), named(place + 1, with_target)
        for anchor in was | now:
            if was.get(anchor) != now.get(anchor):
                yield Change(correction.by, was.get(anchor, ""), now.get(anchor, ""))
