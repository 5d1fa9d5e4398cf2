"""A chat as Telegram holds it, and what people do in it."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from time import monotonic, time
from typing import Any, TypeVar

from tests.support.telegram.rules import Json, Refused
from tests.support.telegram.updates import Updates

T = TypeVar("T")

BOT = {"id": 7_000_001, "is_bot": True, "first_name": "Секундант", "username": "sekundant_bot"}
PATIENCE = 60.0  # seconds
_RIGHTS = (
    "be_edited manage_chat delete_messages manage_video_chats restrict_members promote_members "
    "change_info invite_users post_stories edit_stories delete_stories send_welcome_messages"
)
ADMIN_RIGHTS = {"is_anonymous": False} | {f"can_{right}": False for right in _RIGHTS.split()}
_SENDING = "messages audios documents photos videos video_notes voice_notes polls other_messages"
_OTHER_LEAVES = "add_web_page_previews pin_messages manage_topics edit_tag react_to_messages"
_MUTED = {"is_member": True} | {f"can_send_{what}": False for what in _SENDING.split()}
_MUTED |= {f"can_{what}": False for what in _OTHER_LEAVES.split()}

_user_ids = count(864_213_001)
_press_ids = count(1)


def person(name: str) -> Json:
    return {"id": next(_user_ids), "is_bot": False, "first_name": name}


@dataclass
class BotMessage:
    """One of the bot's messages, as it stands."""

    id: int
    text: str
    entities: list[Json]
    keyboard: list[list[Json]]
    topic: int = 0
    reply_to: int | None = None
    file: bytes = b""
    at: float = field(default_factory=monotonic)  # when it last changed

    def button(self, word: str) -> Json | None:
        buttons = (button for row in self.keyboard for button in row)
        return next((button for button in buttons if word in button["text"]), None)


@dataclass
class Fault:
    refusal: Refused | None  # None drops the connection after the message has been delivered
    method: str


