"""Laying rows and buttons out as a message, within Telegram's limits and a phone's width."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Text, as_list, sizeof

from bot.models.outgoing import Button, Outgoing, Style
from models.note import Note

MAX_TEXT = 4096  # UTF-16 units
_MAX_ENTITIES = 100
_MAX_BUTTONS = 100

Row = str | Text | Note
Item = TypeVar("Item")


Keyboard = Sequence[Sequence[Button]]


def button(label: str, press: CallbackData, style: Style | None = None) -> Button:
    return Button(label=clip(label, 48), data=press.pack(), style=style)


def in_rows(items: Iterable[Item], width: int) -> list[list[Item]]:
    source = iter(items)
    return list(iter(lambda: list(islice(source, width)), []))


def fitted(buttons: Iterable[Button]) -> list[list[Button]]:
    """As many to a row as a phone shows without cutting the labels."""
    rows: list[list[Button]] = []
    for item in buttons:
        row = [*rows[-1], item] if rows else []
        if row and len(row) <= 5 and max(len(b.label) + 2 for b in row) * len(row) <= 45:
            rows[-1] = row
        else:
            rows.append([item])
    return rows


def clip(text: str, limit: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def _shown(row: Row) -> str | Text:
    if not isinstance(row, Note):
        return row
    return f"{'⛔' if row.blocks else '⚠️'} {row.text}" if row.code else row.text


def compose(rows: Iterable[Row], keyboard: Keyboard = (), **fields: Any) -> Outgoing:
    """Join rows into a message that Telegram will take. An empty row is a paragraph break."""
    kept: list[Row] = []
    for row in rows:
        if row != "" or (kept and kept[-1] != ""):
            kept.append(row)
    text, entities = as_list(*map(_shown, kept or ["…"])).render()
    text = text.rstrip()
    if sizeof(text) > MAX_TEXT:
        text = text.encode("utf-16-le")[: (MAX_TEXT - 1) * 2].decode("utf-16-le", "ignore") + "…"
    end = sizeof(text)
    inside = [e for e in entities if e.length and e.offset + e.length <= end][:_MAX_ENTITIES]
    return Outgoing(
        text=text,
        entities=tuple(entity.model_dump(mode="json", exclude_none=True) for entity in inside),
        keyboard=_within_limit(keyboard),
        codes=tuple(dict.fromkeys(r.code for r in kept if isinstance(r, Note) and r.code)),
        **fields,
    )


def _within_limit(keyboard: Keyboard) -> tuple[tuple[Button, ...], ...]:
    """Rows go from the middle, since the last one is the way back."""
    rows = [tuple(row) for row in keyboard if row]
    while sum(map(len, rows)) > _MAX_BUTTONS:
        del rows[-2]
    return tuple(rows)
