"""A chat's house rules: sent as a file, or changed with the buttons of /settings."""

import asyncio
from io import BytesIO
from typing import Any

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.exceptions import AiogramError
from aiogram.types import CallbackQuery, Document, Message
from aiohttp import ClientError

import nlp
from bot.storage import memos
from bot.telegram.commands import command
from bot.telegram.routers.lobby import find_rulebook, offer_rulebooks
from bot.telegram.routers.teach import set_taught
from bot.telegram.visit import Visit
from bot.views import house as views
from bot.views.house import FilePress, SettingsPress
from bot.views.outgoing import compose
from bot.views.teach import entry
from models.base import Frozen
from models.note import Refusal
from rules import house, library
from rules.engine.roles import Denied, Right
from rules.engine.words import say
from rules.house import teaching

router = Router()

_APPLY_WITHIN = 24 * 3600
_DOWNLOAD_SECONDS = 15
_SUFFIXES = (".toml", ".toml.txt")  # Notepad adds the second by itself
_GONE = "Эта кнопка устарела. Откройте настройки заново: /settings"


class SentRules(Frozen):
    """A file that waits to be applied. It is loaded again then, by whatever version is running."""

    message: int
    text: str


class _SmallFile(BytesIO):
    """Telegram need not state a file's size beforehand."""

    def write(self, data: Any, /) -> int:
        house.require_small(self.tell() + len(data))
        return super().write(data)


@router.message(F.document.file_name.lower().endswith(_SUFFIXES), F.document.as_("document"))
async def sent(message: Message, visit: Visit, document: Document) -> None:
    try:
        await visit.require(Right.CONFIGURE)
    except Denied as denied:
        if message.caption and visit.live and visit.live.fight.characters(visit.user):
            raise SkipHandler from denied
        raise Refusal("Правила чата меняют только судья открытого боя и админы.") from denied
    try:
        text = await _download(visit, document)
        rules = await asyncio.to_thread(house.load, text)
        changed = _changes(visit, rules)
    except Refusal as refusal:
        raise Refusal(f"Файл не подошёл, правила прежние.\n{refusal.note.text}") from refusal
    if not changed:
        return visit.say("Файл в порядке, но ничего не меняет: здесь уже такие правила.")
    visit.keep(SentRules(message=message.message_id, text=text))
    press = FilePress(user=visit.user.id, message=message.message_id, apply=True)
    visit.reply(views.file_preview(_title(rules), changed, press))


async def _download(visit: Visit, document: Document) -> str:
    house.require_small(document.file_size or 0)
    file = _SmallFile()
    try:
        await visit.services.bot.download(document.file_id, file, timeout=_DOWNLOAD_SECONDS)
    except (AiogramError, ClientError, TimeoutError):
        # The cause is dropped, since the address in it holds the bot's token.
        raise Refusal("Не получилось его скачать. Пришлите ещё раз.") from None
    try:
        return nlp.decode(file.getvalue())
    except ValueError as error:
        raise Refusal("Это не текстовый файл. Сохраните его в блокноте, в UTF-8.") from error


def _title(rules: house.HouseRules) -> str:
    return str(library.open_rulebook(rules.rulebook, rules.settings).ruleset.title)


def _changes(visit: Visit, rules: house.HouseRules) -> list[str]:
    name, known = rules.rulebook, visit.settings.taught
    book = library.open_rulebook(name, rules.settings)
    words = [each for each in teaching.learned(known, book.ruleset.taught) if each not in known]
    return [
        *house.changes(name, visit.settings.house.get(name, {}), rules.settings),
        *(f"В словарь, сразу: {entry(each, book.kinds)}" for each in words),
    ]


@router.callback_query(FilePress.filter())
async def decided(query: CallbackQuery, visit: Visit, callback_data: FilePress) -> None:
    await visit.require(Right.CONFIGURE)
    since = visit.world.now - _APPLY_WITHIN
    waiting = await memos.recall(visit.db, visit.place, callback_data.user, SentRules, since)
    if not waiting or waiting.message != callback_data.message:
        raise Refusal("Этот файл уже разобран или устарел. Пришлите его ещё раз.")
    visit.writes.append(memos.drop(visit.place, callback_data.user, SentRules))
    if not callback_data.apply:
        return visit.turn_page(compose(["Файл не применён, правила прежние."]))
    rules = await asyncio.to_thread(house.load, waiting.text)
    name, changed = rules.rulebook, _changes(visit, rules)
    words = library.open_rulebook(name, rules.settings).ruleset.taught
    _set_house(visit, name, {k: v for k, v in rules.settings.items() if k != "taught"})
    visit.change_settings(rulebook=name)
    await set_taught(visit, teaching.learned(visit.settings.taught, words))
    visit.turn_page(views.file_applied(name, _title(rules), changed, visit.user.name))


def _set_house(visit: Visit, name: str, settings: library.Settings) -> None:
    books = {**visit.settings.house, name: settings}
    visit.change_settings(house={book: dict(own) for book, own in books.items() if own})


@command("settings", "настройки", menu="настройки чата")
async def settings(visit: Visit, typed: str) -> None:
    current = visit.live.fight.rulebook if visit.live else visit.settings.rulebook
    name = find_rulebook(visit, typed) if typed else current
    if not name:
        return offer_rulebooks(visit, typed, "settings")
    visit.reply(views.settings_menu(name, visit.settings))


@router.callback_query(SettingsPress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: SettingsPress) -> None:
    name, op, key = callback_data.rulebook, callback_data.op, callback_data.key
    if name not in library.names():
        raise Refusal(_GONE)
    if op == "export":
        return visit.reply(views.exported(name, visit.settings))
    if op in ("flip", "resetting", "reset"):
        await visit.require(Right.CONFIGURE)
    if op == "flip":
        _flip(visit, name, key)
    elif op == "reset":
        _set_house(visit, name, {})
        visit.toast = "Правила снова исходные."
    elif op == "share":
        await visit.require(Right.ADMINISTER)
        visit.change_settings(shares_posts=key == "on")
    pages = {
        "markup": views.markup_menu,
        "resetting": views.reset_question,
        "sharing": views.sharing_question,
    }
    page = pages.get("markup" if views.is_markup(key) else op, views.settings_menu)
    visit.turn_page(page(name, visit.settings))


def _flip(visit: Visit, name: str, key: str) -> None:
    switch = next((each for each in house.switches(name) if each.key == key), None)
    if not switch:
        raise Refusal(_GONE)
    own = visit.settings.house.get(name, {})
    now = library.open_rulebook(name, own).ruleset.model_dump(mode="json")
    changed = library.merged(own, switch.stepped(now))
    try:
        library.open_rulebook(name, changed)
    except ValueError as error:
        raise say.refusal("switch_unfit", label=switch.label) from error
    _set_house(visit, name, house.overrides(name, changed))
