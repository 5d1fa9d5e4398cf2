"""/settings, and the preview of a house-rules file."""

from collections.abc import Iterator, Sequence
from typing import Literal

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold

from bot.models.chat import ChatSettings
from bot.models.outgoing import Attachment, Button, Outgoing, Style
from bot.views.layout import Row, button, clip, compose
from bot.views.presses import CommandPress
from bot.views.rules import switch_label
from bot.words import say
from rules import house, library

_MOST_CHANGES = 30
_MOST_IN_MENU = 8

SettingsOp = Literal["menu", "markup", "flip", "export", "resetting", "reset", "sharing", "share"]


class SettingsPress(CallbackData, prefix="h"):
    rulebook: str
    op: SettingsOp
    key: str = ""  # a switch's; for `share`, "on" or "off"; for `export`, "brief"


class FilePress(CallbackData, prefix="hf"):
    """The sender and the message name the file that is waiting."""

    user: int
    message: int
    apply: bool


def _press(
    name: str, label: str, op: SettingsOp, key: str = "", style: Style | None = None
) -> Button:
    return button(label, SettingsPress(rulebook=name, op=op, key=key), style)


def bullets(lines: Sequence[str], most: int) -> Iterator[Row]:
    yield from (f"• {clip(line, 130)}" for line in lines[:most])
    if len(lines) > most:
        yield say("and_more", n=len(lines) - most)


def term(*, lasts: bool) -> str:
    return say("for_future_fights" if lasts else "for_this_fight")


def is_markup(key: str) -> bool:
    return key.startswith("markup.")


def _switches(name: str, settings: ChatSettings, *, markup: bool) -> Iterator[list[Button]]:
    values = library.open_rulebook(name, settings.house.get(name)).ruleset.model_dump(mode="json")
    for switch in house.switches(name):
        if is_markup(switch.key) == markup:
            yield [_press(name, switch_label(switch, values), "flip", switch.key)]


def settings_menu(
    name: str, settings: ChatSettings, *, lasts: bool, has_reader: bool = False
) -> Outgoing:
    own = settings.house.get(name, {})
    title = library.open_rulebook(name, own).ruleset.title
    rows: list[Row] = [Bold(say("settings_title", title=title)), term(lasts=lasts)]
    if changed := house.changes(name, {}, own):
        rows += ["", say("settings_changed"), *bullets(changed, _MOST_IN_MENU)]
    rows += ["", say("settings_in_file")]
    sharing = say("sharing_switch", state=say("yes" if settings.shares_posts else "no"))
    reader = say("reader_switch", state=say("yes" if settings.uses_reader else "no"))
    reset = [_press(name, say("reset_button"), "resetting")] if own else []
    keyboard = [
        *_switches(name, settings, markup=False),
        [
            _press(name, say("markup"), "markup"),
            button(say("dictionary_button"), CommandPress(name="teach")),
        ],
        [button(say("rule_button"), CommandPress(name="rule", arguments=name))],
        [_press(name, say("export_button"), "export"), *reset],
        [_press(name, say("export_changes_button"), "export", "brief")] if own else [],
        [_press(name, sharing, "sharing")],
        [button(reader, CommandPress(name="reader"))] if has_reader else [],
    ]
    return compose(rows, keyboard)


def markup_menu(name: str, settings: ChatSettings, *, lasts: bool) -> Outgoing:
    rows: list[Row] = [Bold(say("markup")), say("markup_prompt"), term(lasts=lasts)]
    keyboard = [*_switches(name, settings, markup=True), [_press(name, say("back_button"), "menu")]]
    return compose(rows, keyboard)


def reset_question(name: str, settings: ChatSettings, *, lasts: bool) -> Outgoing:
    changed = house.changes(name, settings.house.get(name, {}), {})
    rows = [Bold(say("reset_question")), *bullets(changed, _MOST_CHANGES)]
    rows += ["", say("dictionary_stays")] if settings.taught else []
    rows += ["", term(lasts=lasts)]
    keyboard = [
        [
            _press(name, say("confirm_reset_button"), "reset", style="danger"),
            _press(name, say("back_button"), "menu"),
        ],
        [_press(name, say("export_first_button"), "export")],
    ]
    return compose(rows, keyboard)


def sharing_question(name: str, settings: ChatSettings) -> Outgoing:
    rows: list[Row] = [
        Bold(say("sharing_title")),
        say("sharing_explained"),
        "",
        say("sharing_on" if settings.shares_posts else "sharing_off"),
    ]
    label, key = (
        (say("stop_sharing_button"), "off")
        if settings.shares_posts
        else (say("share_button"), "on")
    )
    return compose(
        rows, [[_press(name, label, "share", key), _press(name, say("back_button"), "menu")]]
    )


def exported(name: str, settings: ChatSettings, *, brief: bool) -> Outgoing:
    text = house.export(name, settings.house.get(name, {}), settings.taught, brief=brief)
    caption = say("export_caption")
    return compose([caption], file=Attachment(name=f"{name}.toml", text=text))


def file_preview(
    title: str, changed: Sequence[str], press: FilePress, notes: Sequence[str], *, lasts: bool
) -> Outgoing:
    rows = [Bold(say("preview_of_rules", title=title)), *bullets(changed, _MOST_CHANGES)]
    cancel = press.model_copy(update={"apply": False})
    keyboard = [
        [button(say("apply_button"), press, "success"), button(say("discard_button"), cancel)]
    ]
    return compose([*rows, "", *notes, "", term(lasts=lasts)], keyboard)


def file_applied(
    name: str, title: str, changed: Sequence[str], by: str, *, lasts: bool
) -> Outgoing:
    rows = [Bold(say("rules_applied", title=title, by=by)), *bullets(changed, _MOST_CHANGES)]
    keyboard = [
        [
            button(say("new_fight_button"), CommandPress(name="fight", arguments=name), "primary"),
            button(say("settings_button"), CommandPress(name="settings", arguments=name)),
        ]
    ]
    return compose([*rows, "", term(lasts=lasts)], keyboard if lasts else [])
