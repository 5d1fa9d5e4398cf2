"""Reads the figures of a player's own sum.

Each token becomes one letter, so that the ways of writing a sum are short patterns:

    N a figure in digits    n in words         c a count or a measure, which is no price
    S «итого»               s «всего»          P «ОД»          L «остаток»
    e the name of a deed    v a verb           w another word  x «ХП», whose figure is no price
    * «по» or «×»           / «/» or «из»      any other mark stands for itself
"""

import re

from nlp.details.numbers import figure_of
from nlp.post import Token

PRICE = r"e[:—]?[Nn]|[Nn]w?e|[vw][:—]?N"
SORTS = {"@points": "P", "@sum": "S", "@remainder": "L", "@maybe_sum": "s", "@other_figure": "x"}
SIGNS = {"из": "/", "по": "*", "х": "*", "•": ",", ";": ",", "плюс": "+", "равно": "="}
# The first that fits gives the total. Its last match counts.
TOTALS = (
    r"[=→]([Nn])(?![+*])",
    r"(?<![L/])(?<!L[:—])([Nn])P?/[Nn](?!/)",
    r"S[s:—,]*P?[:—]?([Nn])(?![+*Nne]|,N|w[Ne]|x)",
    r"(?:^|,)[w*]?P[s:—]+([Nn])(?![+*Nne]|,N|wN)",
    r"(?:^|[,:—N])[sS]*([Nn])P(?=$|,[^N]*$|/)",
    r"(?<!L)s[:—]?([Nn])(?![+*Nne]|,N|wN|w?L)",
    r"(?:[ewv][:—]?[Nn]|[Nn]e|\+N|[Nn]w[Nn])[,:—]+([Nn])(?![eNn+*P]|w?L)(?!.*[Nn])",
    r"^[^Nn]*[ew][,:—]([Nn])[^Nn]*$",
)
REMAINDERS = (r"L[:—ws]?P?[:—]?([Nn])", r"([Nn])P?w?L")


def shape_of(tokens: list[Token]) -> str:
    return "".join(_letter(tokens, place) for place in range(len(tokens)))


def price_of(text: str, figure: Token) -> float:
    return (figure_of(figure) or 0) + 0.5 * text.endswith((",5", ".5"), figure.start, figure.end)


def entry_kind(token: Token) -> str | None:
    named = (key.removeprefix("@entry_") for key in sorted(token.keys) if key.startswith("@entry_"))
    return next(named, None)


def _letter(tokens: list[Token], place: int) -> str:
    token = tokens[place]
    if token.norm in SIGNS or not token.is_word:
        return SIGNS.get(token.norm, token.norm)
    if figure_of(token) is not None:
        return "c" if _counts(tokens, place) else "N" if token.norm.isdecimal() else "n"
    if sort := next((SORTS[key] for key in SORTS if token.has(key)), None):
        return sort
    if token.is_form("finite"):
        return "v"
    return "e" if entry_kind(token) or token.has("@spell") else "w"


def _counts(tokens: list[Token], place: int) -> bool:
    """«два удара 6» and «на 2 метра», but not the 4 in «щит 4 слова 1»."""
    number, before = tokens[place], tokens[max(0, place - 1) : place]
    after = tokens[place + 1 : place + 3]
    if not after or not after[0].is_word or after[0].has(*SORTS) or figure_of(after[0]) is not None:
        return False
    is_named = any(token.is_word and figure_of(token) is None for token in before)
    if number.norm.isdecimal() and is_named and any(t.norm.isdecimal() for t in after):
        return False
    return after[0].has("раз", "слой", "уровень") or (
        "gent" in after[0].word.cases and after[0].word.pos in ("NOUN", "ADJF")
    )


class Figures:
    """What a tally says was spent, or else what it says is left."""

    def __init__(self, text: str, pieces: list[list[Token]], shape: str) -> None:
        self._text, self._shape = text, shape
        self._tokens = [token for piece in pieces for token in (*piece, piece[-1])]
        self.left = self._find(REMAINDERS)
        self.spent = self._find(TOTALS)
        if self.spent is None:
            self.spent = self._added()
        if self.spent is not None:
            self.left = None

    def _find(self, patterns: tuple[str, ...]) -> float | None:
        for pattern in patterns:
            if found := list(re.finditer(pattern, self._shape)):
                return price_of(self._text, self._tokens[found[-1].start(1)])
        return None

    def _added(self) -> float | None:
        """With no total stated, the prices add up, if every entry has a plain one of its own."""
        listed = re.split(r"[Nn]P?w?L(?![:—]?[Nn])|L", self._shape)[0]
        figures = re.finditer("N" if listed.count("N") > 1 else "[Nn]", listed)
        tokens = [self._tokens[found.start()] for found in figures]
        prices = [price_of(self._text, token) for token in tokens]
        is_partial = re.search(r"[^Nn]\*[Nn]|,e(,|$)", listed) and "+" not in listed
        if (
            not prices
            or is_partial
            or "N*" in listed
            or "×" in self._text[tokens[0].start : tokens[-1].end]
        ):
            return None
        ends_in_total = len(prices) > 2 and sum(prices[:-1]) == prices[-1] and "+" not in listed
        is_unnamed = not re.search(r"e[:—]?[Nn][^Nn]*$", listed)
        return prices[-1] if ends_in_total and is_unnamed else sum(prices)
