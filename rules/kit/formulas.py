"""Arithmetic that house rules may write in place of a number: `1d8 + сила - цель.броня`.

The text is cut into known tokens, and the evaluator sees only placeholders and signs. It has no
powers and no loops, so a formula takes time in line with its length. Dice are thrown elsewhere.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from simpleeval import InvalidExpression, SimpleEval

from rules.kit.phrases import fold
from rules.kit.typed import closest
from rules.kit.words import say
from rules.kit.worked import Worked

MOST = 1_000_000  # of any figure
TARGET = "цель."
_MOST_TOKENS = 60
_MOST_THROWS = 4
_MOST_DICE, _MOST_SIDES = 100, 1000

_SIGNS = str.maketrans("×·÷−–—;", "**/---,")
_PRINTED = {"*": " × ", "/": " / ", "+": " + ", "-": " − ", ",": ", "}
_OPERATORS: Mapping[type[ast.AST], Callable[..., object]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS = {"min": "min", "max": "max", "мин": "min", "макс": "max"}
_DICE = r"(?P<count>\d{0,9})[dдк](?P<sides>\d{1,9})(?:(?P<keep>k[hl])(?P<kept>\d{0,9}))?(?!\w)"
_OTHER_TOKENS = (
    rf"(?P<dice>{_DICE})|(?P<number>\d+(?:\.\d+)?)|(?P<sign>[-+*/(),])|(?P<unknown>[\w.]+|\S)"
)


class FormulaError(ValueError):
    """Its text names the cause, in Russian."""


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "dice", "name", "sign", "function"]
    text: str


@dataclass(frozen=True)
class Formula:
    tokens: tuple[Token, ...]
    tree: ast.AST

    @property
    def dice(self) -> tuple[str, ...]:
        """What has to be thrown, in order, as `rules.dice` reads it."""
        return tuple(token.text for token in self.tokens if token.kind == "dice")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(token.text for token in self.tokens if token.kind == "name")

    def worked(self, values: Mapping[str, float], thrown: Sequence[int]) -> Worked:
        """Exact until the end, then rounded down. A division by zero gives zero, and says so."""
        operands = self._operands(values, thrown)
        steps = self._written(lambda place, token: _labelled(token, operands[place]))
        try:
            exact = self._evaluated(operands, operator.truediv)
        except ZeroDivisionError:
            value = _rounded(self._evaluated(operands, lambda a, b: a / b if b else b))
            return Worked(value, say("formula_zero_taken", steps=steps), exact=False)
        name = str(self) if self.names and len(self.tokens) == 1 else ""
        return Worked(_rounded(exact), steps, exact=_rounded(exact) == exact, name=name)

    def estimated(self, values: Mapping[str, float]) -> Worked:
        """With middling dice, for where none can be thrown."""
        worked = self.worked(values, [_average(dice) for dice in self.dice])
        steps = say("formula_average", formula=self)
        return Worked(worked.value, steps, exact=False) if self.dice else worked

    def divides_by_zero(self) -> bool:
        """Whatever its names stand for, as far as a small and a large trial can tell."""
        for size in (0.37, 9973):
            values = {name: size * place for place, name in enumerate(self.names, 1)}
            with suppress(ZeroDivisionError):
                self._evaluated(self._operands(values, (101, 211, 307, 401)), operator.truediv)
                return False
        return True

    def __str__(self) -> str:
        """As players read it: «d8 + сила − броня цели»."""
        return self._written(lambda _, token: _label(token))

    def _operands(self, values: Mapping[str, float], thrown: Sequence[int]) -> dict[int, float]:
        dice = iter(thrown)
        readers: dict[str, Callable[[str], float]] = {
            "number": float,
            "name": values.__getitem__,
            "dice": lambda _: next(dice),
        }
        return {n: readers[t.kind](t.text) for n, t in enumerate(self.tokens) if t.kind in readers}

    def _evaluated(
        self, operands: Mapping[int, float], divide: Callable[[Fraction, Fraction], Fraction]
    ) -> Fraction:
        evaluator = SimpleEval(
            operators={**_OPERATORS, ast.Div: divide},
            functions={"min": min, "max": max},
            names={f"v{place}": Fraction(str(value)) for place, value in operands.items()},
        )
        return Fraction(evaluator.eval("", self.tree))

    def _written(self, operand: Callable[[int, Token], str]) -> str:
        text = ""
        for place, token in enumerate(self.tokens):
            if token.kind in ("sign", "function"):
                sign = _PRINTED.get(token.text, token.text)
                text += sign.strip() if not text or text[-1] in "( " else sign
            else:
                text += operand(place, token)
        return text


def _label(token: Token) -> str:
    if token.kind == "name" and token.text.startswith(TARGET):
        return say("formula_of_target", name=token.text.removeprefix(TARGET))
    if token.kind == "number":
        return token.text.replace(".", ",")
    return re.sub("^1d", "d", token.text) if token.kind == "dice" else token.text


def _labelled(token: Token, value: float) -> str:
    if token.kind == "number":
        return _label(token)
    return say(f"formula_{token.kind}", n=value, label=_label(token))


def _rounded(exact: Fraction) -> int:
    return max(-MOST, min(math.floor(exact), MOST))


def _average(dice: str) -> int:
    count, sides, *kept = map(int, re.findall(r"\d+", dice))
    return min([count, *kept]) * (sides + 1) // 2


@lru_cache(maxsize=4096)
def parse(text: str, names: tuple[str, ...]) -> Formula:
    """`names` are all that it may mention; the target's begin with `TARGET`."""
    tokens = tuple(_tokens(text, names))
    if len(tokens) > _MOST_TOKENS:
        raise FormulaError(say("formula_long", n=_MOST_TOKENS))
    if sum(token.kind == "dice" for token in tokens) > _MOST_THROWS:
        raise FormulaError(say("formula_throws", n=_MOST_THROWS))
    source = " ".join(
        t.text if t.kind in ("sign", "function") else f"v{place}" for place, t in enumerate(tokens)
    )
    try:
        formula = Formula(tokens, ast.parse(source, mode="eval").body)
        divides_by_zero = formula.divides_by_zero()
    except (SyntaxError, InvalidExpression, TypeError) as error:
        raise FormulaError(say(_misshapen(source))) from error
    if divides_by_zero:
        raise FormulaError(say("formula_zero"))
    return formula


