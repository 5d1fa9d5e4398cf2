"""A user who floods is slowed and, past a point, not answered. Posts are never dropped."""

from collections.abc import Hashable
from time import monotonic, time

from bot.storage import outbox
from bot.storage.database import Database
from bot.storage.inbox import InboxItem
from bot.telegram import incoming

_WORK_AT_ONCE = 3.0  # seconds of handling
_SHARE_OF_WORK = 0.2
_REQUESTS_AT_ONCE = 30
_REQUESTS_A_SECOND = 0.25  # a little under what a group may be sent
_LONG_QUEUE = 20  # messages waiting for one chat
_REMEMBERED = 10_000


class Allowance:
    """A leaky bucket for each key. The keys that have been quiet longest are forgotten."""

    def __init__(self, size: float, leak: float) -> None:
        self._size, self._leak = size, leak
        self._levels: dict[Hashable, tuple[float, float]] = {}

    def _level(self, key: Hashable, now: float) -> float:
        level, then = self._levels.get(key, (0, now))
        return max(0, level - max(0, now - then) * self._leak)

    def wait(self, key: Hashable, now: float) -> float:
        """Seconds until there is room again."""
        return max(0, self._level(key, now) - self._size) / self._leak

    def spend(self, key: Hashable, amount: float, now: float) -> None:
        level = self._level(key, now) + amount
        self._levels.pop(key, None)
        self._levels[key] = (min(level, 2 * self._size), now)
        if len(self._levels) > _REMEMBERED:
            del self._levels[next(iter(self._levels))]


class FloodGuard:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._work = Allowance(_WORK_AT_ONCE, _SHARE_OF_WORK)
        self._requests = Allowance(_REQUESTS_AT_ONCE, _REQUESTS_A_SECOND)

    def delay(self, item: InboxItem) -> float:
        """Seconds for which this user has to leave the processor to the others."""
        return self._work.wait(item.user, monotonic()) if item.user else 0

    def worked(self, item: InboxItem, seconds: float) -> None:
        self._work.spend(item.user, seconds, monotonic())

    async def refuses(self, item: InboxItem) -> bool:
        """Judged by when it was written, so that the backlog after downtime is no flood."""
        if not incoming.is_request(item.payload):
            return False
        who, when = (item.chat, item.user), incoming.written_at(item.payload) or time()
        self._requests.spend(who, 1, when)
        if not self._requests.wait(who, when):
            return False
        return await outbox.count_waiting(self._db, item.chat) >= _LONG_QUEUE
