"""Reading the value of one field of a sheet: a number, or a list of things."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from models.note import Refusal
from rules.kit.phrases import fold
from rules.kit.typed import FIGURE, NUMERALS, split_outside_brackets, typed_number
from rules.kit.words import say

LONGEST_NAME = 48

_NOTHING = re.compile(
    r"(?:пока |совсем |при себе )?(?:нету?|ничего|никак\w+|отсутству\w+|пусто|не (?:име|нос)\w+)"
    r"(?: (?:нету?|особ\w+|оружия|при себе|с собой))?|без \w+|безоруж\w+|[-—–]+|none|н/д"
)
_HAVING = re.compile(r"(?i)^\s*(?:(?:я|у меня|всегда|обычно) )*(?:ношу|носит|имею|имеет|есть) ")
_AND = re.compile(r"\s(?:и|\+)\s(?![^(]*\))")
_WITH_BOTH = re.compile(r"(\sсо?\s[^,]*)\sи\s(?=\w+(?:[оеё][йм]|[ая]ми|ью|[ыи]м)\b)")
_COUNT = re.compile(
    rf"^(\d{{1,3}}|{'|'.join(NUMERALS)}) ?(?:[xх×]|шт\.?)? (?!мм|см)"
    r"|(?: [xх]|\*|×) ?(\d{1,3})$| (\d{1,3}) ?шт\w*\.?$",
    re.IGNORECASE,
)


class SheetRefusal(Refusal):
    """One field of a sheet is wrong. The engine adds its example and keeps the other fields."""

    def __init__(self, field: str, text: str) -> None:
        super().__init__(text, "sheet")
        self.field = field


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(text).strip(" .!")))


def read_number(field: str, text: str, low: float, high: float, *, whole: bool = True) -> float:
    """Alone, with a word beside it, or out of itself: «бронежилет (2)», «12/12»."""
    figures = set(re.findall(FIGURE, text))
    text = "0" if is_nothing(text) else figures.pop() if len(figures) == 1 else text
    try:
        return typed_number(text, low, high, whole=whole)
    except Refusal as refusal:
        raise SheetRefusal(field, refusal.note.text) from refusal


@dataclass(frozen=True)
class Entry:
    """«2 метательных ножа (серебро)»."""

    title: str  # «2 метательных ножа»
    name: str  # «метательных ножа»
    count: int
    details: str  # «серебро»; they may also follow a dash or a colon


def read_list(field: str, text: str, most: int, details: str = "") -> list[Entry]:
    """`details` is a pattern for the words that start them with no brackets: «нож, урон 2»."""
    entries = [_entry(field, piece, details) for piece in _pieces(text, details)]
    if len(entries) > most:
        raise SheetRefusal(field, say("long_list", n=most))
    return entries


def _pieces(text: str, details: str) -> Iterator[str]:
    """«Меч и кастет» is two things, and «пистолет с глушителем и обоймой» is one."""
    text = _WITH_BOTH.sub("\\1\0", re.sub(r"(?<=\b0),(?=5\b)", ".", text))
    pieces: list[str] = []
    for piece in split_outside_brackets(_AND.sub(",", text).replace("\0", " и ")):
        if pieces and details and re.fullmatch(rf"(?i)(?:\d+\s*)?(?:{details})[\s:=\d]*", piece):
            pieces[-1] += f", {piece}"
        else:
            pieces.append(piece)
    return (piece for piece in pieces if not is_nothing(piece))


def _entry(field: str, piece: str, details: str) -> Entry:
    unbracketed = rf"|,?\s(?=(?:\d+\s*)?(?:{details})(?![а-яё]))" if details else ""
    title, *rest = re.split(rf"(?i)\(|: | [-—–] {unbracketed}", piece, maxsplit=1)
    title = _HAVING.sub("", title)
    title, more = title.strip(" «»\"'-—–."), re.sub(r"\s*[()]\s*", ", ", "".join(rest)).strip(" ,.")
    if re.fullmatch(r"(?i)[xх×] ?\d{1,3}|\d{1,3} ?шт\w*", more):
        title, more = f"{title} {more}", ""
    found = _COUNT.search(title)
    name = _COUNT.sub("", title).strip()
    if not any(map(str.isalpha, name)) or len(name) > LONGEST_NAME:
        raise SheetRefusal(field, say("bad_entry", text=piece[:LONGEST_NAME], n=LONGEST_NAME))
    count = next(filter(None, found.groups())).lower() if found else "1"
    return Entry(title, name, max(1, NUMERALS.get(count) or int(count)), more)
