"""The syntax of /set: a fighter, a figure, a value and a reason."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from models.flow import Dial
from rules.kit.phrases import fold, number
from rules.kit.typed import closest

_WORD = re.compile(r"[^\s:=,;]+")
_NUMBER = r"\d{1,9}(?:\.\d{1,3})?"
_REASON_AFTER_NUMBER = re.compile(r"([-+−]?\d+(?:[.,]\d+)?)[\s,]+(\D.*)", re.DOTALL)


def _leading(text: str, names: Iterable[str]) -> tuple[str | None, str]:
    """The name that the text starts with, the longest first, and what follows it."""
    words, names = list(islice(_WORD.finditer(text), 4)), list(names)
    for cutoff in (1, 0.75):
        for size in range(len(words), 0, -1):
            fitting = (name for name in names if len(name.split()) == size)
            if name := closest(" ".join(word[0] for word in words[:size]), fitting, cutoff):
                return name, text[words[size - 1].end() :].lstrip(" \n:=,;")
    return None, text


def _spellings(names: list[str]) -> dict[str, str]:
    """Each name in full, and by any word of it that no other fighter has."""
    words = Counter(fold(word) for name in names for word in name.split())
    short = {word: name for name in names for word in name.split() if words[fold(word)] == 1}
    return {word: name for word, name in short.items() if word.isalpha()} | {n: n for n in names}


def leading_fighter(text: str, names: list[str]) -> tuple[str | None, str]:
    spellings = _spellings(names)
    spelt, rest = _leading(text, spellings)
    return spellings[spelt] if spelt else None, rest


def leading_dial(text: str, dials: Sequence[Dial]) -> tuple[int | None, str]:
    """Its place among the dials, and what follows it."""
    places = {name: n for n, dial in enumerate(dials) for name in (dial.label, *dial.aliases)}
    label, rest = _leading(text, places)
    return places[label] if label else None, rest


def _shifted(dial: Dial, value: str) -> str:
    """«+1» adds to a plain number, unless the figure's own values are written with a sign."""
    now, step = (text.replace(",", ".").replace("−", "-") for text in (dial.value, value))
    signed = any(option.label.startswith("+") for option in dial.options)
    if signed or not (re.fullmatch(_NUMBER, now) and re.fullmatch(f"[-+]{_NUMBER}", step)):
        return value
    return number(float(now) + float(step))


def value_and_reason(dial: Dial, typed: str) -> tuple[str, str]:
    value, _, reason = (piece.strip() for piece in typed.partition(";"))
    if not reason and (found := _REASON_AFTER_NUMBER.fullmatch(value)):
        value, reason = found[1], found[2]
    value = next((o.value for o in dial.options if fold(o.label) == fold(value)), value)
    return _shifted(dial, value), reason
