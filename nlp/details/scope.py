"""The words that may describe an action."""

from nlp.post import AUTHORS, Candidate, Clause, Post, Token, Voice, Who


def scope_of(post: Post, candidate: Candidate, heads: set[Token]) -> list[Token]:
    """Its own clause first, then the clauses around it that tell no other deed."""
    tokens = _own_words(candidate)
    for retelling in candidate.retellings:
        tokens += retelling.head.clause.tokens
    clause = candidate.head.clause
    for later in clause.later(5):
        if _tells_a_deed(later, heads) or later.has("@then"):
            break
        if _describes(later):
            tokens += later.tokens
    for earlier in clause.earlier(2):
        if _tells_a_deed(earlier, heads):
            break
        if _is_aiming(earlier) or (earlier.verb is None and clause.opener != ""):
            tokens += earlier.tokens
    return tokens + _afterthought(post, clause, heads)


def _own_words(candidate: Candidate) -> list[Token]:
    head, tokens = candidate.head, candidate.head.clause.tokens
    return sorted(
        tokens, key=lambda token: (token.index < head.index, abs(token.index - head.index))
    )


def _tells_a_deed(clause: Clause, heads: set[Token]) -> bool:
    return not heads.isdisjoint(clause.tokens)


def _describes(clause: Clause) -> bool:
    verb = clause.verb
    if clause.tokens[0].has("@like", "@as_if"):
        return False
    if verb is None or _is_aiming(clause):
        return True
    is_at_author = clause.has("я") and all(token.norm != "я" for token in clause.tokens)
    return not is_at_author and (
        verb.doer is Who.OWN_THING or (verb.has("@try") and verb.doer in AUTHORS)
    )


def _is_aiming(clause: Clause) -> bool:
    """«целясь в шею» describes the author's blow; «пуля попала мне в плечо» does not."""
    aim = next((token for token in clause.tokens if token.has("@aim")), None)
    is_at_author = any(token.has("я", "мой") and token.norm != "я" for token in clause.tokens)
    if aim is None or is_at_author:
        return False
    return aim.doer in AUTHORS or (aim.doer is Who.OWN_THING and clause.after is None)


def _afterthought(post: Post, clause: Clause, heads: set[Token]) -> list[Token]:
    """«Стреляю. Дважды. В грудь.» and «Удар направлен в шею.»"""
    if any(_tells_a_deed(later, heads) for later in clause.later()):
        return []
    last = [clause, *clause.later()][-1].tokens[-1]
    found: list[Token] = []
    for token in post.after(last, 14):
        if token.voice is not Voice.NARRATION or token.sentence > last.sentence + 2:
            break
        if token.is_word:
            if _tells_a_deed(token.clause, heads) or not _describes(token.clause):
                break
            found.append(token)
    return found
