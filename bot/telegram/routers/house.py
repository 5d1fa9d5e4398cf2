"""A chat's house rules: sent as a file or pasted, or changed with the buttons of /settings."""

import asyncio
import re
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.exceptions import AiogramError
from aiogram.types import CallbackQuery, Document, Message
from aiohttp import ClientError

import nlp
from bot.models.outgoing import Outgoing
from bot.storage import memos
from bot.telegram import rule_history
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.reach import Reach
from bot.telegram.routers.lobby import find_rulebook, offer_rulebooks
from bot.telegram.speed import When
from bot.views import house as views
from bot.views.house import FilePress, SettingsPress
from bot.views.layout import compose
from bot.views.teach import entry
from bot.words import say
from models.base import Frozen
from models.note import Refusal
from rules import house, library
from rules.engine.roles import Denied, Right
from rules.engine.words import say as engine_say
from rules.house import teaching

router = Router()

_APPLY_WITHIN = 24 * 3600
_DOWNLOAD_SECONDS = 15
_SUFFIXES = (".toml", ".toml.txt")  # Notepad adds the second by itself
PASTED = re.compile(r"(?m)^[\s`]*extends\s*=")


class SentRules(Frozen):
    """A file that waits to be applied. It is loaded again then, by whatever version is running."""

    message: int
    text: str


class _SmallFile(BytesIO):
    """Telegram need not state a file's size beforehand."""

    def write(self, data: Any, /) -> int:
        house.require_small(self.tell() + len(data))
        return super().write(data)


def is_rules_file(message: Message) -> bool:
    """Attached, or pasted as a message."""
    if message.text:
        return not message.text.startswith("/") and bool(PASTED.search(message.text))
    name = message.document.file_name if message.document else None
    return bool(name and name.lower().endswith(_SUFFIXES))


@router.message(When(F.func(is_rules_file)), When(F.document.as_("document")))
async def sent(message: Message, context: UpdateContext, document: Document) -> None:
    try:
        reach = await Reach.of(context)
    except Denied as denied:
        if message.caption and context.live and context.live.fight.characters(context.user):
            raise SkipHandler from denied
        raise say.refusal("rules_file_denied") from denied
    try:
        text = await _download(context, document)
    except Refusal as refusal:
        raise say.refusal("rules_file_unfit", cause=refusal.note.text) from refusal
    await propose_file(reach, text)


@router.message(When(F.func(is_rules_file)), When(F.text))
async def pasted(message: Message, context: UpdateContext) -> None:
    try:
        reach = await Reach.of(context)
    except Denied as denied:
        raise say.refusal("rules_file_denied") from denied
    await propose_file(reach, message.text or "")


async def propose_file(reach: Reach, text: str, notes: Sequence[str] = ()) -> None:
    context = reach.context
    try:
        rules = await asyncio.to_thread(house.load, text)
        changed = _changes(reach, rules)
    except Refusal as refusal:
        raise say.refusal("rules_file_unfit", cause=refusal.note.text) from refusal
    if not changed:
        return context.tell(say("rules_file_same"))
    number = context.message.message_id if context.message else rule_history.mark(context)
    context.keep(SentRules(message=number, text=text))
    press = FilePress(user=context.user.id, message=number, apply=True)
    context.reply(views.file_preview(_title(rules), changed, press, notes, lasts=reach.lasts))


async def _download(context: UpdateContext, document: Document) -> str:
    house.require_small(document.file_size or 0)
    file = _SmallFile()
    try:
        await context.services.bot.download(document.file_id, file, timeout=_DOWNLOAD_SECONDS)
    except (AiogramError, ClientError, TimeoutError):
        # The cause is dropped, since the address in it holds the bot's token.
        raise say.refusal("download_failed") from None
    try:
        return nlp.decode(file.getvalue())
    except ValueError as error:
        raise say.refusal("not_a_text_file") from error


