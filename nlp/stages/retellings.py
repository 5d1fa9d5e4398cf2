"""Uses the previous post to tell a retelling from a new claim."""

from functools import lru_cache

from nlp.post import Objection, Post, Token, Who
from nlp.words.inflection import WORDS, lemmas
from nlp.words.spelling import plain


def drop_retold_opening(post: Post) -> None:
    """A post may open by retelling the last one, under an epithet that could be anyone's."""
    for candidate in post.taken():
        head = candidate.head
        is_guessed = head.doer is Who.PROBABLY_AUTHOR and head.subject is not None
        if not is_guessed or head.sentence > 1 or not is_retold(post, head):
            return
        candidate.objection, candidate.fixed = Objection.OTHER, True


def is_retold(post: Post, token: Token) -> bool:
    return token.verb is not None and token.verb.lemma in _lemmas_of(post.scene.previous)


@lru_cache(maxsize=16)
def _lemmas_of(text: str) -> frozenset[str]:
    return frozenset(lemma for word in WORDS.findall(text) for lemma in lemmas(plain(word)))
