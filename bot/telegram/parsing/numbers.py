"""Numbers among a command's arguments."""

import re
from typing import NamedTuple

from rules.kit.phrases import fold
from rules.kit.typed import NUMERALS

_LOG_REQUEST = re.compile(
    r"(?P<form>html|json)?\s*(?:#(?P<fight>\d{1,15})|(?:бо[йя]\s*)?№?\s*(?P<number>\d{1,15}))?"
    r"\s*(?P<form_after>html|json)?"
)


def parse_count(typed: str) -> int:
    """Words with no number in them are a reason, or chatter, and count as one."""
    counts = [int(word[:3]) for word in re.findall(r"\d+", typed)]
    counts += [NUMERALS[word] for word in fold(typed).split() if word in NUMERALS]
    return counts[0] if counts else 1


def split_page(typed: str) -> tuple[str, int]:
    """«dozor 3» is a topic and a page. With no page, it is 0."""
    words = typed.split()
    page = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 3 else 0
    return " ".join(words), page


def parse_page(typed: str) -> int:
    """Pages count from 1."""
    asked = re.search(r"\d{1,9}", typed)
    return max(1, int(asked[0])) if asked else 1


class LogRequest(NamedTuple):
    as_json: bool
    fight: int | None  # the id, which buttons carry
    number: int | None  # in the chat's history


def parse_log_request(typed: str) -> LogRequest | None:
    found = _LOG_REQUEST.fullmatch(" ".join(typed.lower().split()))
    if not found:
        return None
    fight, number = (int(digits) if digits else None for digits in found.group("fight", "number"))
    return LogRequest("json" in found.group("form", "form_after"), fight, number)
