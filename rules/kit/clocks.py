"""Deadlines that any rulebook can keep: with a reminder, and with hours in which time stands."""

from collections.abc import Iterator
from dataclasses import dataclass

from models.flow import Deadline
from rules.kit.words import say

HOUR = 3600
DAY = 24 * HOUR


def span(minutes: int) -> str:
    """«2 ч 30 мин»."""
    hours, rest = divmod(minutes, 60)
    return " ".join(say(unit, n=n) for unit, n in (("hours", hours), ("minutes", rest)) if n)


def reminded(deadline: Deadline, allowed: float, notice: float) -> Iterator[Deadline]:
    """The deadline, after one named `<key>_soon` if the time allowed leaves room for it."""
    if 0 < notice < allowed:
        yield Deadline(key=f"{deadline.key}_soon", at=deadline.at - notice, who=deadline.who)
    yield deadline


@dataclass(frozen=True)
class QuietHours:
    start: str  # «23:00»
    end: str
    utc_offset: float

    @property
    def length(self) -> int:
        return (_second_of_day(self.end) - _second_of_day(self.start)) % DAY

    def left(self, unix: float) -> float:
        """Seconds until they end; not above zero outside them."""
        return self.length - (unix + self.utc_offset * HOUR - _second_of_day(self.start)) % DAY

    def wait(self, unix: float, seconds: float) -> float:
        """How long it takes, from that moment, for so many seconds to pass outside them."""
        days, rest = divmod(max(-self.left(unix), 0) + seconds, DAY - self.length)
        return days * DAY + rest + self.left(unix)


def _second_of_day(hour: str) -> int:
    hours, minutes = map(int, hour.split(":"))
    return hours * HOUR + minutes * 60
