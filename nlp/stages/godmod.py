"""Finds the words that decide for an opponent."""

from nlp.post import Clause, Objection, Post, Token, Voice, Who
from nlp.words.inflection import WORDS, lemmas
from nlp.words.spelling import plain

HARMLESS = ("call", "block", "dodge")  # what follows these is still the opponent's own move


def find_godmod(post: Post) -> None:
    """Whatever is told before the author's first deed is a retelling."""
    deeds = [c.head.index for c in post.taken() if c.kind not in HARMLESS]
    if not deeds:
        return
    told = {lemma for word in WORDS.findall(post.scene.previous) for lemma in lemmas(plain(word))}
    for clause in post.clauses:
        verb = clause.verb
        if verb and verb.index >= deeds[0] and verb.voice is Voice.NARRATION:
            is_retold = verb.verb is not None and verb.verb.lemma in told
            if not is_retold and _decides(clause, verb):
                post.godmod.append(clause)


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
