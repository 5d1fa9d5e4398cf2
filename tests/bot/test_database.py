import asyncio
import sqlite3

import pytest

from bot.storage import meta
from bot.storage.database import Statement, open_database


@pytest.mark.parametrize("ticks", [0, 1, 2, 50])
async def test_a_cancelled_transaction_is_stored_whole_or_not_at_all(tmp_path, ticks):
    async with open_database(tmp_path / "db", durable=False) as db:
        writing = asyncio.create_task(db.commit(meta.put(f"n{n}", n) for n in range(2000)))
        for _ in range(ticks):
            await asyncio.sleep(0)
        writing.cancel()
        await db.commit([meta.put("after", 1)])
        (stored,) = await db.row("SELECT count(*) FROM meta WHERE key LIKE 'n%'")
        assert stored in (0, 2000)
        assert await meta.number(db, "after") == 1


async def test_a_failed_transaction_stores_nothing(tmp_path):
    async with open_database(tmp_path / "db", durable=False) as db:
        with pytest.raises(sqlite3.OperationalError):
            await db.commit([meta.put("first", 1), Statement("DELETE FROM nowhere")])
        await db.commit([meta.put("after", 1)])
        assert await meta.number(db, "first") is None
