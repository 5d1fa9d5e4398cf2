"""How many times, how far, how deep and how strong."""

from nlp.arbiter import thresholds
from nlp.details.numbers import number_after, number_before, ordinal_of, value_of
from nlp.post import Candidate, Post, Token, Voice

REPEATS = ("дважды", "трижды", "четырежды", "двойка", "двоечка", "троечка", "дуплет", "серия")
# What a number must stand before to count the action.
COUNTED = {
    "strike": ("@blow", "прямой", "боковой"),
    "shoot": ("@shot", "выстрел", "одиночный", "патрон"),
    "burst": ("очередь", "короткий"),
    "throw": ("@weapon", "@missile", "@potion", "@gear", "штука"),
    "cast": ("@spell_name", "@magic", "@title", "@shot", "штука"),
    "block": ("@blow", "блок"),
    "bite": ("укус",),
    "jump": ("прыжок", "сальто", "скачок"),
    "fall": ("перекат", "кувырок"),
    "item": ("@potion",),
    "sweep": ("подсечка",),
}
REPEATABLE = {*COUNTED, "dodge", "step", "crouch", "grab", "amulet", "reload", "dispel", "takedown"}
LEVELS = ("уровень", "ур", "лвл", "точка", "ступень", "круг", "ранг")


def count_of(post: Post, candidate: Candidate, scope: list[Token]) -> int:
    if candidate.is_own:
        words = candidate.head.clause.tokens
        return _times(post, words) or number_before(post, candidate.head) or 1
    if candidate.kind not in REPEATABLE:
        return 1
    if candidate.echoes and (number := value_of(candidate.head)):
        return number
    clause = candidate.head.clause
    words = [token for token in scope if token.clause is clause or token.clause.verb is None]
    nouns = (token for token in words if token.has(*COUNTED.get(candidate.kind, ())))
    counts = (number_before(post, noun) for noun in nouns if _is_counted_here(noun))
    stated = _times(post, words) or next(filter(None, counts), None)
    return stated or _guessed(post, candidate) or _counted_off(words)


def _guessed(post: Post, candidate: Candidate) -> int | None:
    """The tagger's count, where a word close by bears it out: «хлестнул, а потом ещё разок»."""
    counts = enumerate(candidate.hints.counts, 1)
    count = next((n for n, p in counts if n > 1 and p >= thresholds.COUNTED), None)
    return count if count and may_count(post, candidate, count) else None


def may_count(post: Post, candidate: Candidate, count: int) -> bool:
    around = post.before(candidate.head, 6) + post.after(candidate.head, 25)
    said = (token for token in around if token.voice is Voice.NARRATION)
    return any(value_of(t) == count or t.has("раз", "разок", "@again") for t in said)


def _is_counted_here(noun: Token) -> bool:
    """Not «один из трёх ножей» or «после двух ударов»."""
    return noun.preposition in ("", "с") or noun.has("прыжок", "скачок")


def _times(post: Post, words: list[Token]) -> int | None:
    for token in words:
        if token.has(*REPEATS):
            return value_of(token)
        if token.has("раз") and not token.preposition:
            number = number_before(post, token) or number_after(post, token)
            if number and number > 1:
                return number
        if token.norm == "х" and (number := number_after(post, token)):
            return number
    return None


def _counted_off(words: list[Token]) -> int:
    """«раз, другой, третий»."""
    said = {token.norm for token in words}
    if "раз" not in said or said.isdisjoint({"другой", "два"}):
        return 1
    return 2 if said.isdisjoint({"третий", "три"}) else 3


def steps_of(post: Post, candidate: Candidate, scope: list[Token]) -> int | None:
    units = [token for token in scope if token.has("@distance") and not _is_position(token)]
    units += [token for token in _pacing(candidate) if token.has("@distance")]
    units += [token for token in _distance_to_goal(candidate) if token.has("@distance")]
    for unit in units:
        if number := number_before(post, unit) or number_after(post, unit):
            return number
    said = {token.norm for token in scope}
    if "шаг" in said and not said.isdisjoint({"другой", "второй"}):  # «шаг, другой, третий»
        return 3 if "третий" in said else 2
    is_single = any(unit.norm in ("шаг", "метр", "шажок", "полшага", "шагом") for unit in units)
    return 1 if is_single and units[0].norm != "шагом" else None


def _pacing(candidate: Candidate) -> list[Token]:
    """«идёт к машине, сделав шага четыре»."""
    clauses = (each for each in candidate.head.clause.later(2) if each.verb)
    pacing = (
        each for each in clauses if each.verb and each.verb.is_form("gerund") and each.has("@do")
    )
    return [token for clause in pacing for token in clause.tokens]


def _is_position(unit: Token) -> bool:
    return unit.norm in ("шагах", "метрах") or unit.preposition == "с"


def _distance_to_goal(candidate: Candidate) -> list[Token]:
    """«бегу к блоку, до которого метров семь»."""
    clauses = [each for each in candidate.head.clause.later(2) if each.has("который", "до")]
    return [token for clause in clauses for token in clause.tokens]


def layer_of(post: Post, scope: list[Token]) -> int | None:
    """The layer that the post names as reached."""
    reached = (t for t in scope if t.preposition not in ("с", "из", "через", "мимо"))
    return next((n for token in reached if (n := _layer_number(post, token)) is not None), None)


def _layer_number(post: Post, token: Token) -> int | None:
    if token.norm.isdecimal():
        around = post.after(token, 3) + post.before(token, 1)
        return value_of(token) if any(each.has("слой", "уровень") for each in around) else None
    nouns = [each for each in post.after(token, 1) if each.word.pos == "NOUN"]
    is_of_layer = all(noun.has("слой", "уровень", "сумрак") for noun in nouns)
    return ordinal_of(token) if is_of_layer else None


def level_of(post: Post, scope: list[Token], name: list[Token]) -> int | None:
    """«файербол пятого уровня», «Стремительность 2»."""
    for unit in (token for token in scope if token.has(*LEVELS)):
        after = [token for token in post.after(unit, 2) if token.norm not in ".:"]
        for near in post.before(unit, 3) + after[:1]:
            if level := ordinal_of(near) or value_of(near):
                return level
    if not name:
        return None
    number, *rest = [t for t in post.after(name[-1], 4) if t.norm not in '"(—'] or name
    counts_another = any(token.has("раз", "од", "@distance") for token in rest[:1])
    return value_of(number) if number.norm.isdecimal() and not counts_another else None
