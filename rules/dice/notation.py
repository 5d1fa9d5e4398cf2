"""Dice as people type them, brought to the one form that the d20 library reads right."""

import re

from models.note import Refusal

MAX_LENGTH = 100
MAX_COMMENT = 200
EXAMPLE = "Примеры: /roll 2d6+3, /roll к20 преим, /roll d20 атака"

# One character for one, so that offsets into the typed text hold.
_LATIN = str.maketrans("дкДКх×−–—", "dddd**---")
_DICE = re.compile(r"(\d*)d(\d+|%)")
_MODIFIER = r"(?:kh|kl|ph|pl|rr|ro|ra|mi|ma|[kper])[<>]?\d+|kh|kl|!"
_TERM = rf"[-+(\s]*(?:\d*d(?:\d+|%)(?:{_MODIFIER})*|\d+)(?:\s*\))*"
_EXPRESSION = re.compile(rf"{_TERM}(?:\s*(?:[-+*/]|[<>]=?){_TERM})*", re.ASCII)
_EDGE = re.compile(
    r"\s*(?:с\s+)?(?:(?P<kh>adv(?:antage)?|преим\w*)|(?P<kl>dis(?:adv\w*)?|помех\w*))\b\.?",
    re.IGNORECASE,
)
_BONUS = re.compile(r"\s*[-+−]\s*\d+\b")
_COMMENT_MARK = re.compile(r"\s*(?:#|//|[-–—:,](?=\s*[^\W\d_]{2}))\s*")


def canonical(text: str, default: str = "1d20") -> tuple[str, str]:
    """The expression, and the comment that followed it."""
    text = text.strip()
    if not text or text.startswith(("#", "//")):
        return default, _comment(text)
    edge = _EDGE.match(text)
    text = text[edge.end() :].strip() if edge else text
    expression, rest = _split(text, bare=bool(edge))
    if not edge and (edge := _EDGE.match(rest)):
        rest = rest[edge.end() :]
        if bonus := _BONUS.match(rest):
            expression, rest = expression + bonus[0].translate(_LATIN), rest[bonus.end() :]
    expression = _spelled_out("".join(expression.split()))
    if edge:
        expression = _with_edge(expression, edge.lastgroup or "")
    if len(expression) > MAX_LENGTH:
        raise Refusal(f"Выражение длиннее {MAX_LENGTH} знаков.")
    return expression, _comment(rest)


def _split(text: str, bare: bool) -> tuple[str, str]:
    latin = "".join(c.lower() if c.isascii() else c for c in text.translate(_LATIN))
    found = _EXPRESSION.match(latin)
    if found and "d" in found[0]:
        expression = found[0]
    elif found and found[0][0] in "+-":
        expression = f"d20{found[0]}"
    elif bare:
        return "d20", text
    else:
        raise Refusal(f"В «{text[:40]}» нет кубика. {EXAMPLE}")
    rest = text[found.end() :]
    stray = rest.lstrip()[:1]
    dangling = stray in "+-*/)!<>=" or (stray == "(" and rest[:1] == "(")
    second_roll = _DICE.match(latin[found.end() :].lstrip())
    if rest and not _COMMENT_MARK.match(rest) and (dangling or second_roll or rest[0].strip()):
        raise Refusal(f"Не понял «{rest.strip()[:20]}» после «{found[0][:40]}». {EXAMPLE}")
    if expression.count("(") != expression.count(")"):
        raise Refusal("В выражении не хватает скобки.")
    return expression, rest


def _spelled_out(expression: str) -> str:
    def dice(match: re.Match[str]) -> str:
        sides = match[2].replace("%", "100")  # the library's own d% gives only tens
        modifiers = re.sub(r"(kh|kl)(?!\d)", r"\g<1>1", match[3]).replace("!", f"e{sides}")
        return f"{match[1] or 1}d{sides}" + re.sub(r"(?<![a-z])r(?=[<>\d])", "rr", modifiers)

    return re.sub(rf"{_DICE.pattern}((?:{_MODIFIER})*)", dice, expression)


def _with_edge(expression: str, keep: str) -> str:
    changed, found = re.subn(r"(?<!\d)1d(\d+)(?![\da-z])", rf"2d\1{keep}1", expression, count=1)
    if not found:
        raise Refusal("Преимущество и помеха бывают у одного кубика, например: /roll d20 преим")
    return changed


def _comment(rest: str) -> str:
    mark = _COMMENT_MARK.match(rest)
    return " ".join(rest[mark.end() if mark else 0 :].split())[:MAX_COMMENT]
