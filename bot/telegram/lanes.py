import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

log = logging.getLogger(__name__)

_AFTER_A_FAULT = 5.0  # seconds
_TIME_TO_FINISH = 5.0


class Lanes:
    """One worker for each busy chat, so that a chat keeps its order and holds up no other."""

    def __init__(self, step: Callable[[int], Awaitable[bool]]) -> None:
        """`step` does a chat's next piece of work, and says whether there was one."""
        self._step = step
        self._workers: dict[int, asyncio.Task[None]] = {}
        self._woken: set[int] = set()
        self._closed = asyncio.Event()

    @property
    def closing(self) -> bool:
        return self._closed.is_set()

    async def rest(self, seconds: float) -> None:
        """A sleep that never holds up a shutdown."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._closed.wait()

    def wake(self, chat: int) -> None:
        self._woken.add(chat)
        if chat not in self._workers and not self.closing:
            self._workers[chat] = asyncio.create_task(self._work(chat))

    async def _work(self, chat: int) -> None:
        try:
            while chat in self._woken and not self.closing:
                self._woken.discard(chat)
                try:
                    if await self._step(chat):
                        self._woken.add(chat)
                except Exception:
                    log.exception("a lane failed", extra={"chat": chat})
                    await self.rest(_AFTER_A_FAULT)
                    self._woken.add(chat)
        finally:
            del self._workers[chat]

    async def idle(self) -> None:
        while self._workers:
            await asyncio.wait(list(self._workers.values()))

    async def close(self) -> None:
        """Let the steps under way finish. The rest is on disk for the next run."""
        self._closed.set()
        if self._workers:
            _, late = await asyncio.wait(list(self._workers.values()), timeout=_TIME_TO_FINISH)
            for worker in late:
                worker.cancel()
            await asyncio.gather(*late, return_exceptions=True)