def _misshapen(source: str) -> str:
    """The phrase for tokens that are known, but make no sum."""
    if source.count("(") != source.count(")"):
        return "formula_bracket"
    if re.search(r"[\d)] [v(m]", source):
        return "formula_no_sign"
    if "m" in source:
        return "formula_function"
    return "formula_comma" if "," in source else "formula_no_operand"


def _tokens(text: str, names: Sequence[str]) -> Iterator[Token]:
    spellings = {fold(name): name for name in names}
    spellings |= {fold(_label(Token("name", name))): name for name in names}
    known = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True))) or "(?!)"
    function = "|".join(_FUNCTIONS)
    pattern = rf"(?P<function>{function})(?= ?\()|(?P<name>{known})(?![\w.])|{_OTHER_TOKENS}"
    for found in re.finditer(pattern, re.sub(r" ?\. ?(?=\D)", ".", fold(text).translate(_SIGNS))):
        if found["unknown"]:
            raise FormulaError(_unknown(found[0], names))
        yield _token(found, spellings)


def _token(found: re.Match[str], spellings: Mapping[str, str]) -> Token:
    if found["function"]:
        return Token("function", _FUNCTIONS[found[0]])
    if found["name"]:
        return Token("name", spellings[found[0]])
    if found["dice"]:
        return Token("dice", _dice(found))
    if found["number"] and float(found[0]) > MOST:
        raise FormulaError(say("formula_big"))
    return Token("number" if found["number"] else "sign", found[0])


def _dice(found: re.Match[str]) -> str:
    count, sides, kept = int(found["count"] or 1), int(found["sides"]), int(found["kept"] or 1)
    if not (1 <= kept <= count <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
        raise FormulaError(say("formula_bad_dice", text=found[0], n=_MOST_DICE, most=_MOST_SIDES))
    return f"{count}d{sides}" + (f"{found['keep']}{kept}" if found["keep"] else "")


def _unknown(word: str, names: Sequence[str]) -> str:
    word, own = word[:30], [name for name in names if not name.startswith(TARGET)]
    if not any(map(str.isalpha, word)):
        return say("formula_sign", text=word)
    if word.startswith(TARGET) and len(own) == len(names):
        return say("formula_no_target")
    if meant := closest(word, names, 0.75):
        return say("formula_perhaps", text=word, meant=meant)
    return say("formula_unknown", text=word, names=", ".join(own) or "—")
