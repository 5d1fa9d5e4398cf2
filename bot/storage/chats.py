"""A chat's own settings, and where it lives after becoming a supergroup."""

from bot.models.chat import ChatSettings
from bot.storage import outbox
from bot.storage.database import Database, Statement


async def settings(db: Database, chat: int) -> ChatSettings:
    row = await db.row("SELECT settings FROM chats WHERE chat = ?", chat)
    return ChatSettings.model_validate_json(row["settings"]) if row else ChatSettings()


def save(chat: int, chat_settings: ChatSettings) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO chats VALUES (?, ?)", (chat, chat_settings.model_dump_json())
    )


async def known_as(db: Database, address: int) -> int:
    row = await db.row("SELECT chat FROM moved_chats WHERE address = ?", address)
    return int(row["chat"]) if row else address


async def address(db: Database, chat: int) -> int:
    row = await db.row("SELECT address FROM moved_chats WHERE chat = ?", chat)
    return int(row["address"]) if row else chat


def moved(chat: int, new_address: int) -> list[Statement]:
    """Safe to repeat. Old message ids mean nothing in the supergroup, so slots are sent anew."""
    first_time = "NOT EXISTS (SELECT 1 FROM moved_chats WHERE chat = ?1)"
    return [
        outbox.forget_finished(chat),
        Statement(
            "UPDATE outbox SET message_id = NULL, pinned_id = NULL, home = home + 1,"
            " content = json_remove(content, '$.reply_to'), version = version + 1,"
            f" state = 'waiting' WHERE chat = ?1 AND {first_time}",
            (chat,),
        ),
        Statement("INSERT OR IGNORE INTO moved_chats VALUES (?, ?)", (new_address, chat)),
        Statement("UPDATE inbox SET chat = ? WHERE chat = ?", (chat, new_address)),
    ]
