"""The text that a message carries, and which of its words are not the author's deeds."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from aiogram.types import Message

from rules.engine.post import Part

STRUCK, QUOTED = "strikethrough", "blockquote"

_MARKS = dict.fromkeys((QUOTED, "expandable_blockquote", "pull_quote", "pullquote"), QUOTED)
_MARKS[STRUCK] = STRUCK
_BLOCK_LISTS = ("blocks", "items", "cells")
_TEXT_FIELDS = ("summary", "text", "alternative_text", "caption")
_LONGEST_HEADING = 4  # words
_TRIMMINGS = re.compile(r"[#@]\w+|\(\(.*?\)\)|^(?:[^\n=]*=|\W*(?:итог|остат)).*", re.I | re.M)


class Run(NamedTuple):
    text: str
    mark: str = ""


def part_of(message: Message) -> Part | None:
    if message.rich_message:
        runs = list(rich_runs(message.rich_message.model_dump(mode="json", exclude_none=True)))
    else:
        runs = list(_plain_runs(message))
    text = "".join(run.text for run in runs)
    if not text.strip():
        return None
    muted = (STRUCK,) if _is_all_quoted(runs) else (STRUCK, QUOTED)
    masked = "".join(_blank(run.text) if run.mark in muted else run.text for run in runs)
    return Part(
        message_id=message.message_id,
        text=text,
        masked=None if masked == text else masked,
        sent_at=message.date.timestamp(),
        is_caption=bool(message.caption),
    )


def _is_all_quoted(runs: Sequence[Run]) -> bool:
    """Then the quote is only a frame. A heading, tags, asides and a sum may stand outside it."""
    first = next((place for place, run in enumerate(runs) if run.mark == QUOTED), None)
    if first is None:
        return False
    before, after = (
        _TRIMMINGS.sub("", "".join(run.text for run in side if not run.mark))
        for side in (runs[:first], runs[first:])
    )
    return _is_heading(before) and not any(map(str.isalpha, after))


def _is_heading(text: str) -> bool:
    """A few words that are no sentence: a name, «Ход 3», a command."""
    return len(re.findall(r"\w+", text)) <= _LONGEST_HEADING and not re.search(r"\w[.!?…]", text)


def _blank(text: str) -> str:
    return "".join(character if character == "\n" else " " for character in text)


def _plain_runs(message: Message) -> Iterator[Run]:
    """Entity offsets count UTF-16 units, of which an emoji takes two."""
    entities = [e for e in message.entities or message.caption_entities or () if e.type in _MARKS]
    entities.sort(key=lambda entity: entity.type == STRUCK)  # it holds inside a quote too
    marks = {u: _MARKS[e.type] for e in entities for u in range(e.offset, e.offset + e.length)}
    text, unit = message.text or message.caption or "", 0
    for character in text if marks else (text,):
        yield Run(character, marks.get(unit, ""))
        unit += 2 if character > "\uffff" else 1


def rich_runs(node: Any, mark: str = "") -> Iterator[Run]:
    if isinstance(node, str):
        yield Run(node, mark)
    elif isinstance(node, list):
        for child in node:
            yield from rich_runs(child, mark)
    elif isinstance(node, dict):
        mark = mark if mark == STRUCK else _MARKS.get(node.get("type", ""), mark)
        for field in _TEXT_FIELDS:
            yield from rich_runs(node.get(field), mark)
        blocks = [block for field in _BLOCK_LISTS for block in node.get(field, ())]
        for place, block in enumerate(blocks):
            yield Run("\n" * bool(place or "summary" in node))
            yield from rich_runs({"blocks": block} if isinstance(block, list) else block, mark)


def typed_part(message: Message | None, typed: str) -> Part:
    """A command's argument, with the formatting that it has in the message."""
    part = part_of(message) if message else None
    start = part.text.rfind(typed) if part else -1
    return (
        part.cut(start, start + len(typed))
        if part and start >= 0
        else Part(message_id=0, text=typed)
    )
