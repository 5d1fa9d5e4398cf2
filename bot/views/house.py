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
from rules import house, library

_MOST_CHANGES = 30
_MOST_IN_MENU = 8
_FOR_FUTURE_FIGHTS = "Действует на новые бои; уже открытый идёт по прежним правилам."

SettingsOp = Literal["menu", "markup", "flip", "export", "resetting", "reset", "sharing", "share"]


class SettingsPress(CallbackData, prefix="h"):
    rulebook: str
    op: SettingsOp
    key: str = ""  # a switch's; for `share`, "on" or "off"


class FilePress(CallbackData, prefix="hf"):
    """The sender and the message name the file that is waiting."""

    user: int
    message: int
    apply: bool


def _press(
    name: str, label: str, op: SettingsOp, key: str = "", style: Style | None = None
) -> Button:
    return button(label, SettingsPress(rulebook=name, op=op, key=key), style)


def _bullets(lines: Sequence[str], most: int) -> Iterator[Row]:
    yield from (f"• {clip(line, 110)}" for line in lines[:most])
    if len(lines) > most:
        yield f"… и ещё {len(lines) - most}"


def is_markup(key: str) -> bool:
    return key.startswith("markup.")


def _switches(name: str, settings: ChatSettings, *, markup: bool) -> Iterator[list[Button]]:
    values = library.open_rulebook(name, settings.house.get(name)).ruleset.model_dump(mode="json")
    for switch in house.switches(name):
        if is_markup(switch.key) == markup:
            yield [_press(name, switch_label(switch, values), "flip", switch.key)]


def settings_menu(name: str, settings: ChatSettings) -> Outgoing:
    own = settings.house.get(name, {})
    title = library.open_rulebook(name, own).ruleset.title
    rows: list[Row] = [Bold(f"Настройки чата · {title}"), _FOR_FUTURE_FIGHTS]
    if changed := house.changes(name, {}, own):
        rows += ["", "Изменено:", *_bullets(changed, _MOST_IN_MENU)]
    rows += ["", "Остальное меняется в файле: скачайте его, поправьте и пришлите сюда."]
    sharing = f"Делиться постами: {'да' if settings.shares_posts else 'нет'}"
    reset = [_press(name, "Сбросить", "resetting")] if own else []
    keyboard = [
        *_switches(name, settings, markup=False),
        [_press(name, "Разметка постов", "markup"), button("Словарь", CommandPress(name="teach"))],
        [_press(name, "Скачать файл", "export"), *reset],
        [_press(name, sharing, "sharing")],
    ]
    return compose(rows, keyboard)


def markup_menu(name: str, settings: ChatSettings) -> Outgoing:
    rows: list[Row] = [Bold("Разметка постов"), "Что у вас чем обозначают?", _FOR_FUTURE_FIGHTS]
    keyboard = [*_switches(name, settings, markup=True), [_press(name, "« Назад", "menu")]]
    return compose(rows, keyboard)


def reset_question(name: str, settings: ChatSettings) -> Outgoing:
    changed = house.changes(name, settings.house.get(name, {}), {})
    rows = [Bold("Вернуть исходные правила?"), *_bullets(changed, _MOST_CHANGES)]
    rows += ["", "Словарь чата останется."] if settings.taught else []
    keyboard = [
        [_press(name, "Да, сбросить", "reset", style="danger"), _press(name, "« Назад", "menu")],
        [_press(name, "Сначала скачать файл", "export")],
    ]
    return compose(rows, keyboard)


def sharing_question(name: str, settings: ChatSettings) -> Outgoing:
    rows: list[Row] = [
        Bold("Делиться постами"),
        "Если разрешить, владелец бота сможет выгрузить принятые посты этого чата, в том числе "
        "прошлые, вместе с исправлениями: по ним меня учат читать точнее. Спросите игроков.",
        "",
        f"Сейчас {'разрешено' if settings.shares_posts else 'запрещено'}. Решает админ чата.",
    ]
    label, key = ("Не делиться", "off") if settings.shares_posts else ("Да, делиться", "on")
    return compose(rows, [[_press(name, label, "share", key), _press(name, "« Назад", "menu")]])


def exported(name: str, settings: ChatSettings) -> Outgoing:
    text = house.export(name, settings.house.get(name, {}), settings.taught)
    caption = "Правила и словарь этого чата. Поправьте файл в блокноте и пришлите сюда."
    return compose([caption], file=Attachment(name=f"{name}.toml", text=text))


def file_preview(title: str, changed: Sequence[str], press: FilePress) -> Outgoing:
    rows = [Bold(f"{title}: что изменится"), *_bullets(changed, _MOST_CHANGES)]
    cancel = press.model_copy(update={"apply": False})
    keyboard = [[button("Применить", press, "success"), button("Не надо", cancel)]]
    return compose([*rows, "", _FOR_FUTURE_FIGHTS], keyboard)


def file_applied(name: str, title: str, changed: Sequence[str], by: str) -> Outgoing:
    rows = [Bold(f"{title}: правила изменены ({by})"), *_bullets(changed, _MOST_CHANGES)]
    keyboard = [
        [
            button("Новый бой", CommandPress(name="fight", arguments=name), "primary"),
            button("Настройки", CommandPress(name="settings", arguments=name)),
        ]
    ]
    return compose([*rows, "", _FOR_FUTURE_FIGHTS], keyboard)
