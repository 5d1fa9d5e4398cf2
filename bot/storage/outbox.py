"""What each slot should show, and which message shows it. No message id means send, else edit."""

from dataclasses import dataclass
from enum import IntEnum

from bot.models.outgoing import Outgoing
from bot.storage.database import Database, Place, Statement

# A slot that will be written again is named `kind:fight` or `kind:fight:number`.
_FIGHT = "CAST(substr(slot, instr(slot, ':') + 1) AS INTEGER)"
_AGAIN = "UPDATE outbox SET state = 'waiting', version = version + 1"


class Rank(IntEnum):
    """The order in which a chat's messages go."""

    FIGHT = 0  # cards, results and calls
    PAGE = 1  # of a menu that was pressed
    REPLY = 2  # rolls, help, refusals
    STATUS = 3


@dataclass(frozen=True)
class SlotContent:
    slot: str
    message: Outgoing
    last: bool = False  # the slot will not be written again
    background: bool = False  # waits for everything else in its chat
    revision: int | None = None  # of the draft that it shows
    message_id: int | None = None  # edit this message, which no slot holds
    anew: bool = False  # leave the slot's old message behind
    urgent: bool = False  # it comes of a change to a fight

    @property
    def rank(self) -> Rank:
        if self.background:
            return Rank.STATUS
        if self.urgent or self.revision:
            return Rank.FIGHT
        return Rank.PAGE if self.message_id else Rank.REPLY


@dataclass(frozen=True)
class PendingMessage:
    id: int
    place: Place
    address: int  # of the chat, which may have become a supergroup
    slot: str
    message: Outgoing
    version: int
    home: int
    rank: Rank
    message_id: int | None
    pinned_id: int | None
    revision: int | None


def put(place: Place, content: SlotContent, now: float) -> Statement:
    return Statement(
        """
        INSERT INTO outbox
            (chat, topic, slot, content, last, rank, revision, message_id, queued_at)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
        ON CONFLICT (chat, slot) DO UPDATE SET
            content = ?4, last = ?5, rank = ?6, revision = ?7,
            version = version + 1, home = home + ?10, message_id = iif(?10, NULL, message_id),
            queued_at = iif(state = 'waiting', queued_at, ?9), state = 'waiting'
        WHERE content != ?4 OR ?10
        """,
        (
            *place,
            content.slot,
            content.message.model_dump_json(exclude_defaults=True),
            content.last,
            content.rank,
            content.revision,
            content.message_id,
            now,
            content.anew,
        ),
    )


async def waiting_ranks(db: Database, chat: int) -> list[Rank]:
    sql = "SELECT DISTINCT rank FROM outbox WHERE chat = ? AND state = 'waiting' ORDER BY rank"
    return [Rank(rank) for (rank,) in await db.rows(sql, chat)]


async def first_waiting(db: Database, chat: int, rank: Rank) -> PendingMessage | None:
    """A card that has come meanwhile goes before it."""
    row = await db.row(
        "SELECT * FROM outbox LEFT JOIN moved_chats USING (chat) WHERE chat = ?"
        " AND state = 'waiting' AND rank IN (?, ?) ORDER BY rank, queued_at, id LIMIT 1",
        *(chat, Rank.FIGHT, rank),
    )
    return row and PendingMessage(
        id=row["id"],
        place=Place(chat, row["topic"]),
        address=row["address"] or chat,
        slot=row["slot"],
        message=Outgoing.model_validate_json(row["content"]),
        version=row["version"],
        home=row["home"],
        rank=Rank(row["rank"]),
        message_id=row["message_id"],
        pinned_id=row["pinned_id"],
        revision=row["revision"],
    )


async def waiting_chats(db: Database) -> list[int]:
    rows = await db.rows("SELECT DISTINCT chat FROM outbox WHERE state = 'waiting'")
    return [chat for (chat,) in rows]


async def count_waiting(db: Database, chat: int | None = None) -> int:
    sql = "SELECT count(*) FROM outbox WHERE state = 'waiting'"
    (count,) = await (db.row(sql) if chat is None else db.row(f"{sql} AND chat = ?", chat))
    return int(count)


