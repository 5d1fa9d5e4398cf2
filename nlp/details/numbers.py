"""How many times, how far, how deep and how strong."""

from nlp.post import Candidate, Post, Token

NUMBERS = {
    word: value
    for value, words in {
        1: "один единственный",
        2: "два оба двое пара пару парочка двойка двоечка дважды двойной дуплет полтора",
        3: "три трое тройка троечка трижды тройной несколько серия град шквал",
        4: "четыре четверо четырежды",
        5: "пять пятеро пяток",
        6: "шесть полдюжины",
        7: "семь",
        8: "восемь",
        9: "девять",
        10: "десять десяток",
        11: "одиннадцать",
        12: "двенадцать дюжина",
        13: "тринадцать",
        14: "четырнадцать",
        15: "пятнадцать",
        16: "шестнадцать",
        17: "семнадцать",
        18: "восемнадцать",
        19: "девятнадцать",
        20: "двадцать",
        30: "тридцать",
        40: "сорок",
        50: "пятьдесят",
        100: "сто",
    }.items()
    for word in words.split()
}
ORDINALS = {
    "нулевой": 0,
    "первый": 1,
    "второй": 2,
    "третий": 3,
    "четвертый": 4,
    "пятый": 5,
    "шестой": 6,
    "седьмой": 7,
}
REPEATS = ("дважды", "трижды", "четырежды", "двойка", "двоечка", "дуплет")
COUNTED = {
    "strike": ("@blow", "прямой", "боковой"),
    "shoot": ("@shot", "выстрел", "одиночный"),
    "burst": ("очередь",),
    "throw": ("@weapon", "@missile", "@potion", "@it_weapon"),
    "cast": ("@spell_name", "@magic"),
    "block": ("@blow", "блок", "атака"),
    "dodge": (),
    "bite": ("укус",),
    "jump": ("прыжок", "сальто"),
    "fall": ("перекат", "кувырок"),
    "item": ("@potion",),
    "draw": (),
    "sweep": ("подсечка",),
}
LONGEST_NUMBER = 4  # digits


def value_of(token: Token) -> int | None:
    if token.norm.isdecimal():
        return int(token.norm) if len(token.norm) <= LONGEST_NUMBER else None
    if token.mention:
        return None
    return next((NUMBERS[key] for key in sorted(token.keys) if key in NUMBERS), None)


def count_of(post: Post, candidate: Candidate, scope: list[Token]) -> int:
    if candidate.kind not in COUNTED:
        return (
            _times(post, candidate.head.clause.tokens) or 1
            if candidate.kind in ("step", "crouch", "grab", "amulet")
            else 1
        )
    own = candidate.head.clause.tokens
    counted = next(
        (
            n
            for t in scope
            if t.has(*COUNTED[candidate.kind])
            and (t in own or t.clause.verb is None)
            and (n := _number_before(post, t))
        ),
        None,
    )
    return _times(post, [t for t in scope if t in own or t.clause.verb is None]) or counted or 1


def _times(post: Post, tokens: list[Token]) -> int | None:
    for token in tokens:
        if token.has(*REPEATS):
            return value_of(token)
        if (
            token.has("раз")
            and token.preposition != "в"
            and (n := _number_before(post, token) or _number_after(post, token))
        ):
            return n
        if token.norm in ("х", "x") and (n := _number_after(post, token)):
            return n
    return None


def _number_before(post: Post, noun: Token) -> int | None:
    if noun.preposition in ("из", "после", "от", "в") and not noun.has("@distance"):
        return None
    before = post.before(noun, 4)
    for i, token in enumerate(before):
        if (value := value_of(token)) is not None:
            tens = value_of(before[i + 1]) if i + 1 < len(before) else None
            return value + tens if tens and tens >= 20 and value < 10 else value
        if token.word.pos not in ("ADJF", "PRTF") and token.norm not in (",", '"', "из"):
            break
    return None


def _number_after(post: Post, noun: Token) -> int | None:
    """«шагов шесть», «метра на три»."""
    following = [token for token in post.after(noun, 2) if token.norm != "на"]
    return value_of(following[0]) if following else None


def steps_of(post: Post, scope: list[Token]) -> int | None:
    for token in scope:
        is_position = token.norm in ("шагах", "метрах") or token.preposition == "с"
        if token.has("@distance") and not is_position:
            if number := _number_before(post, token) or _number_after(post, token):
                return number
            if token.norm in ("шаг", "метр", "шажок", "полшага"):
                return 1
    return None


def layer_of(post: Post, scope: list[Token]) -> int | None:
    """The layer that the post names as reached."""
    for token in scope:
        number = _ordinal(post, token)
        if number is not None and token.preposition not in ("с", "из", "через", "мимо"):
            return number
    return None


def _ordinal(post: Post, token: Token) -> int | None:
    if token.norm.isdecimal():
        around = post.after(token, 3) + post.before(token, 1)
        return value_of(token) if any(t.has("слой", "уровень") for t in around) else None
    if any(
        t.word.pos == "NOUN" and not t.has("слой", "уровень", "сумрак")
        for t in post.after(token, 1)
    ):
        return None
    return next((ORDINALS[key] for key in token.keys if key in ORDINALS), None)


def level_of(post: Post, scope: list[Token], name: list[Token]) -> int | None:
    """«файербол пятого уровня», «Стремительность 2»."""
    for token in scope:
        if token.has("уровень", "ур", "лвл", "точка", "ступень", "круг", "ранг"):
            for near in post.before(token, 3) + post.after(token, 1):
                value = next(
                    (ORDINALS[key] for key in near.keys if key in ORDINALS), value_of(near)
                )
                if value:
                    return value
    following = (
        [t for t in post.after(name[-1], 4) if t.norm not in ('"', "(", "—")] if name else []
    )
    if (
        following
        and following[0].norm.isdecimal()
        and not any(t.has("раз", "од", "@distance") for t in following[1:2])
    ):
        return value_of(following[0])
    return None
