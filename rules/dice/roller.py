"""The d20 library with its randomness replaced and its sizes bounded."""

import operator
import re
from collections.abc import Callable
from functools import partial
from threading import Lock
from typing import Any

import d20

from models.note import Refusal
from models.roll import Die, Roll
from rules.dice.expression import EXAMPLE
from rules.dice.fairness import face
from rules.dice.notation import Request, canonical

MAX_DICE = 100
MAX_SIDES = 1000
MAX_FACES = 300  # with rerolls and explosions
MAX_TOTAL = 10**9

Rig = Callable[[int], int | None]  # a rehearsal's next face for a die of so many sides

_parsing = Lock()  # the library shares one parser, which keeps state

# What the library lacks reaches it as an annotation of ordinary dice.
_FATE = "6[F]"  # two faces each of minus, blank and plus
_COUNTING = re.compile(r"(?:(?:cs|df)[<>]?=?\d+)+")
_TEST = re.compile(r"(cs|df)([<>]?=?)(\d+)")
_SIGNS = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
}


class _Cup:
    def __init__(self, seed: str, number: int, source: str, rig: Rig | None) -> None:
        self._fair = partial(face, seed, number, source)
        self._rig = rig
        self.faces: list[Die] = []
        self.dice = 0
        self.rigged = False

    def shake(self, sides: int) -> int:
        if len(self.faces) >= MAX_FACES:
            raise Refusal("Этот бросок не кончается: кубики взрываются или перебрасываются вечно.")
        set_face = self._rig(sides) if self._rig else None
        self.rigged |= set_face is not None
        self.faces.append(Die(sides=sides, face=set_face or self._fair(len(self.faces), sides)))
        return self.faces[-1].face


class _Die(d20.Die):  # type: ignore[misc]
    def _add_roll(self) -> None:
        self.values.append(d20.Literal(self._context.shake(self.size)))


class _Dice(d20.Dice):  # type: ignore[misc]
    def roll_another(self) -> None:
        self.values.append(_Die.new(self.size, context=self._context))


class _Scored(d20.Parenthetical):  # type: ignore[misc]
    """Dice that each give −1, 0 or 1: Fate dice, or a pool that counts successes."""

    def __init__(self, dice: _Dice, rule: str) -> None:
        super().__init__(dice)
        self.rule = rule

    def score(self, die: Any) -> int:
        if self.rule == "F":
            return int(die.total - 1) // 2 - 1
        met = (
            kind for kind, sign, n in _TEST.findall(self.rule) if _SIGNS[sign](die.total, int(n))
        )
        return sum(1 if kind == "cs" else -1 for kind in met)

    @property
    def number(self) -> int:
        return sum(map(self.score, self.value.keptset))

    @property
    def total(self) -> int:
        return self.number if self.kept else 0

    @property
    def set(self) -> list[Any]:
        return [self]


class _Operator(d20.SetOperator):  # type: ignore[misc]
    """The library rerolls in the order of a set, which no replay could repeat."""

    def reroll_once(self, target: Any) -> None:
        chosen = self.select(target)
        for die in [die for die in target.values if die in chosen]:
            die.reroll()

    def reroll(self, target: Any) -> None:
        while self.select(target):
            self.reroll_once(target)


class _Roller(d20.Roller):  # type: ignore[misc]
    def __init__(self, cup: _Cup) -> None:
        super().__init__()
        self._cup = cup

    def _eval_dice(self, node: Any) -> _Dice:
        self._cup.dice += node.num
        if not node.num or self._cup.dice > MAX_DICE:
            raise Refusal(f"Кубиков в броске может быть от 1 до {MAX_DICE}.")
        if not 1 <= node.size <= MAX_SIDES:
            raise Refusal(f"Граней у кубика может быть от 1 до {MAX_SIDES}.")
        dice = _Dice(node.num, node.size, [], context=self._cup)
        for _ in range(node.num):
            dice.roll_another()
        return dice

    def _eval_annotatednumber(self, node: Any) -> _Scored:
        dice = self._eval(node.value)
        if not isinstance(dice, _Dice):
            raise Refusal(f"Не понял выражение. {EXAMPLE}")
        return _Scored(dice, "".join(node.annotations).strip("[]"))

    def _eval_operatedset(self, node: Any) -> Any:
        target = self._eval(node.value)
        for operation in map(_Operator.from_ast, node.operations):
            operation.operate(target)
            target.operations.append(operation)
        return target


class _Faces(d20.SimpleStringifier):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self._nodes |= {_Dice: self._str_dice, _Die: self._str_die, _Scored: self._str_scored}

    def _str_expression(self, node: Any) -> str:
        return str(self._stringify(node.roll))

    def _str_scored(self, node: _Scored) -> str:
        dice = node.value
        if node.rule == "F":
            return f"{dice.num}dF ({', '.join('−0+'[node.score(die) + 1] for die in dice.values)})"
        marks = (("✗", "", "✓")[max(-1, min(node.score(die), 1)) + 1] for die in dice.values)
        faces = (self._str_die(d) + m * d.kept for d, m in zip(dice.values, marks, strict=True))
        rule = node.rule.replace("cs", "").replace("df", "f")
        return f"{dice.num}d{dice.size}{self._str_ops(dice.operations)}{rule} ({', '.join(faces)})"

    def _str_set(self, node: Any) -> str:
        marked = ((self._stringify(value), value.kept) for value in node.values)
        members = (text if kept else f"~{text.replace('~', '')}~" for text, kept in marked)
        return f"({'; '.join(members)}){self._str_ops(node.operations)}"

    def _str_die(self, node: Any) -> str:
        marked = ((self._stringify(value), node.kept and value.kept) for value in node.values)
        return ", ".join(text if kept else f"~{text}~" for text, kept in marked)


def throw(text: str, seed: str, number: int, source: str, rig: Rig | None = None) -> Roll:
    return throw_exactly(canonical(text), seed, number, source, rig)


def throw_exactly(
    request: Request, seed: str, number: int, source: str, rig: Rig | None = None
) -> Roll:
    """A stored expression keeps its meaning for good, whatever typing it would mean today."""
    expression, comment = request.expression or "1d20", request.comment
    cup = _Cup(seed, number, source, rig)
    roller = _Roller(cup)
    try:
        with _parsing:
            tree = roller.parse(_COUNTING.sub(r"[\g<0>]", expression).replace("F", _FATE))
        result = roller.roll(tree, stringifier=_Faces())
        total, shown = result.total, result.result
    except d20.RollSyntaxError as error:
        raise Refusal(f"Не понял выражение «{expression}». {EXAMPLE}") from error
    except d20.RollValueError as error:
        cause = "делить на ноль" if "zero" in str(error) else "так ограничить кубик"
        raise Refusal(f"В «{expression}» ошибка: {cause} нельзя.") from error
    if abs(total) > MAX_TOTAL:
        raise Refusal("Итог броска больше миллиарда. Уменьшите числа.")
    return Roll(
        expression=expression,
        total=total,
        dice=tuple(cup.faces),
        shown=shown,
        comment=comment,
        number=number,
        source=source,
        rigged=cup.rigged,
    )
