"""Guesses which word was meant by one that no dictionary has."""

import re
from collections.abc import Iterator
from functools import cache

from nlp.lexicon import lexicon
from nlp.words.dictionary import is_known, lemma_of, parses
from nlp.words.spelling import deletions, sound

CONFUSED = {"а": "о", "о": "ае", "е": "ия", "и": "еыя", "я": "еи", "ы": "и", "з": "с", "с": "з"}
BAD_ENDINGS = (
    (re.compile("(?:цц?[ао]|ть?са)$"), "ться"),
    (re.compile("са$"), "ся"),
    (re.compile("(?<=[юуаи])с$"), "сь"),
    (re.compile("(?<=[бпвл])(?=ю|ет)"), "ь"),
    (re.compile("(?<=ч)ь(?=[кн])"), ""),
    (re.compile(r"(.)\1"), r"\1"),
)
SHORTEST_FUZZY = 7  # shorter words are one slip from too many others


def respelled(word: str) -> str | None:
    """A dictionary word one common slip away. Words of the lexicon come first."""
    known = [guess for guess in dict.fromkeys(_common_slips(word)) if is_known(guess)]
    for guess in known:
        if any(lemma_of(parse) in lexicon().words for parse in parses(guess)):
            return guess
    return known[0] if known and len(word) > 4 else None


def nearest_lemma(guessed: str) -> str | None:
    """The lexicon's word for a lemma that pymorphy3 guessed from a misspelt form."""
    if len(guessed) >= 5 and (alike := _by_sound().get(sound(guessed))):
        return alike
    if len(guessed) < SHORTEST_FUZZY - 1:
        return None
    slips = _by_deletion()
    found = sorted({slips[key] for key in deletions(guessed) | {guessed} if key in slips})
    return next((word for word in found if word[0] == guessed[0]), None)


def _common_slips(word: str) -> Iterator[str]:
    for ending, right in BAD_ENDINGS:
        if ending.search(word):
            yield ending.sub(right, word, count=1)
    for i, letter in enumerate(word):
        for other in CONFUSED.get(letter, ""):
            yield word[:i] + other + word[i + 1 :]
    for i in range(1, len(word) - 1):
        yield word[:i] + word[i + 1] + word[i] + word[i + 2 :]


@cache
def _by_sound() -> dict[str, str]:
    return {sound(word): word for word in sorted(lexicon().words, reverse=True)}


@cache
def _by_deletion() -> dict[str, str]:
    long_words = sorted(word for word in lexicon().words if len(word) >= SHORTEST_FUZZY)
    return {key: word for word in long_words for key in deletions(word) | {word}}
