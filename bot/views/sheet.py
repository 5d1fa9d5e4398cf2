"""Building a character sheet by buttons, and echoing what was understood."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from aiogram.utils.formatting import Bold, Code, Text

from bot.models.desk import Desk
from bot.models.outgoing import Button, Outgoing
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.presses import CommandPress, SheetPress
from bot.views.results import move_button
from bot.views.wear import brought
from bot.words import say
from models.note import Note
from rules.engine.session import Session
from rules.kit.phrases import capital, fold
from rules.kit.ruleset import SheetField
from rules.kit.sheets import COMMON, NICKNAMES, Sheet
from rules.kit.typed import split_outside_brackets

_MOST_SAVED = 6
_MOST_NAMED = 8  # pieces that were not understood


def form(desk: Desk) -> tuple[SheetField, ...]:
    """Every field, with the sides already in the fight as choices."""
    named = dict.fromkeys(sheet.side for sheet in desk.seated)
    sides = tuple(dict.fromkeys((*filter(None, named), *say.tables["choices"]["sides"])))
    common = (f.but(choices=sides) if f.key == "side" else f for f in COMMON)
    return (*common, *desk.book.form, NICKNAMES)  # sent buttons name a field by its place


def is_chosen(sheet: Sheet, field: SheetField, choice: str) -> bool:
    return fold(choice) in map(fold, split_outside_brackets(sheet.value(field.key)))


def _press(desk: Desk, user: int, label: str, **fields: Any) -> Button:
    press = SheetPress(fight=desk.fight, user=user, **fields)
    return button(label, press, "success" if press.op == "done" else None)


def _summary(desk: Desk, sheet: Sheet) -> Iterator[Row]:
    yield Text(say("sheet_title"), Bold(sheet.name))
    for field in form(desk)[1:]:
        if value := sheet.value(field.key):
            yield f"{capital(field.label)}: {clip(value, 300)}"


def builder_message(
    desk: Desk,
    user: int,
    sheet: Sheet,
    place: int | None = None,
    problems: Sequence[Row] = (),
    *,
    asks_name: bool = False,
) -> Outgoing:
    """The choices for the field at `place`, or with none the list of fields."""
    rows = [*problems, "", *_summary(desk, sheet), ""]
    done = _press(desk, user, say("done_button"), op="done")
    if place is None:
        fields = (
            _press(desk, user, f"✎ {field.label}", op="field", field=index)
            for index, field in enumerate(form(desk))
        )
        naming = Text(Bold(say("ask_name")), say("ask_name_hint", name=sheet.name))
        rows += [naming] * asks_name
        return compose([*rows, say("sheet_review")], [*fitted(fields), [done]])
    field = form(desk)[place]
    choices = (
        _press(
            desk, user, "✓ " * is_chosen(sheet, field, c) + c, op="choose", field=place, choice=n
        )
        for n, c in enumerate(field.choices)
    )
    ways_on = [
        _press(desk, user, say("write_own_button"), op="type", field=place),
        _press(desk, user, say("next_button"), op="next", field=place),
    ]
    prompt = Bold(capital(field.label) + (say("tick_choices") if field.many else "?"))
    return compose([*rows, prompt], [*fitted(choices), ways_on])


def saved_message(desk: Desk, user: int, saved: Mapping[int, Sheet]) -> Outgoing:
    heroes = [
        _press(desk, user, sheet.name, op="saved", field=number)
        for number, sheet in list(saved.items())[:_MOST_SAVED]
    ]
    fresh = _press(desk, user, say("new_hero_button"), op="new")
    return compose([say("which_hero")], [*fitted(heroes), [fresh]])


def field_problem(field: SheetField, note: Note) -> list[Row]:
    named = note.but(text=f"{capital(field.label)}: {note.text[:1].lower()}{note.text[1:]}")
    return [named, Text(say("example"), Code(field.example))]


def unknown_rows(desk: Desk, unknown: Sequence[str]) -> list[Row]:
    if not unknown:
        return []
    pieces = ", ".join(f"«{clip(piece, 40)}»" for piece in unknown[:_MOST_NAMED])
    pieces += say("and_more", n=len(unknown) - _MOST_NAMED) if unknown[_MOST_NAMED:] else ""
    labels = ", ".join(field.label for field in form(desk)[1:])
    example = Code(f"/{'join' if desk.fight else 'hero'} {desk.book.wording.sheet_example}")
    return [
        say("sheet_not_understood", pieces=pieces, labels=labels),
        Text(say("example"), example),
    ]


def joined_message(session: Session, name: str, rows: Sequence[Row]) -> Outgoing:
    fighter = session.board.fighter(name)
    side = say("joined_side", side=fighter.side) if fighter.side != name else ""
    gender = say("joined", who=fighter, side=side)
    also = (
        clip(say("joined_nicknames", nicknames=", ".join(fighter.nicknames)), 200)
        if fighter.nicknames
        else ""
    )
    echo = Text(Bold(name), also, gender, clip(session.book.describe(fighter.own), 1500))
    carried = (clip(row, 600) for row in brought(session.fight.seats[name].sheet.baggage))
    in_lobby = session.board.phase == "lobby"
    begin = button(say("begin_fight_button"), CommandPress(name="begin", fight=session.fight.id))
    enough = len({fighter.side for fighter in session.board.fighters}) > 1
    answers = (m for m in session.book.moves(session.board) if m.urgent and m.who == name)
    keyboard = [
        *fitted(move_button(session, m) for m in answers),
        *[[begin]] * (in_lobby and enough),
    ]
    return compose([echo, *carried, *session.book.doubts(fighter.own), *rows], keyboard)
