"""`sekundant serve` as a process, in a folder of its own, against the loopback server."""

import asyncio
import json
import multiprocessing
import os
import signal
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.support.telegram.chat import PATIENCE
from tests.support.telegram.rules import Json
from tests.support.telegram.server import Telegram, loopback_telegram

_FORKS = multiprocessing.get_context("forkserver")
_INHERITED = ("PATH", "HOME", "LANG", "TMPDIR", "PYTHONPATH")


async def eventually(holds: Callable[[], object], patience: float = PATIENCE) -> None:
    """For what another process does, which sets no event here."""
    async with asyncio.timeout(patience):
        while not holds():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def _set_date_by(file: Path) -> None:
    """The wall clock is off by as many seconds as the file says, if a test has made one."""
    real = time.time
    if file.exists():
        time.time = lambda: real() + float(file.read_bytes() or 0)


def _become(command: Sequence[str], cold: bool, folder: Path, environment: dict[str, str]) -> None:
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    log = os.open("log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(log, 1)
    os.dup2(log, 2)
    if cold:
        os.execv(command[0], list(command))
    from bot.cli import main

    _set_date_by(folder / "date-offset")
    sys.argv = list(command)
    main()


class Process:
    """Forked with everything imported, it runs the same `main`. `cold` starts the program anew."""

    def __init__(
        self, command: Sequence[str], folder: Path, settings: dict[str, str], *, cold: bool = False
    ) -> None:
        _FORKS.set_forkserver_preload(["tests.support.telegram.preloaded"])
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        arguments = (command, cold, folder, inherited | settings)
        self._child = _FORKS.Process(target=_become, args=arguments, daemon=True)
        self._child.start()
        self.pid = self._child.pid or 0
        self._exit_code: int | None = None

    @property
    def running(self) -> bool:
        if self._exit_code is None and self._child.exitcode is not None:
            self._exit_code = self._child.exitcode
            self._child.close()  # or a thousand starts would run out of descriptors
        return self._exit_code is None

    async def ended(self) -> int | None:
        await eventually(lambda: not self.running)
        return self._exit_code

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        if self.running:
            os.kill(self.pid, how)
        return await self.ended()

    @property
    def family(self) -> list[int]:
        """Itself and its children, once it has started. From here on, Linux only."""
        others = (int(entry.name) for entry in Path("/proc").glob("[0-9]*"))
        return [self.pid, *(pid for pid in others if status_of(pid)[1:2] == [str(self.pid)])]

    def cpu_seconds(self) -> float:
        ticks = sum(int(field) for pid in self.family for field in status_of(pid)[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def mebibytes(self) -> float:
        """The proportional set size: a page that the processes share counts once."""
        texts = (Path(f"/proc/{pid}/smaps_rollup").read_text("ascii") for pid in self.family)
        return sum(int(text.partition("Pss:")[2].split()[0]) for text in texts) / 1024


def status_of(pid: int) -> list[str]:
    """The fields of /proc/PID/stat from the state on, or none if the process has gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    except OSError:
        return []


class Service:
    """One installation: a folder, its settings, and the process that is running in it."""

    program = str(Path(sys.executable).with_name("sekundant"))

    def __init__(self, telegram: Telegram, folder: Path, settings: dict[str, str]) -> None:
        self.telegram, self.folder = telegram, folder
        self.settings = {"BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": telegram.url} | settings
        self.database = folder / "sekundant.db"
        self.processes: list[Process] = []

    def launch(self, *command: str, cold: bool = False, **settings: str) -> Process:
        command = command or (self.program, "serve")
        self.processes.append(Process(command, self.folder, self.settings | settings, cold=cold))
        return self.processes[-1]

    async def start(self, *command: str, cold: bool = False, **settings: str) -> Process:
        """Returns once it is asking for updates."""
        updates = self.telegram.updates
        polls, webhook = updates.polls, "WEBHOOK_URL" in self.settings | settings
        self.process = self.launch(*command, cold=cold, **settings)
        await eventually(
            lambda: (
                updates.polls > polls or (webhook and updates.webhook) or not self.process.running
            )
        )
        if not self.process.running:
            raise RuntimeError(f"it did not start: {self.log}")
        return self.process

    def set_date_off_by(self, seconds: float) -> None:
        """Call it first before the start."""
        (self.folder / "date-offset").write_bytes(b"%f" % seconds)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(encoding="utf-8")

    @property
    def events(self) -> list[Json]:
        return [json.loads(line) for line in self.log.splitlines() if line.startswith("{")]

    def query(self, sql: str, *values: object) -> list[Any]:
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as connection, connection:
            return connection.execute(sql, values).fetchall()

    async def handled(self) -> None:
        """Every update has been taken and handled."""
        busy = "SELECT 1 FROM inbox WHERE state = 'waiting' LIMIT 1"
        await eventually(lambda: not (self.telegram.updates.pending or self.query(busy)))

    async def settled(self, patience: float = PATIENCE) -> None:
        """Every update has been taken and handled, and every message sent."""
        busy = (
            "SELECT 1 FROM inbox WHERE state = 'waiting'"
            " UNION ALL SELECT 1 FROM outbox WHERE state = 'waiting' LIMIT 1"
        )
        await eventually(lambda: not (self.telegram.updates.pending or self.query(busy)), patience)


@asynccontextmanager
async def installation(**settings: str) -> AsyncIterator[Service]:
    """A fresh Telegram and an empty folder. Whatever was started is killed at the end."""
    async with loopback_telegram() as telegram:
        with TemporaryDirectory(prefix="sekundant-") as folder:
            service = Service(telegram, Path(folder), settings)
            try:
                yield service
            finally:
                for process in service.processes:
                    await process.stop(signal.SIGKILL)