async def message_of(db: Database, chat: int, slot: str) -> int | None:
    row = await db.row("SELECT message_id FROM outbox WHERE chat = ? AND slot = ?", chat, slot)
    return row["message_id"] if row else None


async def shown_since(db: Database, chat: int, slot: str, revision: int) -> float | None:
    """When this revision of a card reached the chat, if it has."""
    row = await db.row(
        "SELECT shown_at FROM outbox WHERE chat = ? AND slot = ? AND shown_revision = ?",
        *(chat, slot, revision),
    )
    return row["shown_at"] if row else None


def delivered(
    pending: PendingMessage, message_id: int, pinned_id: int | None, now: float
) -> list[Statement]:
    """The slot may have been written again meanwhile; then it goes on waiting."""
    return [
        Statement(
            """
            UPDATE outbox SET
                message_id = iif(home = ?2, ?3, NULL), pinned_id = ?4,
                shown_at = iif(shown_revision IS ?5, shown_at, ?6), shown_revision = ?5,
                state = iif(version = ?7, 'shown', state)
            WHERE id = ?1
            """,
            (
                pending.id,
                pending.home,
                message_id,
                pinned_id,
                pending.revision,
                now,
                pending.version,
            ),
        ),
        Statement("DELETE FROM outbox WHERE id = ? AND last AND state = 'shown'", (pending.id,)),
    ]


def message_lost(pending: PendingMessage) -> Statement:
    return Statement("UPDATE outbox SET message_id = NULL WHERE id = ?", (pending.id,))


def reply_target_lost(pending: PendingMessage) -> Statement:
    sql = "UPDATE outbox SET content = json_remove(content, '$.reply_to') WHERE id = ?"
    return Statement(sql, (pending.id,))


def park(pending: PendingMessage) -> Statement:
    """Telegram refuses it. It is tried again with new content, or by `unpark`."""
    return Statement(
        "UPDATE outbox SET state = 'parked' WHERE id = ? AND version = ?",
        (pending.id, pending.version),
    )


def park_chat(chat: int) -> Statement:
    return Statement(
        "UPDATE outbox SET state = 'parked' WHERE chat = ? AND state = 'waiting'", (chat,)
    )


def unpark(chat: int, topic: int | None = None) -> Statement:
    """What a fight could not say. Other replies are stale by now."""
    return Statement(
        f"{_AGAIN} WHERE chat = ? AND topic = coalesce(?, topic) AND state = 'parked'"
        " AND (rank = ? OR NOT last)",
        (chat, topic, Rank.FIGHT),
    )


def retry(chat: int, slot: str) -> Statement:
    return Statement(f"{_AGAIN} WHERE chat = ? AND slot = ? AND state = 'parked'", (chat, slot))


def recheck(chat: int, fight: int) -> Statement:
    """Edit the fight's cards as they are: only so does it come out that one has been deleted."""
    return Statement(
        f"{_AGAIN}, rank = max(rank, ?)"
        f" WHERE chat = ? AND state = 'shown' AND NOT last AND {_FIGHT} = ?",
        (Rank.REPLY, chat, fight),
    )


def forget(chat: int, slot: str) -> Statement:
    return Statement("DELETE FROM outbox WHERE chat = ? AND slot = ?", (chat, slot))


def forget_fight(chat: int, fight: int) -> Statement:
    return Statement(
        f"DELETE FROM outbox WHERE chat = ? AND NOT last AND {_FIGHT} = ?", (chat, fight)
    )


def forget_finished(chat: int) -> Statement:
    """The delivered cards of the fights that are over."""
    return Statement(
        "DELETE FROM outbox WHERE chat = ?1 AND NOT last AND state != 'waiting'"
        f" AND {_FIGHT} NOT IN (SELECT id FROM fights WHERE chat = ?1 AND live)",
        (chat,),
    )


def forget_parked(before: float) -> Statement:
    return Statement(
        "DELETE FROM outbox WHERE state = 'parked' AND last AND queued_at < ?", (before,)
    )
