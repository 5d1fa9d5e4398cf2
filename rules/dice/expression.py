"""One roll as typed, read into its stored expression and its label.

Labels may stand before, between and after the terms. Whatever looks like arithmetic is
counted or refused.
"""

import re
import unicodedata

from models.note import Refusal
from rules.dice.hero import Hero
from rules.dice.modifiers import Dice, modifiers
from rules.dice.spelling import DIE

EXAMPLE = "Примеры: /roll 2d6+3, /roll к20 преим, /roll d20 атака"
_DEEPEST = 8


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


ANY_DIE = _pattern(DIE)
_DICE = _pattern(r"\s*([0-9]{0,9})[dдк]([0-9]{1,9}|%|[fф](?![^\W\d_]))")
_NUMBER = _pattern(r"\s*([0-9]+(?:\.[0-9]+)?)")
_FRACTION = _pattern(r"\s*([0-9]+),([0-9]{1,2})\b")
_SIGN = _pattern(r"\s*([-+])")
_OPEN = _pattern(r"\s*(?:(max|min|макс|мин)\s*)?[({]")
_CLOSE = _pattern(r"\s*[)}]")
_COMMA = _pattern(r"\s*,")
_SET_KEEP = _pattern(r"\s*(?:k(?:h|(l))?|(d)l)([1-9]?)(?![^\W_])")
_OPERATOR = _pattern(r"\s*(//|[<>!=]=|[-+*/<>=]|[xх](?=\s*[\d(])|(?<=[\d)]):(?=\d))")
_SPELLED = {"x": "*", "х": "*", ":": "/", "=": "=="}
_COMPARISONS = ("<", ">", "<=", ">=", "==", "!=")

_WORD = _pattern(r"\s*([^\W\d_]+)")
_BRACKETED = _pattern(r"\s*(?:\[([^\[\]]*)\]|(\([^()+*/<>=]*[^\W\d_]{2}[^()+*/<>=]*\)))")
_DASH = _pattern(r"\s+-(?=\s+[^\W\d_]{2})")
_PIECE = _pattern(
    r"\s*((?:[^\s\[\](){}+*/<>=-]|(?<=[^\W_])[-/](?=[^\W\d_]{2})|(?<=\d)-(?=[яйе]))+)"
)
# Another bot's modifier that is unknown here, or one that has strayed from its dice.
_STRAY = _pattern(
    r"(?!(?:dc|ac|hp|lvl|tn|vs|кз|кд|сл|ур|хп)\d)(?:[^\W\d_]{1,3}\d+\w*|\d+[^\W\d_]{1,2}\d+\w*)"
    r"|[kd][hl]|!+\w*|\w*[\^%&|\\~±]\d*|rerolls?|explode|keep|drop|floor|ceil|round"
    r"|пополам|вдвое|втрое|половина|удво\w+|взрывн\w+|взрывающ\w+"
)
_REROLL = _pattern(r"\s*(?:с\s+)?перебр\w+\s+(?:\d|единиц)")