@dataclass
class Chat:
    updates: Updates
    id: int
    kind: str = "supergroup"
    topics: set[int] = field(default_factory=set)  # a forum's
    closed_topics: set[int] = field(default_factory=set)
    channel_posts: set[int] = field(default_factory=set)  # the comments under N are topic -N
    topic: int = 0  # where people are writing
    privacy_mode: bool = True  # as it was when the bot was added
    silenced: bool = False  # by the group's own permissions, of which no update tells
    member_answers: asyncio.Event | None = None  # getChatMember waits for it
    bot_status: str = "administrator"
    admins: set[int] = field(default_factory=set)
    moved_to: int | None = None
    people: dict[str, Json] = field(default_factory=dict)
    written: dict[int, Json] = field(default_factory=dict)
    shown: dict[int, BotMessage] = field(default_factory=dict)  # the last touched comes last
    pinned: set[int] = field(default_factory=set)
    presses: dict[str, str | None] = field(default_factory=dict)  # each one's toast, once answered
    faults: list[Fault] = field(default_factory=list)  # what the next calls will meet
    calls: list[tuple[str, float]] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.message_ids = count(2)
        self._changed = asyncio.Event()

    def touch(self) -> None:
        changed, self._changed = self._changed, asyncio.Event()
        changed.set()

    async def until(self, look: Callable[[], T | None], patience: float = PATIENCE) -> T:
        async with asyncio.timeout(patience):
            while (found := look()) is None:
                await self._changed.wait()
        return found

    def user(self, name: str) -> Json:
        if name not in self.people:
            self.people[name] = person(name)
        return self.people[name]

    @property
    def header(self) -> Json:
        return {"id": self.id, "type": self.kind, **({"is_forum": True} if self.topics else {})}

    def envelope(self, number: int, topic: int) -> Json:
        fields: Json = {"message_id": number, "date": int(time()), "chat": self.header}
        if topic < 0:
            fields |= {"message_thread_id": -topic}
            fields |= {"reply_to_message": self.written[-topic]} if -topic in self.written else {}
        elif topic:
            created = {"name": "Арена", "icon_color": 0}
            root = fields | {"message_id": topic, "from": BOT, "forum_topic_created": created}
            fields |= {"is_topic_message": True, "message_thread_id": topic}
            fields["reply_to_message"] = root
        return fields

    def write(self, name: str, text: str | None = None, **fields: Any) -> Json:
        """Returns the update. Privacy mode hides prose from a bot that is no admin."""
        message: Json = self.envelope(next(self.message_ids), self.topic) | {
            "from": self.user(name)
        }
        message |= {"text": text} if text else {}
        if command := re.match(r"/[A-Za-z0-9_@]+", text or ""):
            message["entities"] = [{"type": "bot_command", "offset": 0, "length": command.end()}]
        message |= fields
        self.written[message["message_id"]] = message
        is_blind = (
            self.privacy_mode and self.kind != "private" and self.bot_status != "administrator"
        )
        if text and not command and is_blind:
            return {"message": message}
        return self.updates.add(message=message)

    def post_in_channel(self) -> int:
        """Returns the `topic` of its comments."""
        channel = {"id": self.id + 10**12, "type": "channel", "title": "Канал"}
        origin = {"type": "channel", "chat": channel, "message_id": 1, "date": 1}
        copy = self.envelope(number := next(self.message_ids), 0) | {"text": "Арена открыта."}
        copy |= {"from": self.user("Telegram"), "sender_chat": channel, "forward_origin": origin}
        self.written[number] = copy | {"is_automatic_forward": True}
        self.channel_posts.add(number)
        self.updates.add(message=self.written[number])
        return -number

    def comments_of(self, number: int) -> int:
        """The `topic` in which a reply to this message lands, if that is under a channel's post."""
        if number in self.shown:
            return min(self.shown[number].topic, 0)
        root = self.written.get(number, {}).get("message_thread_id", number)
        return -root if root in self.channel_posts and number in self.written else 0

    def set_topic_closed(self, closed: bool) -> None:
        (self.closed_topics.add if closed else self.closed_topics.discard)(self.topic)
        event: Json = {"forum_topic_closed" if closed else "forum_topic_reopened": {}}
        self.write("Админ", **event)

    def react(self, update: Json) -> Json:
        """A bot that has not asked for reactions may get one as an edit that changes nothing."""
        message = self.written[update["message"]["message_id"]]
        return self.updates.add(edited_message=message | {"edit_date": int(time())})

    def edit(self, update: Json, text: str) -> Json:
        message = update["message"]
        field = "caption" if "photo" in message else "text"
        self.written[message["message_id"]] = message | {field: text}
        return self.react(update)

    def press(self, name: str, message: BotMessage, word: str, /, **fields: Any) -> Json:
        button = message.button(word)
        if not button:
            raise LookupError(f"no button «{word}» under: {message.text}")
        number = f"{self.id}:{next(_press_ids)}"
        self.presses[number] = None
        press = {"id": number, "from": self.user(name), "chat_instance": str(self.id)}
        card = self.envelope(message.id, message.topic) | {"from": BOT, "text": message.text}
        if message.topic < 0 and message.reply_to != -message.topic:
            card.pop("reply_to_message", None)
        press |= {"data": button["callback_data"], "message": card}
        return self.updates.add(callback_query=press | fields)

    def change_member(self, user: Json, old: str, new: str) -> None:
        def member(status: str) -> Json:
            limits = _MUTED if status == "restricted" else {}
            return {"user": user, "status": status, "until_date": 0, **ADMIN_RIGHTS, **limits}

        change = {"chat": self.header, "from": self.user("Админ"), "date": int(time())}
        change |= {"old_chat_member": member(old), "new_chat_member": member(new)}
        self.updates.add(**{"my_chat_member" if user == BOT else "chat_member": change})

    def set_bot_status(self, status: str) -> None:
        self.change_member(BOT, self.bot_status, status)
        self.bot_status = status

    def newest(self, test: Callable[[BotMessage], object]) -> BotMessage | None:
        return next(filter(test, reversed(self.shown.values())), None)

    def answer(self, update: Json) -> BotMessage | None:
        number = update["message"]["message_id"]
        return self.newest(lambda message: message.reply_to == number)

    async def ask(self, name: str, text: str, patience: float = PATIENCE) -> BotMessage:
        """Write, and wait for the bot's reply."""
        update = self.write(name, text)
        return await self.until(lambda: self.answer(update), patience)
