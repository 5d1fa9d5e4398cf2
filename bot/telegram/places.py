"""The place of an update: a chat, a forum's topic, or the comments under a channel's post."""

from collections.abc import Mapping
from typing import Any

from bot.storage import threads
from bot.storage.database import Database, Place
from bot.telegram import incoming


async def place_of(db: Database, chat: int, update: Mapping[str, Any]) -> Place:
    """Any chain of replies has a thread, and a reply to a comment does not say what its root is."""
    if topic := incoming.topic_of(update):
        return Place(chat, topic)
    root = incoming.thread_of(update)
    is_comment = root and (
        root == incoming.channel_post_of(update) or await threads.is_known(db, chat, root)
    )
    return Place(chat, -root if is_comment and not await threads.are_ignored(db, chat) else 0)
