"""/rule: its editor of buttons, the preview of a wish, and what follows it."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Literal

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold, Code, Italic, Text

from bot.models.outgoing import Button, Outgoing, Style
from bot.views.house import SettingsPress, bullets, term
from bot.views.layout import Row, button, compose, fitted, in_rows
from bot.views.presses import CommandPress
from bot.words import say
from rules import house, library
from rules.house import editor
from rules.house.systems import System
from rules.house.wishes import OWN_RULES, examples

_MOST_IN_MENU = 12
_MOST_CHANGES = 30

EditorOp = Literal[
    "menu", "section", "entry", "value", "type", "books", "systems", "system", "undo"
]


class EditorPress(CallbackData, prefix="u"):
    """A stale place in a list does no harm, since every change is shown before it is made."""

    rulebook: str
    op: EditorOp
    key: str = ""  # a section's or a system's
    item: int = -1  # an entry's place; for `undo`, the mark of the change
    option: int = 0


class WishPress(CallbackData, prefix="uw"):
    """The author and the mark name the wish that is waiting."""

    user: int
    mark: int
    op: Literal["apply", "discard", "own"]


def _press(
    name: str, label: str, op: EditorOp, key: str = "", item: int = -1, option: int = 0
) -> Button:
    return button(label, EditorPress(rulebook=name, op=op, key=key, item=item, option=option))


def title(name: str, own: library.Settings) -> str:
    return str(own.get("title") or library.defaults(name)["title"])


def _examples(wishes: Iterable[str]) -> list[Row]:
    """A tap copies one."""
    return [Text(Code(f"/rule {wish}")) for wish in wishes]


def menu(name: str, own: library.Settings, undoable: int | None) -> Outgoing:
    rows: list[Row] = [Bold(say("rule_title", title=title(name, own)))]
    if changed := house.changes(name, {}, own):
        rows += [say("settings_changed"), *bullets(changed, _MOST_IN_MENU)]
    rows += ["", say("rule_prompt"), *_examples(examples(name))]
    sections = (_press(name, label, "section", key) for key, label in editor.SECTIONS.items())
    export = button(
        say("export_changes_button"), SettingsPress(rulebook=name, op="export", key="brief")
    )
    keyboard = [
        *in_rows(sections, 2),
        [
            _press(name, say("systems_button"), "systems"),
            _press(name, say("books_button"), "books"),
        ],
        [_press(name, say("undo_last_button"), "undo", item=undoable)] if undoable else [],
        [export] if own else [],
    ]
    return compose(rows, keyboard)


def section(name: str, own: library.Settings, key: str) -> Outgoing:
    page = editor.page(name, own, key)
    rows: list[Row] = [Bold(f"{title(name, own)} · {editor.SECTIONS[key]}")]
    rows += [f"• {entry.name}: {entry.now}" for entry in page.entries]
    if page.examples:
        rows += ["", say("rule_examples"), *_examples(page.examples)]
    elif not page.entries:
        rows += [say("rule_section_absent")]
    entries = (_press(name, e.name, "entry", key, place) for place, e in enumerate(page.entries))
    keyboard = [
        *fitted(entries),
        [_press(name, say("add_rule_button"), "type", key)] if page.examples else [],
        [] if page.entries or page.examples else [_own_rules()],
        [_press(name, say("back_button"), "menu")],
    ]
    return compose(rows, keyboard)


def _own_rules() -> Button:
    return button(say("own_rules_button"), CommandPress(name="rule", arguments=OWN_RULES))


def entry(press: EditorPress, shown: editor.Entry, fitting: Iterable[int]) -> Outgoing:
    name, key, item = press.rulebook, press.key, press.item
    values = (_press(name, shown.wishes[n][0], "value", key, item, n) for n in fitting)
    last = [
        _press(name, say("type_value_button"), "type", key, item),
        _press(name, say("back_button"), "section", key),
    ]
    return compose([Text(Bold(shown.name), f": {shown.now}")], [*fitted(values), last])


def question(page: editor.Page, shown: editor.Entry | None) -> list[Row]:
    if shown:
        return [say("ask_rule_value", start=shown.start.strip())]
    return [say("ask_rule"), *(Text(Code(each)) for each in page.examples)]


def systems(name: str, ready: Sequence[System]) -> Outgoing:
    rows: list[Row] = [Bold(say("systems_button")), say("systems_prompt"), ""]
    rows += [Text(Bold(each.title), f". {each.description}") for each in ready]
    keyboard = [[_press(name, each.title, "system", each.key)] for each in ready]
    return compose(rows, [*keyboard, [_press(name, say("back_button"), "menu")]])


def system_notes(system: System) -> list[str]:
    """The comments that its file opens with."""
    comments = takewhile(lambda line: line.startswith("#"), system.text.splitlines())
    return [line.removeprefix("#").strip() for line in comments]


def _decision(label: str, press: WishPress, op: str, style: Style | None = None) -> Button:
    return button(say(label), press.model_copy(update={"op": op}), style)


def preview(
    title: str, changed: Sequence[str], notes: Sequence[str], press: WishPress, *, lasts: bool
) -> Outgoing:
    rows = [Bold(say("preview_of_rules", title=title)), *bullets(changed, _MOST_CHANGES)]
    rows += ["", *notes, "", Italic(term(lasts=lasts))]
    buttons = [
        _decision("apply_button", press, "apply", "success"),
        _decision("discard_button", press, "discard"),
    ]
    return compose(rows, [buttons])


def beyond(cause: str, press: WishPress) -> Outgoing:
    return compose([cause], [[_decision("own_rules_button", press, "own")]])


def applied(
    name: str, heading: str, changed: Sequence[str], notes: Sequence[str], mark: int, *, lasts: bool
) -> Outgoing:
    rows = [Bold(heading), *bullets(changed, _MOST_CHANGES), "", *notes]
    fight = button(say("new_fight_button"), CommandPress(name="fight", arguments=name))
    keyboard = [[_press(name, say("undo_rule_button"), "undo", item=mark), *([fight] * lasts)]]
    return compose([*rows, "", Italic(term(lasts=lasts))], keyboard)


def undone(heading: str, changed: Sequence[str]) -> Outgoing:
    return compose([Bold(heading), *bullets(changed, _MOST_CHANGES)])
