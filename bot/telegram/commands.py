"""The list of chat commands. Typing one, pressing its button or answering its question runs it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from aiogram.types import (
    BotCommand,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeDefault,
    BotCommandScopeUnion,
)
from aiogram.utils.formatting import Text

from bot.telegram.context import UpdateContext
from bot.views.layout import Row, compose
from bot.views.mentions import mention
from models.base import Frozen
from rules.kit.phrases import fold

_SLASHED = re.compile(r"/(\w+)(?:@\w+)?(?:\s|$)")

Handler = Callable[[UpdateContext, str], Awaitable[None]]


@dataclass(frozen=True)
class ChatCommand:
    name: str
    handler: Handler
    menu: str


COMMANDS: dict[str, ChatCommand] = {}  # by every name and alias


def command(name: str, *aliases: str, menu: str = "") -> Callable[[Handler], Handler]:
    """`menu` is its line in Telegram's command menu, for those that `command_menus` lists."""

    def register(handler: Handler) -> Handler:
        COMMANDS.update(dict.fromkeys((name, *aliases), ChatCommand(name, handler, menu)))
        return handler

    return register


def is_command(text: str) -> bool:
    """Ours or another bot's. «/ударил» is neither."""
    word = _SLASHED.match(text)
    return bool(word and (word[1].isascii() or fold(word[1]) in COMMANDS))


def command_menus() -> list[tuple[BotCommandScopeUnion, list[BotCommand]]]:
    """A short list for each audience. Every command works for everyone, and /menu has them all."""

    def listed(names: str) -> list[BotCommand]:
        return [BotCommand(command=name, description=COMMANDS[name].menu) for name in names.split()]

    players = "fight join status pass roll menu rules help"
    return [
        (BotCommandScopeDefault(), listed(players)),
        (BotCommandScopeAllChatAdministrators(), listed(f"{players} undo set settings teach")),
        (BotCommandScopeAllPrivateChats(), listed("check roll rules help erase")),
    ]


class Asked(Frozen):
    """The user's next message goes to this command, after `prefix`."""

    command: str
    prefix: str = ""


def ask(context: UpdateContext, name: str, question: Row, *more: Row, prefix: str = "") -> None:
    """The mention makes Telegram open the reply box for this user alone."""
    context.keep(Asked(command=name, prefix=prefix))
    context.reply(compose([Text(mention(context.user), ", ", question), *more], asks=True))
