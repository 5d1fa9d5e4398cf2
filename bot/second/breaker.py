"""Keeps posts from waiting on a server that is down."""

import asyncio
from collections.abc import Awaitable, Callable

_STRIKES = 3
_WEIGHTS = {"answered": 0, "unusable": 0, "http_400": 0, "timeout": 2}  # any other failure is 1
_FIRST_REST = 15.0  # seconds
_LONGEST_REST = 600.0


class Breaker:
    """Once it is open no post is sent, and a probe in the background finds when to close it."""

    def __init__(self, probe: Callable[[], Awaitable[str]], rest: float = _FIRST_REST) -> None:
        """`probe` makes a call of its own, and gives its outcome."""
        self._probe = probe
        self._first_rest = self._rest = rest
        self._strikes = 0
        self._probing: asyncio.Task[None] | None = None

    @property
    def is_open(self) -> bool:
        return self._probing is not None and not self._probing.done()

    def note(self, outcome: str) -> None:
        if not _weight(outcome):
            self._strikes, self._rest = 0, self._first_rest
            return
        self._strikes += _weight(outcome)
        if self._strikes >= _STRIKES and not self.is_open:
            self._probing = asyncio.create_task(self._probe_until_well())

    async def stop(self) -> None:
        if self._probing:
            self._probing.cancel()
            await asyncio.wait([self._probing])

    async def _probe_until_well(self) -> None:
        """The strikes and the rest stay as they are until a real post is answered."""
        while True:
            await asyncio.sleep(self._rest)
            self._rest = min(2 * self._rest, _LONGEST_REST)
            if not _weight(await self._probe()):
                return


def _weight(outcome: str) -> int:
    return _WEIGHTS.get(outcome, 1)
