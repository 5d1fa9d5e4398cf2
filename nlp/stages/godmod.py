"""Finds the words that decide for an opponent."""

from models.action import ATTACKS
from nlp.post import Clause, Objection, Post, Token, Voice, Who
from nlp.stages.moods import MANAGING
from nlp.stages.verdicts import is_denied

DEFENCES = ("block", "dodge", "jump", "crouch", "step", "fall")
HARMLESS = ("call", "block", "dodge")  # what follows these is still the opponent's own move


def find_godmod(post: Post) -> None:
    first = next((each.head.index for each in post.taken() if each.kind not in HARMLESS), None)
    verbs = (verb for verb in narrated_verbs(post) if first is not None and verb.index >= first)
    post.godmod = [v.clause for v in verbs if v is v.clause.verb and _decides(v.clause, v)]
    post.godmod += [clause for clause in denied_defences(post) if clause not in post.godmod]


def narrated_verbs(post: Post) -> list[Token]:
    return [token for token in post.tokens if token.verb and token.voice is Voice.NARRATION]


def denied_defences(post: Post) -> list[Clause]:
    """«Антон не успевает отскочить, и я бью»: the blow is new, so its outcome is no retelling."""
    attacking = {each.head.sentence for each in post.taken() if each.kind in ATTACKS}
    return [
        each.head.clause
        for each in post.candidates
        if each.kind in DEFENCES
        and each.head.doer is Who.OTHER
        and each.head.sentence in attacking
        and each.head.clause.has(*MANAGING)
        and is_denied(post, each)
    ]


def _decides(clause: Clause, verb: Token) -> bool:
    if clause.has("@subordinate", "@maybe") or any(
        c.has("@maybe", "@intend") for c in clause.earlier(3)
    ):
        return False
    if verb.mood is Objection.NEGATION:
        return verb.doer is Who.OTHER and verb.has(*MANAGING)
    if verb.mood:
        return False
    if verb.doer is Who.OTHER:
        return verb.has("@suffer") and not clause.has("я")
    hurts_another = any(token.who is Who.OTHER for token in clause.tokens)
    return verb.has("@maim") and hurts_another and not clause.has("я", "мой")
