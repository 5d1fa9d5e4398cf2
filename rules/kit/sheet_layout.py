"""A pasted sheet without its decoration, cut into pieces that each say one thing."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.kit.names import visible
from rules.kit.typed import split_outside_brackets

HASHTAG = "#"

_TAGS = re.compile(r"[\[<]/?(?:[bius]|br|hr|color|size|font|cent\w+|quote|spoiler)\b[^\]>]*[\]>]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_{1,2}|`|~~)(?![\s,*])(.+?)(?<!\s)\1")
_HASHTAG = re.compile(r"(?<!\S)#(\w+)\b(?!:)")
_MARK = re.compile(
    r"(?:[^\w«\"]|[_ℹ①-⒛❶-➓]|\d\ufe0f?\u20e3|\d{1,2}(?:\.\d)?(?:[.)](?!\d)| [-—–] )"
    r"|[а-еa-f]\) |[IVX]{1,4}[.)] (?=[^A-Za-z]))+?"
    r"(?=$|[«\"]|-\d|[^\W\d_ℹ①-⒛❶-➓]|\d+(?![\d.)\ufe0f\u20e3]))"
)
_POINTER = re.compile(r"\s*(?:[-=]+>|[←-⇿➔-➾▶►▸]|\.{3,}(?=\s*\S)|::|(?<=\D)=(?!=))\s*")
_BRACKETS = str.maketrans("[【『「⟦〔{]】』」⟧〕}", "((((((()))))))")
_DOTS = "●★○☆"  # they rate a Discipline


@dataclass(frozen=True)
class Piece:
    text: str  # empty for a blank line
    mark: str = ""  # what its line is bulleted or numbered with


def pieces(text: str, labels: Iterable[str]) -> Iterator[Piece]:
    known = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    # «Имя: Мирон. Раса: маг», with or without the full stop
    run_on = re.compile(rf"(?:(?<![Дд]оп)\. | (?=[А-ЯЁ]))((?i:{known}):)")
    after_stop = re.compile(rf"(?<=[^\W\d]{{4}})\. (?=(?i:{known}):)")
    for line in _TAGS.sub("", text).splitlines():
        yield from (Piece(tag.replace("_", " "), HASHTAG) for tag in _HASHTAG.findall(line))
        mark, line = _unmarked(_EMPHASIS.sub(r"\2", _HASHTAG.sub("", line)).strip())
        if mark.startswith("1"):  # «1) Имя: Мирон 2) Раса: маг»
            line = re.sub(rf"(?<=[^:\s]) \d\d?[.)] ?(?=(?i:{known}):)", ";", line)
        label, colon, rest = _separated(_undecorated(line)).partition(":")
        line = after_stop.sub(";", label + colon) + run_on.sub(r";\1", rest)
        parts = [_unmarked(part)[1] for part in split_outside_brackets(line, ";")]
        yield from (Piece(part.rstrip(" .!~"), mark) for part in parts or [""])


def _unmarked(line: str) -> tuple[str, str]:
    found = None if re.match(r"-\d", line) else _MARK.match(line)
    return (
        (re.sub(r"[\dIVX]+", "1", found[0]).strip(), line[found.end() :]) if found else ("", line)
    )


def _undecorated(line: str) -> str:
    line = _POINTER.sub(": ", visible(re.sub("[│┃║︱丨]", "|", line))).translate(_BRACKETS)
    line = re.sub("[•·]*°[•·°]*", " ", line)
    line = "".join(" " if _is_ornament(character) else character for character in line)
    if line.count(")") > line.count("(") and re.match(r"[^(]*\)", line):  # was «[Имя] Мирон»
        line = line.replace(")", "" if ":" in line else ":", 1)
    return re.sub(r"\s*:[\s:]*", ": ", " ".join(line.split())).rstrip(" -—–=_")


def _is_ornament(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Sk", "Me") and character not in _DOTS


def _separated(line: str) -> str:
    """Pipes, slashes and dots between fields, as semicolons."""
    line = re.sub(r"\|| /{1,2} (?!\d)|(?<!\d) / ", ";", line)
    return line if re.search("••|•(?:,|$)", line) else re.sub(" [•·] ", ";", line)
