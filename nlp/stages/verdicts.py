"""Objects to the candidates that are not the author's own deeds in this post."""

from nlp.lexicon.frame import NONE
from nlp.post import AUTHORS, Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.subjects import owner_of
from nlp.words.inflection import WORDS, lemmas
from nlp.words.spelling import plain

MOVES = ("jump", "run", "fall", "step", "crouch")


def judge_candidates(post: Post) -> None:
    claimed = {t for c in post.candidates if c.head.verb for t in c.arguments if c.kind != NONE}
    for candidate in post.candidates:
        if not candidate.said and candidate.objection is None:
            candidate.objection = _objection(post, candidate, claimed)
    _drop_retold_opening(post)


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
    return Objection.INVOLUNTARY if _is_involuntary(candidate) else None


def _noun_tells_a_deed(post: Post, candidate: Candidate) -> bool:
    noun, clause = candidate.head, candidate.head.clause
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
    if any(verb.has("@do") for verb in verbs):
        return not _is_attribute(post, noun) and (candidate.kind != "cast" or noun.has("@spell"))
    if candidate.fixed and not any(verb.has("@perceive") for verb in verbs):
        return noun.word.pos != "NOUN" or not noun.in_case("nomn") or not noun.word.known
    return candidate.kind in MOVES and noun.word.cases == {"ablt"}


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
        if owner_of(post, head) is Who.OTHER and head.clause.verb is None and not head.has("@blow"):
            return False
        if head.clause.verb is None and _follows_anothers(post, head):
            return False
        return head.doer is not Who.OTHER
    if head.doer is Who.OWN_THING:
        subject = head.subject
        return subject is not None and (
            subject in candidate.arguments or owner_of(post, subject) in AUTHORS
        )
    return head.doer in AUTHORS


def _follows_anothers(post: Post, noun: Token) -> bool:
    return owner_of(post, noun) is Who.OTHER and not any(t.preposition for t in noun.clause.tokens)


def _is_involuntary(candidate: Candidate) -> bool:
    """«от толчка падаю», «поскользнувшись, падаю»."""
    if candidate.kind not in ("fall", "crouch", "step"):
        return False
    clause = candidate.head.clause
    pushed = any(t.preposition == "от" and t.has("@force") for t in clause.tokens)
    near = [clause, *clause.earlier(2)]
    return (pushed and candidate.kind != "step") or (
        candidate.kind != "step" and any(c.has("@mishap") for c in near)
    )


def _drop_retold_opening(post: Post) -> None:
    """A post may open by retelling the last one, under an epithet that could be anyone's."""
    if not post.scene.previous:
        return
    told = {lemma for word in WORDS.findall(post.scene.previous) for lemma in lemmas(plain(word))}
    for candidate in post.taken():
        head = candidate.head
        guessed = head.doer is Who.PROBABLY_AUTHOR and head.subject is not None
        if not guessed or head.sentence > 1 or head.verb is None or head.verb.lemma not in told:
            return
        candidate.objection, candidate.fixed = Objection.OTHER, True
