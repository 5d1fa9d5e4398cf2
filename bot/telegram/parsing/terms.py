"""A term of postponement: «3ч», «на 2 дня», «до завтра»."""

import re
from typing import NamedTuple

from bot.words import say
from rules.kit.phrases import fold

_TERM = re.compile(r"(?:на\s+|до\s+)?(\d{1,4})?\s*([a-zа-я]+)\.?")
_UNITS = {
    r"м|мин\w*|m|min\w*": (60, "minutes"),
    r"ч|час\w*|h|hours?": (3600, "hours"),
    r"д|дн\w*|день|сут\w*|завтра|d|days?": (86400, "days"),
    r"н|нед\w*|w|weeks?": (7 * 86400, "weeks"),
    r"мес\w*|months?": (30 * 86400, "months"),
}


class Term(NamedTuple):
    seconds: int
    words: str


def parse_term(typed: str) -> Term | None:
    found = _TERM.fullmatch(fold(typed))
    for spelling, (seconds, phrase) in _UNITS.items():
        if found and re.fullmatch(spelling, found[2]):
            count = int(found[1] or 1)
            return Term(count * seconds, say(phrase, n=count))
    return None
