"""The sender's word to a chat's lane that the bot has lost its voice there, or has it again."""

from bot.storage import inbox
from bot.storage.database import Statement
from bot.storage.outbox import PendingMessage

JOB = "voice"  # the key that tells such an inbox item from an update
PROBE = "voice:"  # begins the slot whose delivery ends a mute

_SIGNS_OF_A_MUTE = (
    "forbidden",
    "rights to send",
    "chat_restricted",
    "topic_closed",
    "thread not found",
    "replied not found",  # the channel's post is gone
)


def is_mute(pending: PendingMessage, cause: str) -> bool:
    """A chat may forbid files alone."""
    return not pending.message.file and any(sign in cause.lower() for sign in _SIGNS_OF_A_MUTE)


def report(pending: PendingMessage, now: float, *, speaks: bool) -> Statement:
    payload = {JOB: {"topic": pending.place.topic, "speaks": speaks}}
    mark = f"{JOB}:{pending.id}:{pending.version}:{speaks}"
    return inbox.add(pending.place.chat, 0, mark, payload, now)
