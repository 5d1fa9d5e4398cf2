"""Deeds too tersely told for the tagger: «Нож из рукава.», «Снова на ноги.», «Трублю в рог.»"""

from collections.abc import Iterator

from nlp.arbiter import thresholds
from nlp.lexicon.frame import Frame
from nlp.post import AUTHORS, Candidate, Clause, Post, Token, Voice

TERSE = "terse"  # the name of this override
LONGEST = 7  # words
SHORT = 200  # characters


def add_terse_deeds(post: Post) -> None:
    """Each is counted with doubt, unless the sentence or the next has such a deed already."""
    known = {candidate.head: candidate for candidate in post.candidates}
    told = {(each.kind, each.head.sentence) for each in post.taken()}
    heads = {each.head.clause for each in post.taken()}
    for words in _openings(post):
        deed = _draw(words) or _stand(words)
        if (
            deed
            and deed.head.clause not in heads
            and told.isdisjoint((deed.kind, deed.head.sentence + n) for n in (-1, 0, 1))
        ):
            deed.belief, deed.override = thresholds.TERSE, TERSE
            known[deed.head] = deed
            post.confidence *= thresholds.TERSE
    if not told and len(post.text) <= SHORT and (deed := _use_of_a_thing(post)):
        deed.belief, deed.override, known[deed.head] = thresholds.TERSE, TERSE, deed
        post.confidence *= thresholds.TERSE
    post.candidates = sorted(known.values(), key=lambda candidate: candidate.head.index)


def _openings(post: Post) -> Iterator[list[Token]]:
    """A sentence's words up to its first comma, if none is a verb."""
    for clause in post.clauses:
        if clause.before is None and clause.tokens[0].voice is Voice.NARRATION:
            joined: list[Clause] = [clause, *(c for c in clause.later(1) if c.opener == "—")]
            words = [
                t for each in joined for t in each.tokens if not t.has("@joint", "@then", "снова")
            ]
            is_verbless = not any(token.verb for token in words)
            if (
                words
                and is_verbless
                and len(words) <= LONGEST
                and not _has_a_verb_after(joined[-1])
            ):
                yield words


def _has_a_verb_after(clause: Clause) -> bool:
    """«Нож из рукава, старый, сломался» has only begun."""
    later = (each for each in clause.later(3) if not each.has("@subordinate", "чтобы"))
    return any(each.verb and each.verb.subject in clause.tokens for each in later)


def _draw(words: list[Token]) -> Candidate | None:
    thing = next(
        (t for t in words[:3] if t.has("@weapon", "@shield", "@gear") and not t.preposition), None
    )
    places = [
        t for t in words if t.preposition in ("из", "из-за", "из-под", "с") and t.word.pos == "NOUN"
    ]
    kept = next(
        (
            t
            for t in places
            if "gent" in t.word.cases and t.has("@holster", "@body", "@outside", "@ground", "петля")
        ),
        None,
    )
    is_aimed = any(t.preposition in ("в", "по", "под") for t in words)
    if (
        thing is None
        or kept is None
        or is_aimed
        or (not thing.in_case("accs") and not thing.in_case("nomn"))
    ):
        return None
    return Candidate(thing, Frame("draw"), [kept], learned=True)


def _use_of_a_thing(post: Post) -> Candidate | None:
    """«Трублю в рог»: a short post that does anything with a one-use thing uses it."""
    for thing in (token for token in post.tokens if token.has("@expendable")):
        verb = thing.clause.verb
        is_done = verb and verb.doer in AUTHORS and not verb.mood and verb.voice is Voice.NARRATION
        if verb and is_done and not verb.has("@idle", "@pull", "быть", "иметь", "беречь"):
            return Candidate(verb, Frame("item"), [thing], learned=True)
    return None


def _stand(words: list[Token]) -> Candidate | None:
    is_rising = [token.norm for token in words[-2:]] == ["на", "ноги"] and len(words) <= 3
    return Candidate(words[-1], Frame("stand"), words[-2:-1], learned=True) if is_rising else None
