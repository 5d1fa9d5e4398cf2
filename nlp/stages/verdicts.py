"""Objects to the candidates that are not the author's own deeds in this post."""

from nlp.lexicon.frame import NONE
from nlp.post import AUTHORS, Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.moods import MANAGING, governor_of
from nlp.stages.nouns import noun_tells_a_deed
from nlp.stages.subjects import owner_of
from nlp.stages.wounds import flies_past, takes_a_hit


def judge_candidates(post: Post) -> None:
    verbs = [each for each in post.candidates if each.head.verb and "weak" not in each.frame.marks]
    claimed = {part for each in verbs for token in each.arguments for part in _whole_name(token)}
    for candidate in post.candidates:
        if not candidate.said and candidate.objection is None:
            candidate.objection = _objection(post, candidate, claimed)


def _whole_name(token: Token) -> list[Token]:
    return token.mention.tokens if token.mention else [token]


def _objection(post: Post, candidate: Candidate, claimed: set[Token]) -> Objection | None:
    head = candidate.head
    if candidate.kind == NONE:
        return Objection.FIGURE
    if head.voice is not Voice.NARRATION:
        return Objection.NOT_NARRATION
    if head.verb is None and (head in claimed or not noun_tells_a_deed(post, candidate)):
        return Objection.MENTION
    if head.is_form("participle", "passive"):
        return Objection.MENTION
    if _lands_on_author(candidate) or flies_past(head.clause) or not _is_authors(post, candidate):
        return Objection.OTHER
    if head.clause.has("пуля") and head.verb and takes_a_hit(head.clause, head):
        return Objection.INVOLUNTARY
    if head.mood:
        return head.mood
    if "weak" in candidate.frame.marks or _is_hearsay(candidate):
        return Objection.UNLIKELY
    return Objection.INVOLUNTARY if _is_involuntary(candidate) else None


def is_planned(candidate: Candidate) -> bool:
    """Some communities word every attack so: «собираюсь ударить»."""
    if candidate.objection is not Objection.INTENTION or not candidate.head.is_form("infinitive"):
        return False
    governor = governor_of(candidate.head)
    return governor is not None and governor.has("@plan") and governor.mood is None


def is_denied(post: Post, candidate: Candidate) -> bool:
    """«не стреляю», «не успеваю отскочить»."""
    head = candidate.head
    verb = governor_of(head) if head.is_form("infinitive") else None
    if verb and verb.has(*MANAGING) and verb.clause is head.clause:
        head = verb
    has_particle = any(token.norm == "не" for token in post.before(head, 1))
    return has_particle and candidate.head.mood is Objection.NEGATION


def _lands_on_author(candidate: Candidate) -> bool:
    """In «кулак врезается мне в живот» the fist is somebody else's."""
    head = candidate.head
    verb = head.clause.verb
    if candidate.kind != "strike" or not verb or not verb.subject or verb.subject.has("@person"):
        return False
    is_victim = any(t.norm in ("мне", "меня") and not t.preposition for t in head.clause.tokens)
    return is_victim and verb.subject.has("@natural", "@weapon")


def _is_hearsay(candidate: Candidate) -> bool:
    """«говорил» and «звал» tell of another time, where «сказал» tells of this one."""
    verb = candidate.head.verb
    is_habitual = verb is not None and verb.tense == "past" and not verb.perfective
    return candidate.kind == "speak" and is_habitual


def _is_authors(post: Post, candidate: Candidate) -> bool:
    head = candidate.head
    if head.verb is None:
        is_anothers = head.clause.verb is None and owner_of(post, head) is Who.OTHER
        return head.doer is not Who.OTHER and not is_anothers
    if head.doer is Who.OWN_THING and head.subject:
        # «летит склянка с кислотой» names the sheet's thing by its vessel
        is_used = any(t is head.subject or t.has("@expendable") for t in candidate.arguments)
        return is_used or owner_of(post, head.subject) in AUTHORS
    return head.doer in AUTHORS


def _is_involuntary(candidate: Candidate) -> bool:
    """«от толчка падаю», «поскользнувшись, падаю»."""
    if candidate.kind not in ("fall", "crouch") or not candidate.head.has("@suffer"):
        return False
    clause = candidate.head.clause
    pushed = any(t.preposition == "от" and t.has("@force") for t in clause.tokens)
    near = [clause, *clause.earlier(2)]
    return pushed or any(each.has("@mishap") for each in near)
