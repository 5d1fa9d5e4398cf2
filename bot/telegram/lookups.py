"""What a handler has to wait for. It gives up, and is run again once the answer is here.

So a slow answer takes no thread and no share of the intake from other chats.
"""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, cast

T = TypeVar("T")


class NotLookedUp(Exception):
    def __init__(self, key: str, fetch: Callable[[], Awaitable[Any]]) -> None:
        super().__init__(key)
        self.key, self.fetch = key, fetch


class Lookups:
    """Those of one update."""

    def __init__(self) -> None:
        self._found: dict[str, Any] = {}

    def get(self, key: str, fetch: Callable[[], Awaitable[T]]) -> T:
        if key not in self._found:
            raise NotLookedUp(key, fetch)
        return cast(T, self._found[key])

    async def look_up(self, wanted: NotLookedUp) -> None:
        self._found[wanted.key] = await wanted.fetch()
