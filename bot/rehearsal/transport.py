"""Telegram's side of a rehearsal."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from aiogram import Bot, methods, types
from aiogram.client.session.base import BaseSession

from bot.rehearsal.words import say

BOT = {"id": 1, "is_bot": True, "first_name": say("bot_name"), "username": "sekundant_bot"}


@dataclass
class BotMessage:
    """One of the bot's messages, as it stands."""

    id: int
    chat: int
    text: str
    entities: list[types.MessageEntity]
    keyboard: list[list[types.InlineKeyboardButton]]
    edited: bool = False
    file: tuple[str, bytes] | None = None

    @property
    def buttons(self) -> list[types.InlineKeyboardButton]:
        return [button for row in self.keyboard for button in row]


@dataclass
class Transport(BaseSession):
    messages: dict[int, BotMessage] = field(default_factory=dict)  # the last touched comes last
    fresh: list[BotMessage] = field(default_factory=list)
    toasts: list[str] = field(default_factory=list)
    admins: set[int] = field(default_factory=set)
    uploads: dict[str, bytes] = field(default_factory=dict)  # users' files, by id
    sees_all: bool = True

    def __post_init__(self) -> None:
        super().__init__()
        self.message_ids = count(1)

    async def make_request(
        self,
        bot: Bot,
        method: methods.TelegramMethod[Any],
        timeout: int | None = None,  # noqa: ASYNC109
    ) -> Any:
        match method:
            case methods.SendMessage() | methods.EditMessageText() | methods.SendDocument():
                return self._show(method)
            case methods.GetMe():
                return types.User.model_validate(
                    BOT | {"can_read_all_group_messages": self.sees_all}
                )
            case methods.GetChatMember(user_id=number):
                user = types.User(id=number, is_bot=False, first_name="")
                owner = types.ChatMemberOwner(user=user, is_anonymous=False)
                return owner if number in self.admins else types.ChatMemberMember(user=user)
            case methods.GetFile(file_id=name):
                return types.File(file_id=name, file_unique_id=name, file_path=name)
            case methods.AnswerCallbackQuery(text=text) if text:
                self.toasts.append(text)
        return True

    def _show(
        self, method: methods.SendMessage | methods.EditMessageText | methods.SendDocument
    ) -> types.Message:
        fields = dict(method)
        number = fields.get("message_id") or next(self.message_ids)
        shown = BotMessage(
            id=number,
            chat=fields["chat_id"],
            text=fields.get("text") or fields["caption"],
            entities=fields.get("entities") or [],
            keyboard=getattr(method.reply_markup, "inline_keyboard", []),
            edited=self.messages.pop(number, None) is not None,
        )
        if document := fields.get("document"):
            shown.file = document.filename, document.data
        self.messages[number] = shown
        self.fresh.append(shown)
        chat = {"id": shown.chat, "type": "supergroup"}
        return types.Message.model_validate({"message_id": number, "date": 1, "chat": chat})

    async def stream_content(
        self, url: str, *args: Any, **kwargs: Any
    ) -> AsyncGenerator[bytes, None]:
        yield self.uploads[url.rpartition("/")[2]]

    async def close(self) -> None:
        """There is no connection."""
