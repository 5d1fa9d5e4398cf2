"""Spots the sentences that the rules read in full, where the tagger's doubt is only noise."""

from nlp.post import Candidate, Clause, Objection, Post, Token, Voice, Who

PLAIN = "plain"  # the name of this override
LONGEST_CLAUSE = 9  # words
MOST_CLAUSES = 6


def is_plain(post: Post) -> bool:
    """Short clauses that name their doer, each one accounted for: «Достаю нож и бью.»"""
    has_thoughts = any(token.voice is Voice.THOUGHT for token in post.tokens)
    return not has_thoughts and not _unexplained(post)


def plain_words(post: Post) -> list[Token]:
    """A plain post, or the sentences that are plain and in the present among ornate ones."""
    if is_plain(post):
        return post.tokens
    telling = {
        each.head.sentence for each in post.taken() if _is_first_person_present(each.head.clause)
    }
    plain = telling - {clause.tokens[0].sentence for clause in _unexplained(post)}
    return [t for t in post.tokens if t.sentence in plain and t.voice is Voice.NARRATION]


def _unexplained(post: Post) -> list[Clause]:
    is_alone = _names_no_doer(post)
    explained = {each.head.clause for each in post.candidates if _is_clear(each, is_alone)}
    explained |= {token.clause for each in post.candidates for token in each.said}
    explained |= {tokens[0].clause for _, tokens in post.cues}
    return [
        clause
        for clause in post.clauses
        if clause.tokens[0].voice is Voice.NARRATION
        and (len(clause.tokens) > LONGEST_CLAUSE or not (clause in explained or _is_idle(clause)))
    ]


def _names_no_doer(post: Post) -> bool:
    """«Отбил удар и пнул его»: a short post with no subject anywhere is about its author."""
    verbs = (clause.verb for clause in post.clauses if clause.verb)
    return len(post.clauses) <= MOST_CLAUSES and not any(verb.subject for verb in verbs)


def _is_first_person_present(clause: Clause) -> bool:
    verb = clause.verb.verb if clause.verb else None
    return verb is not None and verb.person == 1 and verb.tense == "pres"


def _is_clear(candidate: Candidate, is_alone: bool) -> bool:
    head = candidate.head
    is_told = is_alone and head.doer is Who.PROBABLY_AUTHOR and head.clause.verb is not None
    if head.doer is not Who.AUTHOR and not is_told:
        return False
    if candidate.objection is Objection.REPEAT:
        return candidate.kind in ("speak", "dodge", "reload", "twilight")
    return candidate.objection in (None, Objection.NEGATION)


def _is_idle(clause: Clause) -> bool:
    """«смотрю на неё», or «ей в голову» after a comma."""
    if clause.verb:
        return clause.verb.has("@idle") and clause.verb.doer is Who.AUTHOR
    is_detail = clause.before is not None and clause.has("@zone", "@number", "слой")
    repeats = clause.has("@again") and not clause.has("слой")
    return is_detail and not repeats and not clause.has("@natural", "@weapon", "@then", "@joint")
