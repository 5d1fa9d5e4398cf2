"""Objects to the candidates that are not the author's own deeds in this post."""

from nlp.lexicon.frame import NONE
from nlp.post import AUTHORS, Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.moods import governor_of
from nlp.stages.retellings import drop_retold_opening
from nlp.stages.subjects import owner_of

MOVES = ("jump", "run", "fall", "step", "crouch")


def judge_candidates(post: Post) -> None:
    verbs = [each for each in post.candidates if each.head.verb and "weak" not in each.frame.marks]
    claimed = {part for each in verbs for token in each.arguments for part in _whole_name(token)}
    for candidate in post.candidates:
        if not candidate.said and candidate.objection is None:
            candidate.objection = _objection(post, candidate, claimed)
    drop_retold_opening(post)


def _whole_name(token: Token) -> list[Token]:
    return token.mention.tokens if token.mention else [token]


def _objection(post: Post, candidate: Candidate, claimed: set[Token]) -> Objection | None:
    head = candidate.head
    if candidate.kind == NONE:
        return Objection.FIGURE
    if head.voice is not Voice.NARRATION:
        return Objection.NOT_NARRATION
    if head.verb is None and (head in claimed or not _noun_tells_a_deed(post, candidate)):
        return Objection.MENTION
    if head.is_form("participle", "passive"):
        return Objection.MENTION
    if not _is_authors(post, candidate):
        return Objection.OTHER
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


def _is_hearsay(candidate: Candidate) -> bool:
    """«говорил» and «звал» tell of another time, where «сказал» tells of this one."""
    verb = candidate.head.verb
    return (
        candidate.kind == "speak"
        and verb is not None
        and verb.tense == "past"
        and not verb.perfective
    )


def _noun_tells_a_deed(post: Post, candidate: Candidate) -> bool:
    noun, clause = candidate.head, candidate.head.clause
    if "weak" in candidate.frame.marks:
        return True
    if noun.preposition:
        in_motion = noun.preposition in ("в", "с") and noun.has(
            "прыжок", "перекат", "кувырок", "разбег"
        )
        return in_motion or (
            noun.preposition in ("к", "в", "на")
            and clause.has("приступить", "приступать", "перейти", "переходить")
        )
    verbs = [
        token
        for token in clause.tokens
        if token.is_form("finite", "gerund", "infinitive", "passive")
    ]
    if not verbs:
        return _stands_alone(candidate) or _continues_a_list(candidate)
    if _is_spell_in_use(candidate, verbs) or _is_distance_covered(noun, verbs):
        return True
    if any(verb.has("@do") for verb in verbs):
        return not _is_attribute(post, noun) and (candidate.kind != "cast" or noun.has("@spell"))
    if candidate.fixed and not any(verb.has("@perceive") for verb in verbs):
        return noun.word.pos != "NOUN" or not noun.in_case("nomn") or not noun.word.known
    return candidate.kind in MOVES and noun.word.cases == {"ablt"}


def _is_spell_in_use(candidate: Candidate, verbs: list[Token]) -> bool:
    """Whatever the author does to or with a named spell is most often casting it."""
    noun = candidate.head
    is_used = noun.in_case("accs") or noun.in_case("ablt")
    is_idle = any(verb.has("@perceive", "@think", "@counter") for verb in verbs)
    return noun.has("@spell") and is_used and noun.doer in AUTHORS and not is_idle


def _is_distance_covered(noun: Token, verbs: list[Token]) -> bool:
    """«процокала четыре шага»: the verb may be any."""
    is_counted = noun.clause.has("@number") and noun.norm in ("шага", "шагов")
    return is_counted and noun.doer in AUTHORS and not any(verb.has("@perceive") for verb in verbs)


def _is_attribute(post: Post, noun: Token) -> bool:
    """«делаю вид удара» is about something else; «серию ударов» is about blows."""
    before = post.before(noun, 1)
    is_genitive = noun.word.cases == {"gent"}
    return is_genitive and any(
        t.word.pos == "NOUN" and not t.has("@number", "попытка") for t in before
    )


def _stands_alone(candidate: Candidate) -> bool:
    """«Прыжок вперёд, удар ногой.»"""
    noun, clause = candidate.head, candidate.head.clause
    if any(t.word.pos in ("ADJS", "PRED", "COMP") or t.has("это", "@like") for t in clause.tokens):
        return False
    before = [token for token in clause.tokens if token.index < noun.index]
    if any(token.word.pos == "NOUN" and not token.has("@number", "@lead_in") for token in before):
        return False
    counted = any(token.has("@number") or token.norm.isdecimal() for token in before)
    if not (counted or noun.in_case("nomn") or noun.word.pos != "NOUN"):
        return False
    if (
        candidate.kind == "cast"
        and not noun.has("@spell")
        and (clause.before or len(clause.tokens) > 3)
    ):
        return False
    previous = clause.before.verb if clause.before else None
    return previous is None or not previous.has("@perceive")


def _continues_a_list(candidate: Candidate) -> bool:
    """«Делаю шаг и подсечку», «кастую Щит и Ускорение»."""
    clause = candidate.head.clause
    verb = next((each.verb for each in clause.earlier(3) if each.verb), None)
    listed = verb is not None and (
        verb.has("@do") or (candidate.kind == "cast" and verb.has("@cast"))
    )
    return listed and not candidate.head.in_case("gent")


def _is_authors(post: Post, candidate: Candidate) -> bool:
    head = candidate.head
    if head.verb is None:
        is_anothers = head.clause.verb is None and owner_of(post, head) is Who.OTHER
        return head.doer is not Who.OTHER and not is_anothers
    if head.doer is Who.OWN_THING and head.subject:
        return head.subject in candidate.arguments or owner_of(post, head.subject) in AUTHORS
    return head.doer in AUTHORS


def _is_involuntary(candidate: Candidate) -> bool:
    """«от толчка падаю», «поскользнувшись, падаю»."""
    if candidate.kind not in ("fall", "crouch") or not candidate.head.has("@suffer"):
        return False
    clause = candidate.head.clause
    pushed = any(t.preposition == "от" and t.has("@force") for t in clause.tokens)
    near = [clause, *clause.earlier(2)]
    return pushed or any(each.has("@mishap") for each in near)
