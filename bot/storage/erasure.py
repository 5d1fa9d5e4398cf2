"""Deleting a chat's data, and a user's."""

from collections.abc import Iterator

from bot.storage import appearances
from bot.storage.database import Statement
from models.board import AnyBoard
from models.roll import Roll
from rules.engine.journal import Entry

_NO_PAYLOAD = "UPDATE inbox SET state = 'done', user = 0, payload = NULL WHERE state = 'aside'"


def chat_data(chat: int) -> Iterator[Statement]:
    for table in (
        "fights",
        "chats",
        "memos",
        "outbox",
        "saved_rolls",
        "heroes",
        "personas",
        "threads",
    ):
        yield Statement(f"DELETE FROM {table} WHERE chat = ?", (chat,))
    for table in ("hero_records", "player_records"):
        yield Statement(f"DELETE FROM {table} WHERE chat = ?", (chat,))
    yield Statement(f"{_NO_PAYLOAD} AND chat = ?", (chat,))


def user_data(user: int) -> Iterator[Statement]:
    """What belongs to no fight."""
    for table in ("sheets", "memos", "saved_rolls", "heroes", "personas", "heard_messages"):
        yield Statement(f"DELETE FROM {table} WHERE user = ?", (user,))
    yield Statement(
        "UPDATE chats SET settings = json_remove(settings, ?1)"
        " WHERE json_type(settings, ?1) IS NOT NULL",
        (f'$.masters."{user}"',),
    )
    yield Statement(
        "UPDATE hero_changes SET master = NULL, change = json_remove(change, '$.by')"
        " WHERE master = ?",
        (user,),
    )
    yield Statement(f"{_NO_PAYLOAD} AND user = ?", (user,))


def user_in_fight(user: int, fight: int, chat: int) -> Iterator[Statement]:
    for table in ("players", "participants"):
        yield Statement(f"DELETE FROM {table} WHERE user = ? AND fight = ?", (user, fight))
    yield from appearances.forget_user(chat, user)
    yield Statement("DELETE FROM outbox WHERE chat = ? AND state = 'parked' AND last", (chat,))


def rewrite_entry(fight: int, entry: Entry, board: AnyBoard) -> Statement:
    """The one exception to a journal that only grows."""
    return Statement(
        "UPDATE journal SET entry = ?, board = ? WHERE fight = ? AND seq = ?",
        (entry.model_dump_json(), board.model_dump_json(), fight, entry.seq),
    )


def rewrite_roll(fight: int, roll: Roll) -> Statement:
    values = (roll.model_dump_json(), fight, roll.number)
    return Statement("UPDATE rolls SET roll = ? WHERE fight = ? AND number = ?", values)
