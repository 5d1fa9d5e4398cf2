"""Finding a model's words in a post."""

import re
from collections.abc import Iterator

from models.action import Span
from nlp.words.inflection import same_word
from nlp.words.spelling import plain

_WORD = re.compile(r"(?:[^\W_][\u0300-\u036f\u00ad]*)+")  # with its accents and soft hyphens


def words_of(text: str) -> list[str]:
    return [plain(word) for word in _WORD.findall(text)]


def same_phrase(first: str, second: str) -> bool:
    """In any inflection."""
    ones, others = words_of(first), words_of(second)
    return len(ones) == len(others) > 0 and all(map(same_word, ones, others))


class Wording:
    """A text as its words. Case, ё, spacing and punctuation make no difference."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._places = [found.span() for found in _WORD.finditer(text)]
        self._words = words_of(text)
        self._distinct = set(self._words)

    def occurrences(self, quote: str, before: str = "") -> Iterator[Span]:
        """Every place where these words stand, and stand right after the words `before`."""
        lead, own = words_of(before), words_of(quote)
        wanted = lead + own
        for first in range(len(self._words) - len(wanted) + 1 if own else 0):
            if self._words[first : first + len(wanted)] == wanted:
                start = self._places[first + len(lead)][0]
                end = self._places[first + len(wanted) - 1][1]
                yield Span(start=start, end=end, quote=self._text[start:end])

    def mentions(self, name: str) -> bool:
        """Each word of the name is somewhere in the text, in any inflection."""
        words = words_of(name)
        return bool(words) and all(any(same_word(a, b) for b in self._distinct) for a in words)
