"""Questions that span fights."""

from collections.abc import AsyncIterator

from bot.storage.database import Database
from rules.engine.state import Fight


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