def _title(rules: house.HouseRules) -> str:
    return str(library.open_rulebook(rules.rulebook, rules.settings).ruleset.title)


def _changes(reach: Reach, rules: house.HouseRules) -> list[str]:
    name, known = rules.rulebook, reach.words
    book = library.open_rulebook(name, rules.settings)
    words = [each for each in teaching.learned(known, book.ruleset.taught) if each not in known]
    return [
        *house.changes(name, reach.house(name), rules.settings),
        *(say("taught_at_once", entry=entry(each, book.kinds)) for each in words),
    ]


@router.callback_query(FilePress.filter())
async def decided(query: CallbackQuery, context: UpdateContext, callback_data: FilePress) -> None:
    reach = await Reach.of(context)
    since = context.world.now - _APPLY_WITHIN
    waiting = await memos.recall(context.db, context.place, callback_data.user, SentRules, since)
    if not waiting or waiting.message != callback_data.message:
        raise say.refusal("rules_file_gone")
    context.writes.append(memos.drop(context.place, callback_data.user, SentRules))
    if not callback_data.apply:
        return context.turn_page(compose([say("rules_file_declined")]))
    rules = await asyncio.to_thread(house.load, waiting.text)
    name, changed = rules.rulebook, _changes(reach, rules)
    words = library.open_rulebook(name, rules.settings).ruleset.taught
    await reach.set_house(name, {k: v for k, v in rules.settings.items() if k != "taught"})
    context.change_settings(rulebook=name)
    await reach.set_words(teaching.learned(reach.words, words))
    by = context.user.name
    context.turn_page(views.file_applied(name, _title(rules), changed, by, lasts=reach.lasts))


@command("settings")
async def settings(context: UpdateContext, typed: str) -> None:
    current = context.live.fight.rulebook if context.live else context.settings.rulebook
    name = find_rulebook(context, typed) if typed else current
    if not name:
        return offer_rulebooks(context, typed, "settings")
    context.reply(await _page(context, name, "menu"))


async def _page(context: UpdateContext, name: str, op: str) -> Outgoing:
    reach = await Reach.to_view(context, name)
    shown = context.settings.but(house={name: dict(reach.house(name))})
    match op:
        case "markup":
            return views.markup_menu(name, shown, lasts=reach.lasts)
        case "resetting":
            return views.reset_question(name, shown, lasts=reach.lasts)
        case "sharing":
            return views.sharing_question(name, shown)
    has_reader = bool(context.services.second)
    return views.settings_menu(name, shown, lasts=reach.lasts, has_reader=has_reader)


@router.callback_query(SettingsPress.filter())
async def pressed(
    query: CallbackQuery, context: UpdateContext, callback_data: SettingsPress
) -> None:
    name, op, key = callback_data.rulebook, callback_data.op, callback_data.key
    if name not in library.names():
        raise say.refusal("settings_stale")
    if op == "export":
        return context.reply(views.exported(name, context.settings, brief=key == "brief"))
    if op == "flip":
        await _flip(await Reach.of(context), name, key)
    elif op == "resetting":
        await context.require(Right.AMEND)
    elif op == "reset":
        await (await Reach.of(context)).set_house(name, {})
        context.toast = say("rules_reset")
    elif op == "share":
        await context.require(Right.ADMINISTER)
        context.change_settings(shares_posts=key == "on")
    context.turn_page(await _page(context, name, "markup" if views.is_markup(key) else op))


async def _flip(reach: Reach, name: str, key: str) -> None:
    switch = next((each for each in house.switches(name) if each.key == key), None)
    if not switch:
        raise say.refusal("settings_stale")
    own = reach.house(name)
    now = library.open_rulebook(name, own).ruleset.model_dump(mode="json")
    changed = library.merged(own, switch.stepped(now))
    try:
        library.open_rulebook(name, changed)
    except ValueError as error:
        raise engine_say.refusal("switch_unfit", label=switch.label) from error
    await reach.set_house(name, house.overrides(name, changed))
