"""Decides whether a noun such as «удар» or «Щит» tells a deed, or only mentions one."""

from nlp.post import AUTHORS, Candidate, Post, Token

MOVES = ("jump", "run", "fall", "step", "crouch")
IN_MOTION = ("прыжок", "перекат", "кувырок", "разбег")
SETTING_ABOUT = ("приступить", "приступать", "перейти", "переходить")


def noun_tells_a_deed(post: Post, candidate: Candidate) -> bool:
    noun = candidate.head
    if "weak" in candidate.frame.marks:
        return True
    if noun.preposition:
        return _is_under_way(noun)
    forms = ("finite", "gerund", "infinitive", "passive")
    if verbs := [token for token in noun.clause.tokens if token.is_form(*forms)]:
        return _is_done_by(verbs, post, candidate)
    return _stands_alone(candidate) or _continues_a_list(candidate)


def _is_under_way(noun: Token) -> bool:
    """«в прыжке», «приступаю к перезарядке»."""
    in_motion = noun.preposition in ("в", "с") and noun.has(*IN_MOTION)
    return in_motion or (noun.preposition in ("к", "в", "на") and noun.clause.has(*SETTING_ABOUT))


def _is_done_by(verbs: list[Token], post: Post, candidate: Candidate) -> bool:
    """«наношу удар», «ухожу перекатом»."""
    noun = candidate.head
    if _is_spell_in_use(noun, verbs) or _is_distance_covered(noun, verbs):
        return True
    if any(verb.has("@do") for verb in verbs):
        return not _is_attribute(post, noun) and (candidate.kind != "cast" or noun.has("@spell"))
    if candidate.fixed and not any(verb.has("@perceive") for verb in verbs):
        return noun.word.pos != "NOUN" or not noun.in_case("nomn") or not noun.word.known
    return candidate.kind in MOVES and noun.word.cases == {"ablt"}


def _is_spell_in_use(noun: Token, verbs: list[Token]) -> bool:
    """Whatever the author does to or with a named spell is most often casting it."""
    is_used = noun.in_case("accs") or noun.in_case("ablt")
    is_idle = any(verb.has("@perceive", "@think", "@counter") for verb in verbs)
    return noun.has("@spell") and is_used and noun.doer in AUTHORS and not is_idle


def _is_distance_covered(noun: Token, verbs: list[Token]) -> bool:
    """«процокала четыре шага»: the verb may be any."""
    is_counted = noun.clause.has("@number") and noun.norm in ("шага", "шагов")
    return is_counted and noun.doer in AUTHORS and not any(verb.has("@perceive") for verb in verbs)


def _is_attribute(post: Post, noun: Token) -> bool:
    """«делаю вид удара» is about something else; «серию ударов» is about blows."""
    owners = (token for token in post.before(noun, 1) if token.word.pos == "NOUN")
    return noun.word.cases == {"gent"} and any(not t.has("@number", "попытка") for t in owners)


def _stands_alone(candidate: Candidate) -> bool:
    """«Прыжок вперёд, удар ногой.»"""
    noun, clause = candidate.head, candidate.head.clause
    is_remark = any(token.word.pos in ("ADJS", "PRED", "COMP") for token in clause.tokens)
    if is_remark or clause.has("это", "@like") or not _leads_its_clause(noun):
        return False
    is_everyday_word = candidate.kind == "cast" and not noun.has("@spell")
    if is_everyday_word and (clause.before or len(clause.tokens) > 3):
        return False
    previous = clause.before.verb if clause.before else None
    return previous is None or not previous.has("@perceive")


def _leads_its_clause(noun: Token) -> bool:
    before = [token for token in noun.clause.tokens if token.index < noun.index]
    if any(token.word.pos == "NOUN" and not token.has("@number", "@lead_in") for token in before):
        return False
    is_counted = any(token.has("@number") or token.norm.isdecimal() for token in before)
    return is_counted or noun.in_case("nomn") or noun.word.pos != "NOUN"


def _continues_a_list(candidate: Candidate) -> bool:
    """«Делаю шаг и подсечку», «кастую Щит и Ускорение»."""
    verb = next((each.verb for each in candidate.head.clause.earlier(3) if each.verb), None)
    takers = ("@do", "@cast") if candidate.kind == "cast" else ("@do",)
    return verb is not None and verb.has(*takers) and not candidate.head.in_case("gent")
