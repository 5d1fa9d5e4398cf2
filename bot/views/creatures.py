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
from rules.kit.ruleset import SheetField
from rules.kit.sheets import COMMON, NICKNAMES, Sheet

# What /npc gets from its buttons.
PICK, NEW, UNITE, DIVIDE, DROP = "#pick", "#new", "#unite", "#divide", "#drop"


def mark(kind: Sheet) -> str:
    return str(crc32(fold(kind.name).encode()))


def of_kind(session: Session, marked: str) -> list[str]:
    sheets = (seat.sheet for seat in session.fight.seats.values() if seat.sheet.npc)
    kinds = {s.name: (s, s.but(name=s.name.rstrip("0123456789 "))) for s in sheets}
    return [name for name, both in kinds.items() if marked in map(mark, both)]


def _press(session: Session, label: str, arguments: str) -> Button:
    return button(label, CommandPress(name="npc", arguments=arguments, fight=session.fight.id))


def bestiary_message(session: Session, kinds: Sequence[Sheet]) -> Outgoing:
    buttons = (_press(session, kind.name, f"{PICK} {mark(kind)}") for kind in reversed(kinds))
    new = _press(session, say("creature_new_button"), NEW)
    typed = Text(say("creature_new"), Code(f"/npc {example(session)}"))
    heading = say("bestiary" if kinds else "bestiary_empty")
    return compose([heading, typed], [*fitted(buttons), [new]])


def form(session: Session) -> tuple[SheetField, ...]:
    return (*session.book.wording.creature_form, *session.book.form)


def example(session: Session) -> str:
    return say("creature_example", field=form(session)[0].example)


def unknown_rows(session: Session, unknown: Sequence[str]) -> list[Row]:
    pieces = ", ".join(f"«{clip(piece, 40)}»" for piece in unknown[:5])
    labels = ", ".join(field.label for field in (*COMMON[1:], *form(session), NICKNAMES))
    return [say("sheet_not_understood", pieces=pieces, labels=labels)] * bool(unknown)


def count_message(session: Session, kind: Sheet) -> Outgoing:
    counts = (_press(session, f"×{n}", f"{PICK} {mark(kind)} {n}") for n in range(1, 7))
    return compose([say("creatures_how_many", name=kind.name)], [list(counts)])


def brought_message(
    session: Session, kind: Sheet, names: Sequence[str], rows: Sequence[Row]
) -> Outgoing:
    board, first = session.board, session.board.fighter(names[0])
    sheet = clip(session.book.describe(first.own), 1500)
    echo = Text(Bold(listed(names)), say("creatures_brought", side=first.side), sheet)
    if board.phase != "lobby":
        return compose([echo, *rows])
    label, way = ("divide_button", DIVIDE) if session.fight.party else ("unite_button", UNITE)
    more = [_press(session, say("more_creatures_button"), ""), _press(session, say(label), way)]
    begin = button(say("begin_fight_button"), CommandPress(name="begin", fight=session.fight.id))
    drop = _press(session, say("drop_creatures_button"), f"{DROP} {mark(kind)}")
    return compose([echo, *rows], [more, [*[begin] * bool(board.enemies(first.name)), drop]])


def field_refusal(session: Session, refusal: SheetRefusal) -> Refusal:
    field = next((each for each in form(session) if each.key == refusal.field), None)
    if not field:
        return refusal
    values = {"label": capital(field.label), "why": refusal, "example": field.example}
    return say.refusal("creature_field", "sheet", **values)