class Reader:
    def __init__(self, text: str, hero: Hero) -> None:
        self._text, self._hero, self._place = text, hero, 0
        self._labels: list[str] = []
        self._figures: list[str] = []
        self._pools = self._dice = 0

    def read(self) -> tuple[str, str]:
        """With no die in it, a roll is a d20 and its bonus."""
        has_dice = bool(ANY_DIE.search(self._text))
        self._leading_label(has_dice)
        expression = self._sum(0, "" if has_dice else "1d20")
        if self._text[self._place :].strip(" ="):
            raise self._unclear()
        label = " ".join(self._labels).strip(" ,:;.")
        figures = f"{self._hero.name}: {', '.join(self._figures)}" if self._figures else ""
        return expression, f"{label} ({figures})" if label and figures else label or figures

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._place)
        self._place = found.end() if found else self._place
        return found

    def _sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._place)

    def _unclear(self) -> Refusal:
        done, rest = self._text[: self._place].strip(), self._text[self._place :].strip()
        if rest.startswith((")", "}")):
            return Refusal("В выражении не хватает скобки.")
        where = f" после «{done[-40:]}»" if done else ""
        if self._sees(_DICE) and done:
            return Refusal(
                f"Не понял «{rest[:20]}»{where}. Сумма — через «+», два броска — через «;»."
            )
        return Refusal(f"Не понял «{rest[:20]}»{where}. Подпись можно отделить знаком #. {EXAMPLE}")

    def _leading_label(self, has_dice: bool) -> None:
        figure = self._hero.figure_at(self._text, 0)
        if has_dice and figure and re.match(r"\s*[+*]", self._text[figure[1] :]):
            return
        if self._label() and has_dice:
            self._take(_pattern(r"\s*[-=]\s"))
            if self._sees(_SIGN):
                raise self._hero.unknown(self._labels[-1])

    def _label(self) -> bool:
        """Takes the words that stand here, and says whether there were any."""
        known = len(self._labels)
        while True:
            if (found := self._sees(_BRACKETED)) and not self._is_arithmetic(found[2] or ""):
                self._labels.append(found[1] or found[2] or "")
            elif (found := self._sees(_DASH)) and not self._starts_term(found.end()):
                pass
            elif (found := self._sees(_PIECE)) and self._is_word(found, len(self._labels) > known):
                self._labels.append(found[1])
            else:
                return len(self._labels) > known
            self._place = found.end()

    def _is_arithmetic(self, text: str) -> bool:
        return bool(ANY_DIE.search(text) or re.search(r"-\s*\d", text))

    def _starts_term(self, place: int) -> bool:
        return bool(_OPEN.match(self._text, place) or self._hero.figure_at(self._text, place))

    def _is_word(self, piece: re.Match[str], follows_word: bool) -> bool:
        word = piece[1].rstrip(".,:;?")
        glued = piece.start(1) == self._place > 0 and self._text[self._place - 1] not in "])"
        if glued and not re.fullmatch(r"[.,:;?]+(?:[^\W\d_]{2,})?", piece[1]):
            return False
        if self._sees(_OPERATOR) or self._sees(_OPEN) or self._sees(_REROLL):
            return False
        if ANY_DIE.search(word) or any(unicodedata.category(c) in ("Sm", "No") for c in word):
            return False
        if re.fullmatch(r"[\d.,]+%?", word):  # «по стражу 2», but not «d20 5»
            return follows_word and any(c.isalpha() for c in self._labels[-1])
        return not _STRAY.fullmatch(word)

    def _sum(self, depth: int, first: str = "") -> str:
        expression, compared = first or self._term(depth, is_first=True), False
        while True:
            labelled = not (depth and self._sees(_COMMA)) and self._label()
            if not (found := self._sees(_OPERATOR)) or found[0].strip() == self._rest() == "=":
                return expression
            operator = _SPELLED.get(found[1].lower(), found[1])
            hyphen = labelled and found[0] == "-" and self._text[self._place - 1] not in "])"
            if hyphen or (compared and operator in _COMPARISONS) or found.end() == len(self._text):
                raise self._unclear()  # «по стражу-2» may be a name or a penalty
            if operator in "*//" and (labelled or found[1] in "xх") and found[0][0] == " ":
                _require_single_term(expression, found[1])
            self._place, compared = found.end(), compared or operator in _COMPARISONS
            expression += operator + self._term(depth, is_factor=operator in "*//")

    def _rest(self) -> str:
        return self._text[self._place :].strip()

    def _term(self, depth: int, *, is_first: bool = False, is_factor: bool = False) -> str:
        signs = "".join(sign[1] for sign in iter(lambda: self._take(_SIGN), None))
        if found := self._take(_DICE):
            return signs + self._thrown(found, may_count=is_first or self._pools == self._dice > 0)
        if is_factor and (found := self._take(_FRACTION)):
            return f"{signs}{found[1]}.{found[2]}"
        if found := self._take(_NUMBER):
            return signs + found[1]
        if depth < _DEEPEST and (found := self._take(_OPEN)):
            return signs + self._group(depth + 1, (found[1] or "").lower())
        self._take(_pattern(r"\s*@"))
        if figure := self._hero.figure_at(self._text, self._place):
            name, self._place = figure
            value = f"{self._hero.figures[name]:g}"
            self._figures.append(f"{name} {value}")
            return signs + value
        word = self._sees(_WORD)
        is_name = word and not self._text.startswith("(", word.end())
        raise self._hero.unknown(word[1][:40]) if word and is_name else self._unclear()

    def _thrown(self, found: re.Match[str], *, may_count: bool) -> str:
        count, sides = int(found[1] or 1), found[2].lower()
        self._dice += 1
        if sides in ("f", "ф"):
            return f"{count}dF"
        dice = Dice(count, 100 if sides in ("%", "00") else int(sides))
        stored, self._place = modifiers(self._text, self._place, dice, may_count=may_count)
        self._pools += "cs" in stored
        return f"{dice.count}d{dice.sides}{stored}"

    def _group(self, depth: int, function: str) -> str:
        """Brackets, or a choice among several rolls: «max(d20, d12)», «{d20, d12}kh1»."""
        members = [self._sum(depth)]
        while self._take(_COMMA):
            members.append(self._sum(depth))
        if not self._take(_CLOSE):
            raise self._unclear() if self._rest() else Refusal("В выражении не хватает скобки.")
        if len(members) == 1:
            return f"({members[0]})"
        if function:
            return f"({','.join(members)}){'kh1' if function in ('max', 'макс') else 'kl1'}"
        if not (keep := self._take(_SET_KEEP)):
            raise Refusal("Скажите, что выбрать из списка: max(d20, d12) или min(d20, d12).")
        return (
            f"({','.join(members)}){'pl' if keep[2] else 'kl' if keep[1] else 'kh'}{keep[3] or 1}"
        )


def _require_single_term(expression: str, sign: str) -> None:
    """«2d6+3 крит x2» means the whole, and arithmetic would take only the 3."""
    if re.search(r"(?<=.)[-+]", re.sub(r"\(.*\)", "0", expression)):
        raise Refusal(f"Неясно, к чему относится «{sign}». Поставьте скобки: ({expression[:40]})*2")
