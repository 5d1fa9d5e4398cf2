"""The hurts that the author admits."""

from models.reading import Wound
from nlp.details.actions import span_of
from nlp.details.aim import zone_named
from nlp.post import AUTHORS, Clause, Post, Token, Voice, Who
from nlp.stages.subjects import owner_of

_PEOPLE = ("@person", "@pronoun", "@name")
_DEFENCES = ("block", "dodge")
_EVASIONS = ("jump", "crouch", "fall", "step")


def wounds_of(post: Post) -> tuple[Wound, ...]:
    deeds = {candidate.head.clause for candidate in post.taken()}
    attacks = [
        c.head.index
        for c in post.taken()
        if c.kind in ("strike", "shoot", "burst", "throw", "bite", "cast")
    ]
    wounds = []
    for clause in post.clauses:
        verb = clause.verb
        if verb and verb.voice is Voice.NARRATION and not verb.mood and clause not in deeds:
            part = next((token for token in clause.tokens if zone_named(token)), None)
            before_own_attack = not attacks or verb.index < attacks[0]
            if _takes_a_hit(clause, verb) or (
                part
                and _is_hurt(post, verb, part, before_own_attack)
                and not _is_warded_off(post, verb)
            ):
                span = span_of(post, clause.tokens).model_dump()
                wounds.append(Wound(**span, zone=zone_named(part) if part else None))
    return tuple(wounds)


def _is_warded_off(post: Post, verb: Token) -> bool:
    """«Он бьёт меня в живот, но я блокирую» retells an attack, and admits nothing."""
    if verb.doer is not Who.OTHER or (verb.subject and not verb.subject.has(*_PEOPLE)):
        return False
    replies = (c for c in post.taken() if 0 <= c.head.sentence - verb.sentence <= 1)
    return any(
        each.kind in _DEFENCES or (each.kind in _EVASIONS and each.head.clause.has("но", "однако"))
        for each in replies
        if each.head.index > verb.index
    )


def _takes_a_hit(clause: Clause, verb: Token) -> bool:
    """«получаю удар в грудь», «пропускаю выпад»."""
    takes = verb.has("@take_hit") and not any(t.preposition == "на" for t in clause.tokens)
    misses = clause.has("мимо", "над")
    is_hit = clause.has(
        "@blow", "@shot", "@zone", "рана", "ранение", "урон", "@spell"
    ) or verb.is_form("passive")
    return takes and is_hit and not misses and verb.doer in AUTHORS


def _is_hurt(post: Post, verb: Token, part: Token, before_own_attack: bool) -> bool:
    """«пуля обожгла мне бок»."""
    if (
        not verb.has("@wound", "@maim", "@impact")
        or verb.doer in AUTHORS
        or part.preposition in ("мимо", "над", "у", "от")
    ):
        return False
    if verb.subject and verb.subject.has("@feeling"):
        return False
    owner = owner_of(post, part)
    if owner is not Who.NOBODY:
        return owner in AUTHORS
    victims = [
        t.who
        for t in verb.clause.tokens
        if t.who is not Who.NOBODY and t is not verb.subject and t.norm not in ("его", "ее")
    ]
    return victims[0] in AUTHORS if victims else before_own_attack
