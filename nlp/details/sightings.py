"""Where the words that a rulebook watches for stand in a post. They change nothing that is read."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, pairwise, takewhile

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
        _sighting(post, term.name, phrase, tokens)
        for term in post.scene.watched
        for phrase, tokens in islice(_matches(post, term), MOST_SIGHTINGS)
        if not _is_denied(post, tokens[0])
    )
    return tuple(sorted(found, key=lambda sighting: sighting.start))


def _matches(post: Post, term: Term) -> Iterator[tuple[str, list[Token]]]:
    """A preposition alone stands for any thing that it governs, and «чем» for any tool."""
    if term.spellings == ("чем",):
        yield from ((token.lemma, [token]) for token in post.tokens if _may_be_a_tool(token))
        return
    for phrase, tokens in _book(term).find(post):
        if len(tokens) > 1 or not tokens[0].has("@preposition"):
            yield phrase.text, tokens
        elif thing := _governed_thing(post, tokens[0]):
            yield thing.lemma, [thing]


def _may_be_a_tool(token: Token) -> bool:
    """One that the lexicon does not know for a weapon or a part of the body."""
    is_noun = token.word.pos == "NOUN" and not token.verb
    is_known = token.has("@person", "@body", "@natural", "@blow", "@time", "@weapon", "@hilt")
    return is_noun and _is_instrumental(token) and not (is_known or token.has("@gear"))


def _is_instrumental(token: Token) -> bool:
    return "ablt" in token.word.cases and "accs" not in token.word.cases


def _governed_thing(post: Post, preposition: Token) -> Token | None:
    words = (token for token in post.after(preposition, 5) if token.is_word)
    governed = takewhile(lambda token: token.preposition == preposition.norm, words)
    noun = next((token for token in governed if token.word.pos == "NOUN"), None)
    return None if not noun or noun.has("@person", "@body", "@distance", "@time") else noun


@lru_cache(maxsize=256)
def _book(term: Term) -> PhraseBook[None]:
    return PhraseBook((text, None) for text in term.spellings)


def _is_denied(post: Post, word: Token) -> bool:
    """«не кулаком», «не к выходу»."""
    return any(token.norm == "не" for token in post.before(word, 1 + bool(word.preposition)))


def _sighting(post: Post, name: str, phrase: str, tokens: list[Token]) -> Sighting:
    clause = tokens[0].clause
    leading, is_incidental = _leading(clause), _follows_a_participle(tokens[0])
    details = [token for later in clause.later(1) if not later.verb for token in later.tokens]
    return Sighting(
        name=name,
        phrase=phrase,
        preposition=tokens[-1].preposition,
        instrumental=_is_instrumental(tokens[-1]),
        incidental=is_incidental,
        level=level_of(post, clause.tokens + details, tokens),
        verbs=tuple(token.lemma for token in leading.tokens if token.verb),
        doer=None if is_incidental else _doer(post, leading, tokens[-1]),
        told_at=(leading.tokens[0].start, clause.tokens[-1].end),
        **span_of(post, tokens).model_dump(),
    )


def _leading(clause: Clause) -> Clause:
    """In «ныряю вбок, за колонну» the last words go with the verb before them."""
    chain = [clause, *clause.earlier(3)]
    return next((each for each in chain if each.verb), chain[-1])


def _follows_a_participle(word: Token) -> bool:
    """But not one of its own: «за опрокинутый стол»."""
    earlier = [token for token in word.clause.tokens if token.index < word.index]
    return any(
        token.word.pos == "PRTF" and following.has("@preposition")
        for token, following in pairwise([*earlier, word])
    )


def _doer(post: Post, clause: Clause, word: Token) -> Doer | None:
    if word.voice is not Voice.NARRATION or any(token.mood for token in clause.tokens):
        return None
    if clause.verb is None or clause.verb.doer in AUTHORS:
        return "author"
    involved = (clause.verb.doer, owner_of(post, word), *(token.who for token in clause.tokens))
    return None if Who.OTHER in involved else "thing"
