"""Handlers of chat commands. Typing one, pressing its button or answering its question runs it."""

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

from bot.models.command import DECLARED, Audience
from bot.telegram.context import UpdateContext
from bot.views.layout import Row, compose
from bot.views.mentions import mention
from models.base import Frozen
from rules.kit.phrases import fold

_SLASHED = re.compile(r"/(\w+)(?:@(\w+))?(?:\s|$)")
ANSWER_WITHIN = 300  # seconds

Handler = Callable[[UpdateContext, str], Awaitable[None]]


@dataclass(frozen=True)
class ChatCommand:
    name: str
    handler: Handler


COMMANDS: dict[str, ChatCommand] = {}  # by every name and alias


def command(name: str) -> Callable[[Handler], Handler]:
    """Makes this the handler of a command that `commands.toml` declares."""

    def register(handler: Handler) -> Handler:
        COMMANDS.update(dict.fromkeys((name, *DECLARED[name].aliases), ChatCommand(name, handler)))
        return handler

    return register


def is_command(text: str) -> bool:
    """Ours or another bot's. «/ударил» is neither."""
    word = _SLASHED.match(text)
    return bool(word and (word[1].isascii() or fold(word[1]) in COMMANDS))


def command_named(text: str, username: str | None) -> str | None:
    """The one of ours that this text gives, unless it is addressed to another bot."""
    word = _SLASHED.match(text)
    if not word or (word[2] and word[2].lower() != (username or "").lower()):
        return None
    return known.name if (known := COMMANDS.get(fold(word[1]))) else None


def command_menus() -> list[tuple[BotCommandScopeUnion, list[BotCommand]]]:
    """A short list for each audience."""
    return [
        (BotCommandScopeDefault(), _listed_for("players")),
        (BotCommandScopeAllChatAdministrators(), _listed_for("players", "admins")),
        (BotCommandScopeAllPrivateChats(), _listed_for("private")),
    ]


def _listed_for(*audiences: Audience) -> list[BotCommand]:
    listings = [(each.name, each.listing) for each in DECLARED.values() if each.listing]
    return [
        BotCommand(command=name, description=listing.text)
        for name, listing in sorted(listings, key=lambda pair: pair[1].rank)
        if listing.audiences.intersection(audiences)
    ]


class Asked(Frozen):
    """The user's next message goes to this command, after `prefix`."""

    command: str
    prefix: str = ""
    is_second_try: bool = False


def ask(context: UpdateContext, name: str, question: Row, *more: Row, prefix: str = "") -> None:
    """The mention makes Telegram open the reply box for this user alone."""
    context.keep(Asked(command=name, prefix=prefix))
    context.reply(compose([Text(mention(context.user), ", ", question), *more], asks=True))
