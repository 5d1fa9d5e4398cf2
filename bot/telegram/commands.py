"""The list of chat commands. Typing one, pressing its button or answering its question runs it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiogram.types import BotCommand
from aiogram.utils.formatting import Text, TextLink

from bot.telegram.visit import Visit
from bot.views.outgoing import Row, compose
from models.base import Frozen
from rules.engine.phrases import fold

_SLASHED = re.compile(r"/(\w+)(?:@\w+)?(?:\s|$)")

Handler = Callable[[Visit, str], Awaitable[None]]


@dataclass(frozen=True)
class ChatCommand:
    name: str
    handler: Handler
    menu: str


COMMANDS: dict[str, ChatCommand] = {}  # by every name and alias


def command(name: str, *aliases: str, menu: str = "") -> Callable[[Handler], Handler]:
    """`menu` is its line in Telegram's command menu; without one it is not listed."""

    def register(handler: Handler) -> Handler:
        COMMANDS.update(dict.fromkeys((name, *aliases), ChatCommand(name, handler, menu)))
        return handler

    return register


def is_command(text: str) -> bool:
    """Ours or another bot's. «/ударил» is neither."""
    word = _SLASHED.match(text)
    return bool(word and (word[1].isascii() or fold(word[1]) in COMMANDS))


def command_menu() -> list[BotCommand]:
    listed = {each.name: each.menu for each in COMMANDS.values() if each.menu}
    return [BotCommand(command=name, description=line) for name, line in listed.items()]


class Asked(Frozen):
    """The user's next message goes to this command, after `prefix`."""

    command: str
    prefix: str = ""


def ask(visit: Visit, name: str, question: Row, *more: Row, prefix: str = "") -> None:
    """The mention makes Telegram open the reply box for this user alone."""
    visit.keep(Asked(command=name, prefix=prefix))
    called = TextLink(visit.user.name, url=f"tg://user?id={visit.user.id}")
    visit.reply(compose([Text(called, ", ", question), *more], asks=True))
