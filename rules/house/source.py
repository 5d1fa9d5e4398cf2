"""The text of a house-rules file: its limits, its table, and the line of each key."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from models.note import Refusal
from rules.house.tables import Path, dotted, leaves
from rules.house.words import say

# tomllib takes memory quadratic in the length of a dotted key, and recurses into brackets.
MAX_BYTES = 32 * 1024
MAX_LINE = 200
MAX_DEPTH = 8

_LEXEME = re.compile(
    r"""
      (?P<string>   "{3} (?:\\.|[^\\])*? "{3,5} | '{3} .*? '{3,5}
                  | " (?:\\[^\n]|[^"\\\n])* " | ' [^'\n]* ' )
    | (?P<comment>  \# [^\n]* )
    | [«“„‘] (?P<typographic> [^»”“’"\n]* ) [»”“’"]
    | (?P<words>    [\w-]+ (?:[ ]+[\w-]+)* )
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_SPACES = str.maketrans("\xa0\u202f\u2009", "   ", "\ufeff\u200b")
_MINUSES = str.maketrans("−–", "--")
_FENCE = re.compile(r"\s*```\w*\s*")  # comes along when an example is copied from a page
_HINTS = (
    (r"=\s*-?\d+,\d", "hint_comma"),
    (r"=\s*\d+:\d\d", "hint_quotes"),
    (r"(?i)=\s*(true|false|yes|no|on|off)\s*(#|$)", "hint_flag"),
    (r"=\s*(#|$)", "hint_empty"),
    (r"=\s*[A-Za-z][^\"']*$|=\s*\d+[dдк]\d", "hint_quotes"),
    (r"^\s*\[", "hint_header"),
)


@dataclass(frozen=True)
class Source:
    table: dict[str, Any]
    lines: dict[Path, int]

    def refusal(self, path: Path, problem: str) -> Refusal:
        """A key that the file lacks is blamed on the line of the nearest table above it."""
        ancestors = (path[:size] for size in range(len(path), 0, -1))
        line = next((self.lines[each] for each in ancestors if each in self.lines), 1)
        return _refusal(line, dotted(path), problem)


def require_small(size: int) -> None:
    if size > MAX_BYTES:
        raise say.refusal("too_big", n=MAX_BYTES // 1024)


def parse(text: str) -> Source:
    require_small(len(text.encode(errors="replace")))
    lines = re.split(r"\r\n|\r|\n", text.translate(_SPACES))
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_LINE:
            raise _at_line(number, line, say("long_line", n=MAX_LINE))
    statements = list(_statements(["" if _FENCE.fullmatch(line) else line for line in lines]))
    try:
        table = tomllib.loads("\n".join(statement for _, statement in statements))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_refusal(str(error), lines, statements) from error
    return Source(table, _key_lines(statements))


def _statements(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each header or assignment with its first line, in strict TOML."""
    first, number, depth, statement = 1, 1, 0, ""
    for lexeme in _LEXEME.finditer("\n".join(lines)):
        depth += (lexeme[0] in ("[", "{")) - (lexeme[0] in ("]", "}"))
        if depth > MAX_DEPTH:
            raise _at_line(number, lines[number - 1], say("too_deep"))
        number += lexeme[0].count("\n")
        if lexeme[0] == "\n" and depth <= 0:
            yield first, statement
            first, depth, statement = number, 0, ""
        else:
            statement += _strict(lexeme)
    yield first, statement


def _strict(lexeme: re.Match[str]) -> str:
    """People leave Russian words unquoted, and their editors curl the quotation marks."""
    if lexeme["typographic"] is not None:
        return json.dumps(lexeme["typographic"], ensure_ascii=False)
    if lexeme["words"] and not lexeme[0].isascii():
        return f'"{lexeme[0]}"'
    return lexeme[0] if lexeme["string"] else lexeme[0].translate(_MINUSES)


def _key_lines(statements: list[tuple[int, str]]) -> dict[Path, int]:
    lines: dict[Path, int] = {}
    header: Path = ()
    items: Counter[Path] = Counter()
    for number, statement in statements:
        table = tomllib.loads(statement)
        if statement.lstrip().startswith("["):
            header = _header(table)
            if statement.lstrip().startswith("[["):
                items[header] += 1
                header = (*header, items[header] - 1)
            paths = [header]
        else:
            paths = [path for path, _ in leaves(table, header)]
        for path in paths:
            for size in range(1, len(path) + 1):
                lines.setdefault(path[:size], number)
    return lines


def _header(table: Any) -> Path:
    if not table or not isinstance(table, dict):
        return ()
    ((key, inner),) = table.items()
    return (key, *_header(inner))


def _syntax_refusal(error: str, lines: list[str], statements: list[tuple[int, str]]) -> Refusal:
    found = re.search(r"at line (\d+)", error)
    number = int(found[1]) if found else len(lines)
    if not found or "Unclosed" in error:
        number = max(first for first, text in statements if first <= number and text.strip())
    line = lines[number - 1]
    if re.search("twice|overwrite|Duplicate|redefine|immutable", error):
        return _at_line(number, line, say("repeated"))
    hint = next((key for pattern, key in _HINTS if re.search(pattern, line)), "hint_syntax")
    return _at_line(number, line, say(hint))


def _at_line(number: int, line: str, problem: str) -> Refusal:
    return _refusal(number, line.partition("=")[0].strip()[:40], problem)


def _refusal(line: int, key: str, problem: str) -> Refusal:
    return say.refusal("at_key", line=line, key=key, problem=problem)
