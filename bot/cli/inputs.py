"""Files and rulesets as the command line names them."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import nlp
from bot.cli.failure import Failure
from models.note import Refusal
from rules import house, library

RulesOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="A rulebook, or a house-rules file.")
]
_LINE_BREAK = re.compile(r"\r\n?|\n")
_UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def _decoded(data: bytes, name: str) -> str:
    try:
        return nlp.decode(data)
    except ValueError as error:
        raise Failure(f"{name} is not text in UTF-8, UTF-16 or Windows-1251") from error


def read_text(path: str) -> str:
    """`-` is standard input."""
    try:
        return _decoded(sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes(), path)
    except OSError as error:
        raise Failure(f"cannot read {path}: {error.strerror}") from error


def read_lines(path: str) -> Iterator[str]:
    """Standard input is read as it comes, so that a program can wait for each answer."""
    if path != "-":
        yield from _LINE_BREAK.split(read_text(path))
        return
    for line in sys.stdin.buffer:
        whole = line + sys.stdin.buffer.read() if line.startswith(_UTF16_MARKS) else line
        yield from _LINE_BREAK.split(_decoded(whole, "standard input").rstrip("\r\n"))


def read_rules(typed: str) -> tuple[str, library.Settings]:
    if name := library.find(typed):
        return name, {}
    if not Path(typed).is_file():
        raise Failure(f"{typed} is neither a rulebook ({', '.join(library.names())}) nor a file")
    try:
        rules = house.load(read_text(typed))
    except Refusal as refusal:
        raise Failure(f"{typed}: {refusal}") from refusal
    return rules.rulebook, rules.settings
