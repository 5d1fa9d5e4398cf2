"""Anybody can type new words for ever, so what is remembered about words has a limit."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from nlp.words.dictionary import LONGEST_WORD

F = TypeVar("F", bound=Callable[..., Any])

WORDS_KEPT = 10_000  # all the caches together take about 3 KiB a word


def per_word(function: F) -> F:
    """Caches a function whose first argument is a spelling, or has one."""
    cached = lru_cache(maxsize=WORDS_KEPT)(function)

    @wraps(function)
    def recall(word: Any, *rest: Any) -> Any:
        spelling = word if isinstance(word, str) else word.spelling
        return (cached if len(spelling) <= LONGEST_WORD else function)(word, *rest)

    return cast(F, recall)
