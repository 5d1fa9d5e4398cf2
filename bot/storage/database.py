import asyncio
import logging
import sqlite3
import traceback
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite
from pydantic import ValidationError

from bot.storage import schema

log = logging.getLogger(__name__)

T = TypeVar("T")

_WAIT_FOR_ROOM = 1.0  # seconds
_PASSING_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Statement(NamedTuple):
    sql: str
    values: Sequence[object] = ()
    then: Callable[[sqlite3.Connection], None] | None = None


def procedure(job: Callable[[sqlite3.Connection], None]) -> Statement:
    """A write that depends on what its own transaction has stored so far."""
    return Statement("", then=job)


class Place(NamedTuple):
    chat: int
    topic: int = 0


class _Writer:
    """Runs a whole transaction as one job, which aiosqlite cannot: no cancelling cuts it short."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(max_workers=1)

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job, self._connection)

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
        self.damaged = False  # nothing mends that while the process runs

    @contextmanager
    def noting_damage(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValidationError) as error:
            if is_damage(error) and not self.damaged:
                self.damaged = True
                log.exception("the database is damaged: restore a backup")
            raise

    @contextmanager
    def bearing_damage(self) -> Iterator[None]:
        """For work over all chats, so that one chat's damaged page does not end the process."""
        try:
            yield
        except sqlite3.Error as error:
            if not is_damage(error):
                raise

    async def rows(self, sql: str, *values: object) -> list[Any]:
        with self.noting_damage():
            try:
                return list(await self._reader.execute_fetchall(sql, values))
            except sqlite3.Error as error:
                # Its cursor lives in them, and would hold every later query to the old snapshot.
                traceback.clear_frames(error.__traceback__)
                raise

    async def row(self, sql: str, *values: object) -> Any:
        return next(iter(await self.rows(sql, *values)), None)

    async def commit(self, statements: Iterable[Statement], *, synced: bool = True) -> None:
        """All or nothing. On a full disk it waits for room, and so does every writer behind it.

        What is not `synced` outlasts the process, but perhaps not a power cut.
        """
        job = partial(_transact if synced else _transact_unsynced, statements=list(statements))
        async with self._turn:
            while True:
                if await self._attempt(job):
                    return
                await asyncio.sleep(_WAIT_FOR_ROOM)

    async def _attempt(self, job: Callable[[sqlite3.Connection], None]) -> bool:
        try:
            with self.noting_damage():
                await self._writer.run(job)
        except sqlite3.Error as error:
            if _code(error) not in _PASSING_FAULTS:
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


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """SQLite checks a page's structure only. Spoiled text shows when it is decoded or parsed."""
    if isinstance(error, ValidationError):
        return any(fault["type"] == "json_invalid" for fault in error.errors())
    return _code(error) in _DAMAGE or str(error).startswith("Could not decode")


def _transact(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for sql, values, then in statements:
            connection.execute(sql, values)
            if then:
                then(connection)


def _transact_unsynced(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    ((usual,),) = connection.execute("PRAGMA synchronous")
    connection.execute("PRAGMA synchronous = NORMAL")
    try:
        _transact(connection, statements)
    finally:
        connection.execute(f"PRAGMA synchronous = {usual}")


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
            await reader.execute_fetchall("PRAGMA query_only = ON")
            yield Database(writer, reader)


def _configure(connection: sqlite3.Connection, *, durable: bool) -> None:
    connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        f"PRAGMA synchronous = {'FULL' if durable else 'OFF'};"
    )
