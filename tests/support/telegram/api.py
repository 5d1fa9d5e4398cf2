"""The Bot API's methods that the bot may call."""

import re
from typing import TYPE_CHECKING, Any

from tests.support.telegram import rules
from tests.support.telegram.chat import ADMIN_RIGHTS, BOT, BotMessage, Chat
from tests.support.telegram.rules import Json, need

if TYPE_CHECKING:
    from tests.support.telegram.server import Telegram


class BotApi:
    def __init__(self, telegram: "Telegram") -> None:
        self._telegram, self._updates = telegram, telegram.updates

    async def get_me(self) -> Json:
        return BOT | {"can_read_all_group_messages": not self._telegram.privacy_mode}

    async def get_updates(
        self,
        offset: int = 0,
        limit: int = 100,
        timeout: int = 0,  # noqa: ASYNC109
        allowed_updates: list[str] | None = None,
    ) -> list[Json]:
        need(1 <= limit <= 100, "limit must be between 1 and 100")
        self._updates.allowed = tuple(allowed_updates or self._updates.allowed)
        return await self._updates.poll(offset, limit, min(timeout, self._telegram.longest_poll))

    async def set_webhook(self, url: str, secret_token: str, allowed_updates: list[str]) -> bool:
        need(re.fullmatch(r"[A-Za-z0-9_-]{1,256}", secret_token), "secret token is invalid")
        self._updates.allowed = tuple(allowed_updates)
        self._updates.set_webhook(url, secret_token)
        return True

    async def delete_webhook(self) -> bool:
        self._updates.set_webhook("")
        return True

    async def get_webhook_info(self) -> Json:
        url, pending = self._updates.webhook, len(self._updates.pending)
        return {"url": url, "has_custom_certificate": False, "pending_update_count": pending}

    async def set_my_commands(self, commands: list[Json], scope: Json) -> bool:
        rules.check_commands(commands)
        need(scope["type"] in rules.COMMAND_SCOPES, "can't parse BotCommandScope")
        self._telegram.menus[scope["type"]] = commands
        return True

    async def get_chat_member(self, chat: Chat, user_id: int) -> Json:
        if chat.member_answers:
            await chat.member_answers.wait()
        user = {"id": user_id, "is_bot": False, "first_name": "Имя"}
        if user_id == BOT["id"] and chat.bot_status == "administrator":
            return {"status": "administrator", "user": BOT, **ADMIN_RIGHTS}
        status = "creator" if user_id in chat.admins else "member"
        return {"status": status, "user": user, "is_anonymous": False}

    async def get_file(self, file_id: str) -> Json:
        need(file_id in self._telegram.files, "invalid file_id")
        path = str(self._telegram.folder / file_id) if self._telegram.folder else file_id
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": path}

    async def send_message(
        self,
        chat: Chat,
        text: str,
        entities: list[Json] | None = None,
        message_thread_id: int = 0,
        reply_parameters: Json | None = None,
        reply_markup: Json | None = None,
        link_preview_options: Json | None = None,
        disable_notification: bool = False,
    ) -> Json:
        rules.check_text(text, entities or [], 4096)
        rules.check_markup(reply_markup or {})
        need(not message_thread_id or message_thread_id in chat.topics, "message thread not found")
        _need_voice(chat)
        need(message_thread_id not in chat.closed_topics, "TOPIC_CLOSED")
        reply = reply_parameters or {}
        target = reply.get("message_id", 0)
        exists = target in chat.written or target in chat.shown
        lenient = not reply or reply.get("allow_sending_without_reply")
        need(exists or lenient, "message to be replied not found")
        self._telegram.admit(chat)
        keyboard = (reply_markup or {}).get("inline_keyboard", [])
        topic = message_thread_id or chat.comments_of(target)
        shown = BotMessage(next(chat.message_ids), text, entities or [], keyboard, topic)
        shown.reply_to = target if exists else None
        chat.shown[shown.id] = shown
        return _sent(chat, shown)

    async def send_document(
        self,
        chat: Chat,
        document: bytes,
        caption: str,
        caption_entities: list[Json] | None = None,
        **where: Any,
    ) -> Json:
        need(0 < len(document) <= 50 * 2**20, "file must be non-empty and at most 50 MB")
        rules.check_text(caption, caption_entities or [], 1024)
        sent = await self.send_message(chat, caption, caption_entities, **where)
        chat.shown[sent["message_id"]].file = document
        return sent

    async def edit_message_text(
        self,
        chat: Chat,
        message_id: int,
        text: str,
        entities: list[Json] | None = None,
        reply_markup: Json | None = None,
        link_preview_options: Json | None = None,
    ) -> Json:
        rules.check_text(text, entities or [], 4096)
        rules.check_markup(reply_markup or {})
        _need_voice(chat)
        need(message_id in chat.shown, "message to edit not found")
        old = chat.shown[message_id]
        need(not old.file, "there is no text in the message to edit")
        content = text, entities or [], (reply_markup or {}).get("inline_keyboard", [])
        need(content != (old.text, old.entities, old.keyboard), "message is not modified")
        self._telegram.admit(chat)
        del chat.shown[message_id]
        chat.shown[message_id] = BotMessage(message_id, *content, old.topic, old.reply_to)
        return _sent(chat, chat.shown[message_id])

    async def answer_callback_query(
        self, chat: Chat, callback_query_id: str, text: str = ""
    ) -> bool:
        is_open = chat.presses.get(callback_query_id, "") is None
        need(is_open, "query is too old and response timeout expired or query ID is invalid")
        need(len(text) <= 200, "MESSAGE_TOO_LONG")
        chat.presses[callback_query_id] = text
        return True

    async def send_chat_action(self, chat: Chat, action: str, message_thread_id: int = 0) -> bool:
        need(action == "typing", "wrong parameter action in request")
        return True

    async def pin_chat_message(
        self, chat: Chat, message_id: int, disable_notification: bool = False
    ) -> bool:
        may = chat.kind == "private" or chat.bot_status == "administrator"
        need(may, "not enough rights to manage pinned messages in the chat")
        need(message_id in chat.shown, "message to pin not found")
        chat.pinned.add(message_id)
        return True

    async def unpin_chat_message(self, chat: Chat, message_id: int) -> bool:
        chat.pinned.discard(message_id)
        return True


def _need_voice(chat: Chat) -> None:
    is_muted = chat.silenced or chat.bot_status == "restricted"
    need(not is_muted, "not enough rights to send text messages to the chat")


def _sent(chat: Chat, shown: BotMessage) -> Json:
    message = chat.envelope(shown.id, shown.topic) | {"from": BOT, "text": shown.text}
    if shown.reply_to in chat.written:
        message["reply_to_message"] = chat.written[shown.reply_to]
    return message
