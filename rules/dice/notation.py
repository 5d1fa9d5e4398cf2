"""A /roll as people type it, brought to the stored expressions that the roller throws."""

import re
from typing import NamedTuple

from models.note import Refusal
from rules.dice.expression import ANY_DIE, EXAMPLE, Reader
from rules.dice.hero import Hero
from rules.dice.spelling import DIE, plain_signs, respelled

MAX_TYPED = 500
MAX_LENGTH = 100
MAX_COMMENT = 200
MAX_ROLLS = 20
NOBODY = Hero()

_COMMENT_MARK = re.compile(r"#|//(?!\s*\d)")
_BREAK = re.compile(r";|\n(?!\s*[-+*/])|,(?![^({\[]*[)}\]])(?!\d+\b)|\sи\s")
_REPEATS = re.compile(
    rf"^(\d+)\s*#|^(\d+)\s*[xх]\s*(?=\(|{DIE}|[dдк]\d)|^(\d+)\s+(?=\d+[dдк])|^[xх](\d+)\s"
    r"|(?:^|(?<=[^-+*/])\s)(\d+)\s+(?:раза?|times|броск(?:а|ов))\b(?:\s+по\b)?",
    re.IGNORECASE,
)
_EDGE = re.compile(
    r"(?:\b(?:со?|with)\s+)?(?<![^\W\d_])(?<!без )(?<!нет )"
    r"(?:(?P<kh>adv(?:antage)?|преим\w*|пре)|(?P<kl>dis(?:adv\w*)?|помех\w*|пом))\b\.?",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(?:от\s+)?([0-9]{1,4})\s*(?:-|\.\.|до)\s*([0-9]{1,4})(?!\S)")
_COUNTED = re.compile(r"([0-9]{1,3})\s+(?:куб|кост|дайс)", re.IGNORECASE)
_D20_TIMES = re.compile(r"1?[dдк]20\s*[xх]\s*([0-9]{1,2})", re.IGNORECASE)
_SIDES = re.compile(r"([0-9]+|%)(?=$|\s+[^\W\d_]{2})")


class Request(NamedTuple):
    expression: str  # empty: whatever the turn wants, or else a d20
    comment: str = ""


def requests(text: str, hero: Hero = NOBODY) -> list[Request]:
    """One for each roll asked for: «d20+5; 2d6», «6x 4d6kh3»."""
    text, comment = _without_comment(plain_signs(text).strip())
    text, cut_off = text[:MAX_TYPED], text[MAX_TYPED:]
    if re.search(r"\d", cut_off) or _EDGE.search(cut_off):  # a long label is only clipped
        raise Refusal(f"Выражение с подписью длиннее {MAX_TYPED} знаков.")
    asked = [each for part in _parts(text) for each in _repeated(respelled(part), hero)]
    if len(asked) > MAX_ROLLS:
        raise _too_many()
    labelled = ((each.expression, f"{each.comment} {comment}") for each in asked)
    return [Request(dice, " ".join(label.split())[:MAX_COMMENT]) for dice, label in labelled]


def canonical(text: str, default: str = "1d20") -> Request:
    """For where only one roll makes sense."""
    first, *more = requests(text)
    if more:
        raise Refusal("Здесь нужен один бросок.")
    return Request(first.expression or default, first.comment)


def has_dice(text: str) -> bool:
    return bool(ANY_DIE.search(plain_signs(text)))


def _too_many() -> Refusal:
    return Refusal(f"Бросков за раз может быть от 1 до {MAX_ROLLS}.")


def _without_comment(text: str) -> tuple[str, str]:
    text = re.sub(r"([-+]\s*\d+\s)!(?=\s*[^\W\d_]{2})", r"\1#", text)  # no die there to explode
    repeats = re.match(r"\d+\s*#(?=\s*\(?\d*[dдк][\d%f])", text, re.IGNORECASE)
    mark = _COMMENT_MARK.search(text, repeats.end() if repeats else 0)
    return (text[: mark.start()], text[mark.end() :]) if mark else (text, "")


def _parts(text: str) -> list[str]:
    """A break parts two rolls only where there are dice on both sides of it."""
    parts, start = [], 0
    for found in _BREAK.finditer(text):
        if ANY_DIE.search(text[start : found.start()]) and ANY_DIE.search(text[found.end() :]):
            parts.append(text[start : found.start()])
            start = found.end()
    return [*parts, text[start:]]


def _repeated(text: str, hero: Hero) -> list[Request]:
    if not (found := _REPEATS.search(text)):
        return [_request(text, hero)]
    if not 1 <= (times := int(found[found.lastindex or 0])) <= MAX_ROLLS:
        raise _too_many()
    text = f"{text[: found.start()]} {text[found.end() :]}".strip()
    return [_request(text or "d20", hero)] * times


def _request(text: str, hero: Hero) -> Request:
    if not text:
        return Request("")
    _require_one_meaning(text)
    edges = {found.lastgroup or "" for found in _EDGE.finditer(text)}
    text = _with_die(re.sub(r"\(\s*\)|\[\s*\]", "", _EDGE.sub(" ", text)).strip())
    if not edges and not ANY_DIE.search(text) and not re.match(r"[^\d]*[-+]", text):
        raise Refusal(f"В «{text[:40]}» нет кубика. {EXAMPLE}")
    expression, comment = Reader(text, hero).read()
    if len(expression) > MAX_LENGTH:
        raise Refusal(f"Выражение длиннее {MAX_LENGTH} знаков.")
    return Request(_with_edge(expression, edges) if edges else expression, comment)


def _require_one_meaning(text: str) -> None:
    if (counted := _COUNTED.match(text)) and not ANY_DIE.search(text):
        raise Refusal(f"Сколько у кубика граней? Например: /roll {counted[1]}d6")
    if times := _D20_TIMES.fullmatch(text):
        n = times[1]
        raise Refusal(f"Несколько бросков — /roll {n}x d20, умножение — /roll d20*{n}")


def _with_die(text: str) -> str:
    """«100» and «1-100» are a d100."""
    if ANY_DIE.search(text):
        return text
    if (span := _RANGE.match(text)) and (low := int(span[1])) < int(span[2]):
        shift = f"{low - 1:+}" if low != 1 else ""
        return f"d{int(span[2]) - low + 1}{shift}{text[span.end() :]}"
    return f"d{text}" if _SIDES.match(text) else text


def _with_edge(expression: str, edges: set[str]) -> str:
    keep, *other = edges
    if other:
        raise Refusal("Преимущество и помеха гасят друг друга: бросьте без них.")
    for single in (r"[12]d(20)", r"1d(\d+)"):
        pattern = rf"(?<!\d){single}(?![\da-z])"
        if re.search(pattern, expression):
            return re.sub(pattern, rf"2d\1{keep}1", expression, count=1)
    raise Refusal("Преимущество и помеха бывают у одного кубика, например: /roll d20 преим")
