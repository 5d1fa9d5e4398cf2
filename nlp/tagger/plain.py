"""Spots the posts that the rules read in full, where the tagger could only add mistakes."""

from nlp.post import Candidate, Clause, Objection, Post, Voice, Who

LONGEST_CLAUSE = 9  # words
MOST_CLAUSES = 12


def is_plain(post: Post) -> bool:
    """Short and in the first person, with every clause accounted for: «Достаю нож и бью.»"""
    if len(post.clauses) > MOST_CLAUSES or any(t.voice is Voice.THOUGHT for t in post.tokens):
        return False
    explained = {each.head.clause for each in post.candidates if _is_clear(each)}
    explained |= {token.clause for each in post.candidates for token in each.said}
    explained |= {tokens[0].clause for _, tokens in post.cues}
    return all(
        len(clause.tokens) <= LONGEST_CLAUSE and (clause in explained or _is_idle(clause))
        for clause in post.clauses
        if clause.tokens[0].voice is Voice.NARRATION
    )


def _is_clear(candidate: Candidate) -> bool:
    head = candidate.head
    if head.doer is not Who.AUTHOR:
        return False
    if candidate.objection is Objection.REPEAT:
        return candidate.kind == "speak"
    return candidate.objection in (None, Objection.NEGATION)


def _is_idle(clause: Clause) -> bool:
    """«смотрю на неё», or «ей в голову» after a comma."""
    if clause.verb:
        return clause.verb.has("@idle") and clause.verb.doer is Who.AUTHOR
    is_detail = clause.before is not None and clause.has("@zone", "@number", "слой")
    return is_detail and not clause.has("@natural", "@weapon", "@again", "@then", "@joint")
