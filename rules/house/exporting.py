"""House rules as a file to edit and send back."""

from collections.abc import Iterable
from typing import Any

import tomli_w

from models.scene import Taught
from rules import library
from rules.house import teaching
from rules.house.comparing import in_full
from rules.house.source import MAX_BYTES
from rules.house.words import say

_ROOM = MAX_BYTES // 2  # to edit in, and for an editor that saves as UTF-16


def export(
    name: str, settings: library.Settings, taught: Iterable[Taught] = (), *, brief: bool = False
) -> str:
    """Every setting, to have something to edit; if `brief` or too long, only the changes."""
    book = library.open_rulebook(name, settings)
    meanings = (
        (t.phrase, teaching.meaning(t, book.kinds)) for t in (*book.ruleset.taught, *taught)
    )
    words = {phrase: meaning for phrase, meaning in meanings if meaning}
    whole = _file(name, in_full(name, settings), words)
    return whole if not brief and len(whole.encode()) <= _ROOM else _file(name, settings, words)


def _file(name: str, settings: library.Settings, words: dict[str, str]) -> str:
    table: dict[str, Any] = {"extends": name, **settings}
    table.pop("taught", None)
    return f"{say('file_header')}\n{tomli_w.dumps(table | {'taught': words}, indent=2)}"
