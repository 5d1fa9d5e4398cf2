"""Finds given phrases in a post, in any inflection."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from nlp.post import Post, Token, Voice
from nlp.words.inflection import WORDS, lemmas, same_word, stems
from nlp.words.spelling import one_slip_apart, plain, sound

T = TypeVar("T")

_AT_DIGITS = re.compile(r"(?<=[^\W\d])-?(?=\d)|(?<=\d)(?=[^\W\d])")  # as «АК-47» is cut in a post


@dataclass(frozen=True, slots=True)
class Phrase(Generic[T]):
    text: str
    words: tuple[str, ...]
    value: T


class PhraseBook(Generic[T]):
    def __init__(self, entries: Iterable[tuple[str, T]], *, forgiving: bool = False) -> None:
        """A forgiving book also matches misspelt words."""
        self._forgiving = forgiving
        self._by_opening: dict[str, list[Phrase[T]]] = defaultdict(list)
        for text, value in entries:
            if words := tuple(map(plain, WORDS.findall(_AT_DIGITS.sub(" ", text)))):
                for opening in self._openings(words[0]):
                    self._by_opening[opening].append(Phrase(text, words, value))

    def find(
        self, post: Post, *, in_tally: bool = False
    ) -> Iterator[tuple[Phrase[T], list[Token]]]:
        """The longest phrase at each place, left to right."""
        free = 0
        for token in post.tokens if self._by_opening else ():
            is_read = token.voice is not Voice.ASIDE or (in_tally and token.markup == "tally")
            if token.is_word and token.index >= free and is_read:
                found = self._longest_at(post, token)
                if found:
                    yield found
                    free = found[1][-1].index + 1

    def _longest_at(self, post: Post, token: Token) -> tuple[Phrase[T], list[Token]] | None:
        keys = (token.norm[:2], token.word.lemma[:2], token.verb.lemma[:2] if token.verb else "")
        found = [
            (phrase, tokens)
            for key in dict.fromkeys(keys)
            for phrase in self._by_opening.get(key, ())
            if self._fits(token, phrase.words[0]) and (tokens := self._rest(post, token, phrase))
        ]
        return max(
            found,
            key=lambda pair: (len(pair[1]), same_word(token.norm, pair[0].words[0])),
            default=None,
        )

    def _rest(self, post: Post, first: Token, phrase: Phrase[T]) -> list[Token] | None:
        tokens = [first]
        for word in phrase.words[1:]:
            following = post.after(tokens[-1], 2)
            if following and not self._fits(following[0], word):
                following = following[1:] if _is_inserted(first, following[0], word) else []
            if not following or not self._fits(following[0], word):
                return None
            tokens.append(following[0])
        return tokens

    def _fits(self, token: Token, word: str) -> bool:
        if same_word(token.norm, word) or _is_other_aspect(token, word):
            return True
        return not token.word.known and (
            word in lemmas(token.norm) or (self._forgiving and _is_misspelt(token.norm, word))
        )

    def _openings(self, word: str) -> set[str]:
        """The first two letters of any spelling that could match."""
        found = {form[:2] for form in (word, *lemmas(word))}
        return found | {
            word[0] + vowel for vowel in "аоеиэ" if self._forgiving and word[1:2] in "аоеиэ"
        }


def _is_inserted(first: Token, token: Token, expected: str) -> bool:
    """«даю ему леща», «за мусорный бак», «АК-47»."""
    if first.word.pos == "PREP":
        return token.word.pos in ("ADJF", "PRTF", "NPRO")
    return (
        token.norm == "—" if expected.isdigit() else bool(first.verb) and token.word.pos == "NPRO"
    )


def _is_other_aspect(token: Token, word: str) -> bool:
    """«шмякать» also teaches «шмякнул»."""
    is_same_voice = token.verb is not None and token.verb.lemma.endswith("ся") == word.endswith(
        "ся"
    )
    return (
        is_same_voice
        and word.endswith(("ть", "ться"))
        and not stems(token.norm).isdisjoint(stems(word))
    )


def _is_misspelt(typed: str, word: str) -> bool:
    pairs = [(a, b) for a in stems(typed) for b in stems(word) if abs(len(a) - len(b)) < 2]
    return any(
        (len(b) >= 4 and sound(a) == sound(b)) or (len(b) >= 6 and one_slip_apart(a, b))
        for a, b in pairs
    )
