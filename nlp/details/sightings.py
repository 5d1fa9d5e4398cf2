"""Where the words that a rulebook watches for stand in a post. They change nothing that is read."""

from functools import lru_cache
from itertools import islice

from models.reading import Doer, Sighting
from models.scene import Term
from nlp.details.actions import span_of
from nlp.details.amounts import level_of
from nlp.post import AUTHORS, Clause, Post, Token, Voice, Who
from nlp.stages.phrases import PhraseBook
from nlp.stages.subjects import owner_of

MOST_SIGHTINGS = 50  # of one term


def sightings_of(post: Post) -> tuple[Sighting, ...]:
    found = (
        _sighting(post, term.name, phrase.text, tokens)
        for term in post.scene.watched
        for phrase, tokens in islice(_book(term).find(post), MOST_SIGHTINGS)
        if not _is_denied(post, tokens[0])
    )
    return tuple(sorted(found, key=lambda sighting: sighting.start))


@lru_cache(maxsize=256)
def _book(term: Term) -> PhraseBook[None]:
    return PhraseBook((text, None) for text in term.spellings)


def _is_denied(post: Post, word: Token) -> bool:
    """«не кулаком», «не к выходу»."""
    return any(token.norm == "не" for token in post.before(word, 1 + bool(word.preposition)))


def _sighting(post: Post, name: str, phrase: str, tokens: list[Token]) -> Sighting:
    clause = tokens[0].clause
    leading = _leading(clause)
    return Sighting(
        name=name,
        phrase=phrase,
        preposition=tokens[-1].preposition,
        level=level_of(post, clause.tokens, tokens),
        verbs=tuple(token.lemma for token in leading.tokens if token.verb),
        doer=_doer(post, leading.verb, tokens[-1]),
        told_at=(leading.tokens[0].start, clause.tokens[-1].end),
        **span_of(post, tokens).model_dump(),
    )


def _leading(clause: Clause) -> Clause:
    """In «ныряю вбок, за колонну» the last words go with the verb before them."""
    chain = [clause, *clause.earlier(3)]
    return next((each for each in chain if each.verb), chain[-1])


def _doer(post: Post, verb: Token | None, word: Token) -> Doer | None:
    if word.voice is not Voice.NARRATION or (verb and verb.mood):
        return None
    if verb is None or verb.doer in AUTHORS:
        return "author"
    is_another = Who.OTHER in (verb.doer, owner_of(post, word))
    return None if is_another else "thing"
