"""A pack's post as words, without its speech. No creature is known to be the doer yet."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeVar

from nlp.lexicon import lexicon
from nlp.words.morphology import Word, look_up
from nlp.words.spelling import plain

WORD = re.compile(r"\d+(?:-[а-я]{1,2}\b)?|[^\W\d_]+")
SENTENCE_END = re.compile(r"[.!?…\n]")
_MARK = re.compile(r"[.!?…\n,;:—–(]| - ")
_SPOKEN = re.compile(r"«[^»]*»|\"[^\"]*\"|\(\([^)]*\)+|^\s*[—–-][^—–\n]*", re.MULTILINE)
_LONGEST_SENTENCE = 400  # characters

T = TypeVar("T")


def starting_between(ordered: Sequence[T], start: int, end: int) -> list[T]:
    first, last = (bisect_left(ordered, at, key=attrgetter("start")) for at in (start, end))
    return list(ordered[first:last])


@dataclass(frozen=True)
class Token:
    norm: str
    start: int
    end: int
    word: Word

    @property
    def number(self) -> int | None:
        """Of an ordinal in any case."""
        if self.norm[0].isdecimal():
            return int(self.norm.partition("-")[0][:3])
        return lexicon().numbers["ordinal"].get(self.word.lemma)

    @property
    def ordinal(self) -> int | None:
        is_subject = self.norm.endswith(("ый", "ой", "ий", "ая", "ья", "ое", "ье"))
        return self.number if is_subject or self.norm[0].isdecimal() else None

    @property
    def is_adjective(self) -> bool:
        """The dictionary has some, such as «однорукий», as nouns."""
        return self.word.pos in ("ADJF", "PRTF") or self.norm.endswith(("ый", "кий"))

    @property
    def is_nominal(self) -> bool:
        """It may stand in a subject."""
        is_counted = self.word.pos == "NOUN" and "gent" in self.word.cases
        return (
            bool(self.word.as_subject) or is_counted or self.norm == "же"
        ) and self.norm != "что"

    @property
    def is_verb(self) -> bool:
        return self.word.mostly_verb and bool(self.word.verb and self.word.verb.form == "finite")


class Text:
    def __init__(self, text: str) -> None:
        self.narrated = _SPOKEN.sub(lambda found: "·" * len(found[0]), text)
        self.tokens = [
            Token(plain(word[0]) or "?", *word.span(), look_up(plain(word[0])))
            for word in WORD.finditer(self.narrated)
        ]

    def between(self, start: int, end: int) -> list[Token]:
        return starting_between(self.tokens, start, end)

    def sentence_at(self, place: int) -> tuple[int, int]:
        since = max(0, place - _LONGEST_SENTENCE)
        starts = [mark.end() for mark in SENTENCE_END.finditer(self.narrated, since, place)]
        return starts[-1] if starts else since, self._until(SENTENCE_END, place)

    def sentence_after(self, token: Token) -> list[Token]:
        return self.between(token.end, self._until(SENTENCE_END, token.end))

    def clause_after(self, token: Token, *, inclusive: bool = False) -> list[Token]:
        """Up to the next mark."""
        return self.between(token.start if inclusive else token.end, self._until(_MARK, token.end))

    def joined_before(self, place: int) -> Token | None:
        """The word before the one at this place, unless a mark parts them."""
        before = self.tokens[place - 1] if place else None
        is_joined = before and not self.narrated[before.end : self.tokens[place].start].strip()
        return before if is_joined else None

    def _until(self, marks: re.Pattern[str], place: int) -> int:
        limit = min(len(self.narrated), place + _LONGEST_SENTENCE)
        found = marks.search(self.narrated, place, limit)
        return found.start() if found else limit
