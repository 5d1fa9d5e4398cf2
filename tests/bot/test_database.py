import asyncio
import shutil
import sqlite3
from importlib.resources import files

import pytest

from bot.failure import Failure
from bot.storage import meta, schema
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


async def test_stray_files_among_the_migrations_are_ignored(tmp_path, monkeypatch):
    folder = shutil.copytree(files("bot.storage") / "migrations", tmp_path / "migrations")
    real = len(list(folder.glob("[0-9]*.sql")))
    copies = ["001_first.sql~", "001_first.sql.bak", "001_first (1).sql", "001_first_old.sql"]
    for name in [".DS_Store", "._001_first.sql", "#001_first.sql#", "Thumbs.db", *copies]:
        (folder / name).write_bytes(b"\x00\x05\x16\x07\xff")
    monkeypatch.setattr(schema, "files", lambda package: tmp_path)
    async with open_database(tmp_path / "db", durable=False) as db:
        assert (await db.row("PRAGMA user_version"))[0] == real


async def test_an_old_sqlite_is_named_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(Failure, match=r"^SQLite 3\.\d+ or later is needed.* has 3\.31\.1"):
        async with open_database(tmp_path / "db"):
            pass
    assert not list(tmp_path.iterdir())
