"""Spots the posts that the rules read in full, where the tagger could only add mistakes."""

from nlp.post import Candidate, Clause, Objection, Post, Voice, Who

LONGEST_CLAUSE = 9  # words


def is_plain(post: Post) -> bool:
    """Short clauses that name their doer, each one accounted for: «Достаю нож и бью.»"""
    has_thoughts = any(token.voice is Voice.THOUGHT for token in post.tokens)
    return not has_thoughts and not _unexplained(post)


def plain_deeds(post: Post) -> list[Candidate]:
    """The deeds of each sentence that is plain and in the present, however ornate the others."""
    unexplained = {clause.tokens[0].sentence for clause in _unexplained(post)}
    return [
        each
        for each in post.taken()
        if each.head.sentence not in unexplained and _is_first_person_present(each.head.clause)
    ]


def _unexplained(post: Post) -> list[Clause]:
    explained = {each.head.clause for each in post.candidates if _is_clear(each)}
    explained |= {token.clause for each in post.candidates for token in each.said}
    explained |= {tokens[0].clause for _, tokens in post.cues}
    return [
        clause
        for clause in post.clauses
        if clause.tokens[0].voice is Voice.NARRATION
        and (len(clause.tokens) > LONGEST_CLAUSE or not (clause in explained or _is_idle(clause)))
    ]


def _is_first_person_present(clause: Clause) -> bool:
    verb = clause.verb.verb if clause.verb else None
    return verb is not None and verb.person == 1 and verb.tense == "pres"


def _is_clear(candidate: Candidate) -> bool:
    head = candidate.head
    if head.doer is not Who.AUTHOR:
        return False
    if candidate.objection is Objection.REPEAT:
        return candidate.kind in ("speak", "dodge")
    return candidate.objection in (None, Objection.NEGATION)


def _is_idle(clause: Clause) -> bool:
    """«смотрю на неё», or «ей в голову» after a comma."""
    if clause.verb:
        return clause.verb.has("@idle") and clause.verb.doer is Who.AUTHOR
    is_detail = clause.before is not None and clause.has("@zone", "@number", "слой")
    return is_detail and not clause.has("@natural", "@weapon", "@again", "@then", "@joint")
