"""Deeds too tersely told for the tagger: «Нож из рукава.», «Снова на ноги.», «Трублю в рог.»"""

from collections.abc import Iterator

from nlp.arbiter import thresholds
from nlp.lexicon.frame import Frame
from nlp.post import AUTHORS, Candidate, Clause, Post, Token, Voice

TERSE = "terse"  # the name of this override
LONGEST = 7  # words
SHORT = 200  # characters
OUT_OF = ("из", "из-за", "из-под", "с")
KEEPING_PLACES = ("@holster", "@body", "@outside", "@ground", "петля")


def add_terse_deeds(post: Post) -> None:
    """Each is counted with doubt."""
    known = {candidate.head: candidate for candidate in post.candidates}
    for deed in _terse_deeds(post):
        deed.belief, deed.override = thresholds.TERSE, TERSE
        known[deed.head] = deed
        post.confidence *= thresholds.TERSE
    post.set_candidates(known.values())


def _terse_deeds(post: Post) -> Iterator[Candidate]:
    """Not where the sentence, or one beside it, has such a deed already."""
    taken = post.taken()
    told = {(each.kind, each.head.sentence + near) for each in taken for near in (-1, 0, 1)}
    clauses = {each.head.clause for each in taken}
    for words in _openings(post):
        deed = _draw(words) or _stand(words)
        if deed and deed.head.clause not in clauses and (deed.kind, deed.head.sentence) not in told:
            yield deed
    if not taken and len(post.text) <= SHORT and (use := _use_of_a_thing(post)):
        yield use


def _openings(post: Post) -> Iterator[list[Token]]:
    """A sentence's words up to its first comma, if none is a verb."""
    firsts = (clause for clause in post.clauses if clause.before is None)
    for clause in (each for each in firsts if each.tokens[0].voice is Voice.NARRATION):
        last = clause.after if clause.after and clause.after.opener == "—" else clause
        tokens = dict.fromkeys(clause.tokens + last.tokens)
        words = [token for token in tokens if not token.has("@joint", "@then", "снова")]
        is_verbless = not any(token.verb for token in words) and not _has_a_verb_after(last)
        if is_verbless and 0 < len(words) <= LONGEST:
            yield words


def _has_a_verb_after(clause: Clause) -> bool:
    """«Нож из рукава, старый, сломался» has only begun."""
    later = (each for each in clause.later(3) if not each.has("@subordinate", "чтобы"))
    return any(each.verb and each.verb.subject in clause.tokens for each in later)


def _draw(words: list[Token]) -> Candidate | None:
    things = (t for t in words[:3] if t.has("@weapon", "@shield", "@gear"))
    thing = next((t for t in things if t.in_case("accs") or t.in_case("nomn")), None)
    places = (t for t in words if t.preposition in OUT_OF and "gent" in t.word.cases)
    place = next((t for t in places if t.has(*KEEPING_PLACES)), None)
    if thing is None or place is None or any(t.preposition in ("в", "по", "под") for t in words):
        return None
    return Candidate(thing, Frame("draw"), [place], learned=True)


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
