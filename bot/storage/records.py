"""Questions that span fights."""

from collections.abc import AsyncIterator
from itertools import groupby

from bot.models.record import Record
from bot.storage.database import Database
from rules.engine.state import Fight


async def standings(db: Database, chat: int) -> tuple[int, list[Record]]:
    """How many fights a chat has finished, and each player's results, the best first."""
    rows = await db.rows(
        "SELECT DISTINCT user, fight, user_name, result FROM players JOIN fights ON id = fight"
        " WHERE chat = ? AND result IS NOT NULL ORDER BY user, fight",
        chat,
    )
    records = []
    for _, played in groupby(rows, key=lambda row: row["user"]):
        own = list(played)
        results = [row["result"] for row in own]
        records.append(Record(own[-1]["user_name"], *map(results.count, ("win", "loss", "draw"))))
    records.sort(key=lambda record: (-record.wins, record.losses, record.name))
    return len({row["fight"] for row in rows}), records


async def shared_fights(db: Database) -> AsyncIterator[Fight]:
    """The fights of the chats that have opted in to sharing their posts."""
    for (number,) in await db.rows(
        "SELECT id FROM fights JOIN chats USING (chat)"
        " WHERE json_extract(settings, '$.shares_posts') ORDER BY id"
    ):
        if row := await db.row("SELECT state FROM fights WHERE id = ?", number):
            yield Fight.model_validate_json(row["state"])


async def cards_accepted(db: Database) -> tuple[int, int]:
    """In every chat: the posts confirmed with their actions as read, and all confirmed posts."""
    unchanged, total = await db.row(
        "SELECT total(json_array_length(entry, '$.turn.corrections') = 0), count(*)"
        " FROM journal WHERE json_extract(entry, '$.turn.kind') = 'post'"
    )
    return int(unchanged), total
