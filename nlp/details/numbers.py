"""Numbers in words and digits, and the nouns that they count."""

from nlp.lexicon import lexicon
from nlp.post import Post, Token
from nlp.words.morphology import Word

LONGEST_NUMBER = 4  # digits


def value_of(token: Token) -> int | None:
    if token.norm.isdecimal():
        return int(token.norm) if len(token.norm) <= LONGEST_NUMBER else None
    return None if token.mention else _listed(token, "cardinal")


def figure_of(token: Token) -> int | None:
    """As a price is written: «3», «три» or «тройка», but not «трижды» or «пара»."""
    if not is_figure(token.word):
        return None
    is_numeral = token.norm.isdecimal() or token.word.pos == "NUMR" or token.has("один")
    is_vague = token.has("несколько", "оба", "двое", "трое")
    return value_of(token) if is_numeral and not is_vague else _listed(token, "figure")


def is_figure(word: Word) -> bool:
    """A quick test that most words fail."""
    named = word.lemma in lexicon().numbers["figure"]
    return named or word.pos in ("NUMB", "NUMR") or "один" in word.other_keys


def ordinal_of(token: Token) -> int | None:
    return _listed(token, "ordinal")


def _listed(token: Token, sort: str) -> int | None:
    numbers = lexicon().numbers[sort]
    return next((numbers[key] for key in sorted(token.keys) if key in numbers), None)


def number_before(post: Post, noun: Token) -> int | None:
    """«три быстрых шага», «двадцать пять метров»."""
    before = post.before(noun, 4)
    for i, token in enumerate(before):
        if (value := value_of(token)) is not None:
            tens = value_of(before[i + 1]) if i + 1 < len(before) else None
            return value + tens if tens and tens >= 20 and value < 10 else value
        if token.word.pos not in ("ADJF", "PRTF") and token.norm not in (",", '"', "из"):
            break
    return None


def number_after(post: Post, noun: Token) -> int | None:
    """«шагов шесть», «метра на три»."""
    following = [token for token in post.after(noun, 2) if token.norm != "на"]
    return value_of(following[0]) if following else None
