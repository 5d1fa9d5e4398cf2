"""A frame is a head word with the company that gives it a meaning: `снять + с плечо`."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from models.action import Kind

NONE = "none"  # the kind of a figure of speech
CASES = {"им": "nomn", "род": "gent", "дат": "datv", "вин": "accs", "тв": "ablt", "пр": "loct"}
MARKS = {"blunt", "blade", "toward", "away", "aside", "inward", "outward", "weak", "strong"}


@dataclass(frozen=True, slots=True)
class Slot:
    words: frozenset[str]  # lemmas and `@classes`; `*` is any word
    prepositions: frozenset[str]
    case: str
    far: bool  # may stand anywhere nearby, and not only in the head's clause


@dataclass(frozen=True, slots=True)
class Frame:
    kind: str
    heads: tuple[str, ...] = ()
    needs: tuple[Slot, ...] = ()
    forbids: tuple[Slot, ...] = ()
    marks: frozenset[str] = frozenset()


def parse_frame(kind: str, line: str, classes: Collection[str]) -> Frame:
    if kind != NONE and kind not in list(Kind):
        raise ValueError(f"unknown kind [{kind}]")
    if unknown := set(re.findall(r"@(\w+)", line)).difference(classes):
        raise ValueError(f"unknown class @{min(unknown)}")
    pattern, _, marks = line.partition("=")
    if unknown := set(marks.split()) - MARKS:
        raise ValueError(f"unknown mark «{min(unknown)}»")
    heads, *rest = re.split(r" ([+-]) ", pattern.strip())
    slots = [(sign, _slot(text)) for sign, text in zip(rest[::2], rest[1::2], strict=True)]
    return Frame(
        kind=kind,
        heads=tuple(heads.split()),
        needs=tuple(slot for sign, slot in slots if sign == "+"),
        forbids=tuple(slot for sign, slot in slots if sign == "-"),
        marks=frozenset(marks.split()),
    )


def _slot(text: str) -> Slot:
    found = re.fullmatch(r"(~?)(?:(\S+) )?([^\s:]+)(?::(\w+))?", text.strip())
    if not found or (found[4] and found[4] not in CASES):
        raise ValueError(f"cannot read «{text.strip()}»")
    far, prepositions, words, case = found.groups("")
    return Slot(
        words=frozenset(words.split("|")),
        prepositions=frozenset(filter(None, prepositions.split("|"))),
        case=CASES.get(case, ""),
        far=bool(far),
    )
