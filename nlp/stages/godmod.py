"""Finds the words that decide for an opponent."""

from nlp.post import Clause, Objection, Post, Token, Voice, Who
from nlp.stages.retellings import is_retold

HARMLESS = ("call", "block", "dodge")  # what follows these is still the opponent's own move


def find_godmod(post: Post) -> None:
    has_acted = any(candidate.kind not in HARMLESS for candidate in post.taken())
    verbs = [verb for verb in fresh_verbs(post) if has_acted and verb is verb.clause.verb]
    post.godmod = [verb.clause for verb in verbs if _decides(verb.clause, verb)]


def fresh_verbs(post: Post) -> list[Token]:
    """Verbs that retell nothing: those after the author's first deed, and not in the last post."""
    first = next((each.head.index for each in post.taken() if each.kind not in HARMLESS), 0)
    return [
        token
        for token in post.tokens[first:]
        if token.verb and token.voice is Voice.NARRATION and not is_retold(post, token)
    ]


def _decides(clause: Clause, verb: Token) -> bool:
    if clause.has("@subordinate", "@maybe") or any(
        c.has("@maybe", "@intend") for c in clause.earlier(3)
    ):
        return False
    if verb.mood is Objection.NEGATION:
        return verb.doer is Who.OTHER and verb.has("успеть", "успевать", "смочь")
    if verb.mood:
        return False
    if verb.doer is Who.OTHER:
        return verb.has("@suffer") and not clause.has("я")
    hurts_another = any(token.who is Who.OTHER for token in clause.tokens)
    return verb.has("@maim") and hurts_another and not clause.has("я", "мой")
