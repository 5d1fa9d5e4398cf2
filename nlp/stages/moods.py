"""Marks the verbs that tell no fact: denied, planned, supposed or remembered."""

from itertools import pairwise

from nlp.post import Clause, Objection, Post, Token

# Denying these affirms the deed: «не преминул выстрелить».
FAILING = ("преминуть", "замедлить", "забыть", "забывать", "переставать", "прекращать")
MANAGING = ("успеть", "успевать", "смочь", "мочь", "суметь", "удаться", "удаваться")


def mark_moods(post: Post) -> None:
    questions = {token.sentence for token in post.tokens if token.norm == "?"}
    for clause in post.clauses:
        shared = _clause_mood(clause, clause.tokens[0].sentence in questions)
        for token in clause.tokens:
            own = _own_mood(post, token)
            token.mood = own if own is Objection.NEGATION else shared or own
        if clause.verb:
            for token in clause.tokens:
                if not token.verb:
                    token.mood = _governor_mood(token)


def governor_of(infinitive: Token) -> Token | None:
    """The word that an infinitive depends on: «пытаюсь» in «пытаюсь встать и ударить»."""
    clause = infinitive.clause
    own = [token for token in clause.tokens if token is not infinitive and _can_govern(token)]
    if own:
        before = [token for token in own if token.index < infinitive.index]
        return before[-1] if before else own[0]
    for earlier in clause.earlier(4):
        governors = [token for token in earlier.tokens if _can_govern(token)]
        if governors and not _is_inserted(earlier):
            return governors[-1]
    return None


def _is_inserted(clause: Clause) -> bool:
    """«пытаюсь встать, опираясь на меч, и ударить»."""
    is_gerund = clause.verb is not None and clause.verb.is_form("gerund")
    return is_gerund and not clause.has("@try", "@intend")


def _can_govern(token: Token) -> bool:
    return token.is_form("finite", "gerund") or token.has("@try", "@intend", "чтобы")


def _clause_mood(clause: Clause, is_question: bool) -> Objection | None:
    if is_question or clause.has("бы", "б") or _is_conditional(clause):
        return Objection.CONDITION
    if clause.has("@past") or _is_recalled(clause):
        return Objection.MEMORY
    if clause.tokens[0].has("@as_if") and clause.verb:
        return Objection.CONDITION
    return None


def _is_conditional(clause: Clause) -> bool:
    """A condition covers the rest of its sentence, up to «а пока» or «но»."""
    for each in (clause, *clause.earlier()):
        if _states_condition(each):
            return True
        if each.has("но", "сейчас", "пока", "поэтому", "однако"):
            return False
    last = clause.after
    if last is None or last.after is not None:
        return False
    return last.tokens[0].has("если") and not last.has("@hedge")


def _states_condition(clause: Clause) -> bool:
    if clause.has("если", "ежели", "коли"):
        return not clause.has("@hedge")
    in_case = any(token.norm == "случае" and token.preposition == "в" for token in clause.tokens)
    return in_case and not clause.has("любой", "всякий")


def _is_recalled(clause: Clause) -> bool:
    if clause.tokens[0].has("как") and any(c.has("@recall") for c in clause.earlier(1)):
        return True
    return is_flashback(clause)


def is_flashback(clause: Clause) -> bool:
    """«Десять лет назад она ударила и ушла», «однажды…: тогда он прыгнул», up to a «но»."""
    verb, has_then = clause.verb.verb if clause.verb else None, False
    if verb is None or verb.tense != "past":
        return False
    for each in (clause, *clause.earlier()):
        if each.has("но", "сейчас", "теперь", "сегодня", "поэтому", "потому", "однако", "нынче"):
            return False
        if (has_then and each.has("@long_ago")) or (each.before is None and _opens_the_past(each)):
            return True
        has_then = has_then or each.has("тогда")
    return False


def _opens_the_past(first: Clause) -> bool:
    """A sentence that begins with its date."""
    opening = first.tokens[:4]
    is_dated = any(a.has("год", "месяц", "век") and b.norm == "назад" for a, b in pairwise(opening))
    is_dated = is_dated or any(
        t.has("когда-то", "однажды", "вчера", "прошлый") for t in opening[:2]
    )
    return is_dated and not first.has("как", "ход", "@blow")


def _own_mood(post: Post, token: Token) -> Objection | None:
    verb = token.verb
    if verb is None:
        return Objection.NEGATION if _is_denied_noun(post, token) else None
    if _is_negated(post, token):
        return Objection.NEGATION
    if verb.form == "infinitive":
        return _infinitive_mood(post, token)
    if verb.form == "imperative" or verb.tense == "futr":
        return Objection.INTENTION
    if any(each.norm == "было" for each in post.after(token, 1)):
        return Objection.INTENTION
    return None


def _is_negated(post: Post, token: Token) -> bool:
    before = [each.norm for each in post.before(token, 3)]
    if before[:1] == ["не"] and before[1:2] in (["мог"], ["могла"], ["могу"]):
        return False
    return token.word.negated or before[:1] in (["не"], ["ни"])


def _is_denied_noun(post: Post, token: Token) -> bool:
    denied = any(each.has("ни", "никакой") for each in post.before(token, 2))
    return denied or token.preposition in ("без", "вместо")


def spends_the_turn(infinitive: Token) -> bool:
    """«Пропускаю ход, чтобы выйти из боя» is no plan: it is how a rulebook words the deed."""
    clause, before = infinitive.clause, infinitive.clause.before
    is_spent = before is not None and before.has("ход") and before.has("пропускать", "тратить")
    return is_spent and clause.has("чтобы", "чтоб") and infinitive.is_form("infinitive")


def _infinitive_mood(post: Post, token: Token) -> Objection | None:
    governor = governor_of(token)
    if governor is None:
        return Objection.INTENTION
    if spends_the_turn(token):
        return None
    if governor.has("@impersonal") and token.clause.has("как", "кроме"):
        return None  # «не остаётся ничего, кроме как отступить»
    if _is_negated(post, governor):
        twice = governor.has(*FAILING) or any(each.norm == "не" for each in post.before(token, 1))
        return None if twice else Objection.NEGATION
    if not governor.has("@try", "@impersonal"):
        return Objection.INTENTION
    return governor.mood if governor.index < token.index else None


def _governor_mood(noun: Token) -> Objection | None:
    """A noun shares the mood of the verb that takes it: «не стал наносить удар»."""
    verbs = [t for t in noun.clause.tokens if t.is_form("finite", "gerund", "infinitive")]
    before = [verb for verb in verbs if verb.index < noun.index]
    verb = before[-1] if before else noun.clause.verb
    return noun.mood or (verb.mood if verb else None)
