"""Values as people type them in sheets and commands."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from rules.kit.phrases import fold, number
from rules.kit.words import say

MAX_PHRASE = 40  # characters in a chat's own word or phrase
MAX_WORDS = 4
_PHRASE = re.compile(r"[^\W\d_]+(?:[-'’ ][^\W\d_]+)*")
NUMERALS = {"один": 1, "одна": 1, "одно": 1, "два": 2, "две": 2, "пара": 2, "три": 3, "четыре": 4}
NUMERALS |= {"пять": 5, "шесть": 6, "семь": 7, "восемь": 8, "девять": 9, "десять": 10}
FIGURE = r"[-−]?\d+(?:[.,]\d+)?"
_ENDING = re.compile(r"(?<=\w{3})(?:[оеыи]го|[аяыи]ми|[ыиое][йехм]|[ая][яхм]|[ое]в|ь?[аяоеыиуюь])$")
_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,3})?")
_DASHES = str.maketrans("−–—", "---")


def split_outside_brackets(text: str, separators: str = ",") -> list[str]:
    """«нож (урон 2, серебро), кол» is two items."""
    items, depth = [""], 0
    for character in text:
        depth = max(0, depth + (character == "(") - (character == ")"))
        if character in separators and (not depth or character == "\n"):
            items.append("")
            depth = 0
        else:
            items[-1] += character
    return [item.strip() for item in items if item.strip()]


def typed_number(text: str, low: float, high: float, *, whole: bool = True) -> float:
    """A number within bounds, or a `Refusal` that gives them."""
    written = text.strip().translate(_DASHES)
    if _NUMBER.fullmatch(written):
        value = float(written.replace(",", "."))
        if low <= value <= high and (not whole or value.is_integer()):
            return value
    key = "need_whole_number" if whole else "need_number"
    raise say.refusal(key, low=number(low), high=number(high), text=text.strip()[:40])


def stems(text: str) -> tuple[str, ...]:
    """Words without their endings, so that «два метательных ножа» holds «метательный нож»."""
    return tuple(_ENDING.sub("", word) for word in re.findall(r"\w+", fold(text)))


def mentions(text: str, phrases: Iterable[str]) -> bool:
    said = set(stems(text))
    return any(set(stems(phrase)) <= said for phrase in phrases)


def teachable(text: str) -> bool:
    short = len(text) <= MAX_PHRASE and len(text.split()) <= MAX_WORDS
    return short and bool(_PHRASE.fullmatch(text))


def closest(text: str, known: Iterable[str], cutoff: float = 0.8) -> str | None:
    """The known name that was meant, forgiving case, ё and a slip of the finger."""
    by_fold = {fold(name): name for name in known}
    matches = get_close_matches(fold(text), by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None
