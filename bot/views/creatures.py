"""The bestiary, and the creatures that have come in."""

from collections.abc import Sequence
from zlib import crc32

from aiogram.utils.formatting import Bold, Code, Text

from bot.models.outgoing import Button, Outgoing
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.presses import CommandPress
from bot.words import say
from models.note import Refusal
from rules.engine.session import Session
from rules.kit.fields import SheetRefusal
from rules.kit.phrases import capital, fold, listed
from rules.kit.sheets import Sheet

# What /npc gets from its buttons.
PICK, UNITE = "#pick", "#unite"


def mark(kind: Sheet) -> str:
    return str(crc32(fold(kind.name).encode()))


def _press(session: Session, label: str, arguments: str) -> Button:
    return button(label, CommandPress(name="npc", arguments=arguments, fight=session.fight.id))


def bestiary_message(session: Session, kinds: Sequence[Sheet]) -> Outgoing:
    buttons = (_press(session, kind.name, f"{PICK} {mark(kind)}") for kind in reversed(kinds))
    field = session.book.form[0].example
    example = Text(say("creature_new"), Code(say("creature_example", field=field)))
    return compose([say("bestiary" if kinds else "bestiary_empty"), example], fitted(buttons))


def count_message(session: Session, kind: Sheet) -> Outgoing:
    counts = (_press(session, f"×{n}", f"{PICK} {mark(kind)} {n}") for n in range(1, 7))
    return compose([say("creatures_how_many", name=kind.name)], [list(counts)])


def brought_message(session: Session, names: Sequence[str], rows: Sequence[Row]) -> Outgoing:
    board, first = session.board, session.board.fighter(names[0])
    sheet = clip(session.book.describe(first.own), 1500)
    echo = Text(Bold(listed(names)), say("creatures_brought", side=first.side), sheet)
    if board.phase != "lobby":
        return compose([echo, *rows])
    unite = [] if session.fight.party else [_press(session, say("unite_button"), UNITE)]
    begin = button(say("begin_fight_button"), CommandPress(name="begin", fight=session.fight.id))
    return compose([echo, *rows], [unite, [begin] * bool(board.enemies(first.name))])


def field_refusal(session: Session, refusal: SheetRefusal) -> Refusal:
    field = next((each for each in session.book.form if each.key == refusal.field), None)
    if not field:
        return refusal
    values = {"label": capital(field.label), "why": refusal, "example": field.example}
    return say.refusal("creature_field", "sheet", **values)
