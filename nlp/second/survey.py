"""What the built-in rules know for certain about a post, which no model may overrule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from models.action import Span
from models.scene import Scene
from nlp.arbiter.overrides import overridden
from nlp.arbiter.plain import is_plain
from nlp.details.actions import span_of
from nlp.details.numbers import value_of
from nlp.pipeline import analysed
from nlp.post import Post, Token, Voice

_UNNEEDED = ("tagger", "wholes", "report")


@dataclass(frozen=True)
class Survey:
    plain: bool  # the rules account for every clause
    asides: frozenset[int]  # the characters of out-of-character words and of the author's sum
    ruled: Sequence[Span]  # words that the chat or the rulebook gives a meaning
    utterances: Sequence[tuple[Span, int]]  # each with its number of words
    numbers: frozenset[int]


def survey_of(text: str, scene: Scene) -> Survey:
    with analysed(text, scene, without=_UNNEEDED) as doc:
        post: Post = doc._.post
        told = [token for token in post.tokens if token.voice is not Voice.ASIDE]
        asides = [token for token in post.tokens if token.voice is Voice.ASIDE]
        return Survey(
            plain=is_plain(post),
            asides=frozenset(at for token in asides for at in range(token.start, token.end)),
            ruled=[span_of(post, [token]) for token in _ruled(post)],
            utterances=[(span_of(post, said), len(said)) for said in post.utterances if said],
            numbers=frozenset(filter(None, map(value_of, told))),
        )


def _ruled(post: Post) -> list[Token]:
    """A chat's word inside somebody's speech is only a part of that speech."""
    return [
        token
        for token, override in overridden(post).items()
        if override in ("announced", "markup")
        or (override == "taught" and token.voice is Voice.NARRATION)
    ]


def gap(first: Span, second: Span) -> int:
    """The characters between two spans; below zero where they overlap."""
    return max(first.start, second.start) - min(first.end, second.end)


def touches(span: Span, others: Iterable[Span]) -> bool:
    return any(gap(span, other) < 0 for other in others)
