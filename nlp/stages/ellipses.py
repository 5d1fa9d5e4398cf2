"""Finds the deed that a clause repeats without its verb: «Бью ногой, потом кулаком»."""

from nlp.lexicon.frame import Frame
from nlp.post import Candidate, Clause, Objection, Post, Token

REPEATABLE = ("strike", "shoot", "throw", "cast", "bite")
LONGEST = 7  # words


def find_ellipses(post: Post) -> None:
    candidates = {candidate.head: candidate for candidate in post.candidates}
    told = {candidate.head.clause for candidate in post.taken()}
    for deed in (each for each in post.taken() if each.kind in REPEATABLE):
        for clause in deed.head.clause.later(4):
            if clause.verb or clause in told:
                break
            if head := _repeating_word(clause, deed):
                candidates[head] = Candidate(head, Frame(deed.kind), echoes=deed)
    post.set_candidates(candidates.values())


def _repeating_word(clause: Clause, deed: Candidate) -> Token | None:
    if len(clause.tokens) > LONGEST or any(
        t.verb or t.mood is Objection.NEGATION for t in clause.tokens
    ):
        return None
    if clause.has("еще") and (counted := _first(clause, "раз", "разок", "один")):
        return counted
    is_next = clause.has("@then") or (clause.before is not None and _only_joins(clause.before))
    tools = [t for t in clause.tokens if t.has("@natural", "@melee", "@hilt") and t.in_case("ablt")]
    aims = [
        t for t in clause.tokens if t.has("@zone", "@name") and t.preposition in ("в", "по", "под")
    ]
    if tools and deed.kind == "strike" and (is_next or (aims and clause.has("@joint"))):
        return tools[0]
    return aims[0] if aims and is_next else None


def _first(clause: Clause, *keys: str) -> Token | None:
    return next((token for token in clause.tokens if token.has(*keys)), None)


def _only_joins(clause: Clause) -> bool:
    """«а потом — локтем»."""
    return clause.has("@then") and all(token.has("@joint", "@then") for token in clause.tokens)
