"""Tells an update that kills the process from one that was in hand when the process was killed.

Nothing records why a process died, so the difference is made by experiment. An update that has
been in hand at two deaths is tried apart from other suspects, after a pause of random length. The
pause grows with each death, so kills from outside that come at any steady rate seldom hit all
three moments: a process that lives briefly never gets to the last one.
"""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic

from bot.storage import inbox
from bot.storage.database import Database
from bot.storage.inbox import InboxItem

_DEATHS_TO_SUSPECT = 2
_PAUSES = ((0.5, 1.5), (1.5, 3.0), (4.0, 7.0))  # seconds, before each try of a suspect
_DEATHS_TO_GIVE_UP = _DEATHS_TO_SUSPECT + len(_PAUSES)
_ERRORS_TO_GIVE_UP = 3
_LONGEST_ATTEMPT = 60.0


class Attempts:
    def __init__(self, db: Database, rest: Callable[[float], Awaitable[None]]) -> None:
        self._db, self._rest = db, rest
        self._one_suspect = asyncio.Lock()
        self._begun_at: dict[int, float] = {}
        self._errors: Counter[int] = Counter()

    @property
    def stuck(self) -> bool:
        return any(monotonic() - at > _LONGEST_ATTEMPT for at in self._begun_at.values())

    def is_deadly(self, item: InboxItem) -> bool:
        return item.attempts >= _DEATHS_TO_GIVE_UP

    def keeps_failing(self, item: InboxItem) -> bool:
        """Counts one more error."""
        self._errors[item.id] += 1
        if self._errors[item.id] < _ERRORS_TO_GIVE_UP:
            return False
        del self._errors[item.id]
        return True

    @asynccontextmanager
    async def apart_if_suspect(self, item: InboxItem) -> AsyncIterator[None]:
        if item.attempts < _DEATHS_TO_SUSPECT:
            yield
            return
        async with self._one_suspect:
            await self._rest(random.uniform(*_PAUSES[item.attempts - _DEATHS_TO_SUSPECT]))
            yield

    @asynccontextmanager
    async def counted(self, item: InboxItem) -> AsyncIterator[None]:
        """The count is raised beforehand, and put back if the process lives to see an error."""
        await self._db.commit([inbox.set_attempts(item, item.attempts + 1)], synced=False)
        self._begun_at[item.id] = monotonic()
        try:
            yield
        except Exception:
            await self._db.commit([inbox.set_attempts(item, item.attempts)], synced=False)
            raise
        else:
            del self._errors[item.id]
        finally:
            del self._begun_at[item.id]
