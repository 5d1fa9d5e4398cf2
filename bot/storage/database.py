import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage import schema

log = logging.getLogger(__name__)

_WAIT_FOR_ROOM = 1.0  # seconds
_PASSING_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY)


class Statement(NamedTuple):
    sql: str
    values: Sequence[object] = ()


class Place(NamedTuple):
    chat: int
    topic: int = 0


class _Writer:
    """A connection on a thread of its own, where a job runs whole even if its caller is cancelled.

    aiosqlite would make a trip to its thread for each statement of a transaction.
    """

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def run(self, job: Callable[[sqlite3.Connection], object]) -> None:
        await asyncio.get_running_loop().run_in_executor(self._thread, job, self._connection)

    async def aclose(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()


class Database:
    """One writer, which takes whole transactions in turn, and a reader that never sees half."""

    def __init__(self, writer: _Writer, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._turn = asyncio.Lock()
        self.stalled = False

    async def rows(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def row(self, sql: str, *values: object) -> Any:
        return next(iter(await self.rows(sql, *values)), None)

    async def commit(self, statements: Iterable[Statement]) -> None:
        """All or nothing. On a full disk it waits for room, and so does every writer behind it."""
        statements = list(statements)
        async with self._turn:
            while True:
                if await self._attempt(statements):
                    return
                await asyncio.sleep(_WAIT_FOR_ROOM)

    async def _attempt(self, statements: list[Statement]) -> bool:
        try:
            await self._writer.run(partial(_transact, statements=statements))
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _PASSING_FAULTS:
                raise
            if not self.stalled:
                log.error("cannot write to the database, waiting", extra={"cause": str(error)})
            self.stalled = True
        else:
            if self.stalled:
                log.info("the database takes writes again")
            self.stalled = False
        return not self.stalled

    async def compact_log(self) -> None:
        """Empty the write-ahead log, where erased text would otherwise linger."""
        async with self._turn:
            with suppress(sqlite3.OperationalError):  # no room; the next time will do
                await self._writer.run(_checkpoint)


def _transact(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for statement in statements:
            connection.execute(*statement)


def _checkpoint(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


@asynccontextmanager
async def open_database(path: Path, *, durable: bool = True) -> AsyncIterator[Database]:
    """Create or migrate the file, and open it."""
    schema.check_sqlite()
    async with aclosing(_Writer(path)) as writer:
        await writer.run(partial(_configure, durable=durable))
        await writer.run(schema.migrate)
        async with aiosqlite.connect(path, isolation_level=None) as reader:
            reader.row_factory = sqlite3.Row
            await reader.execute("PRAGMA query_only = ON")
            yield Database(writer, reader)


def _configure(connection: sqlite3.Connection, *, durable: bool) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        f"PRAGMA synchronous = {'FULL' if durable else 'OFF'};"
    )
