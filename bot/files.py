"""Reading the text files that an operator names, however they were saved."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import nlp
from bot.failure import Failure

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
