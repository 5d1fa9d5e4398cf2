"""Telegram's limits: 30 messages a second, one a second in a chat, 20 a minute in a group."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from time import monotonic
from typing import NamedTuple

from bot.storage.outbox import Rank

_OVERALL = 30
_LONGEST_WAY_THERE = 0.1  # seconds; the rest of a slow call is taken to be the way back
_CHAT_GAP = 1.0
_GROUP_MESSAGES = 20
_GROUP_WINDOW = 60.0
_KEPT_FOR_CARDS = 4  # of a group's messages a minute
_FEW_REPLIES = 4  # a minute; any more leave twice as much to the cards


class _Sent(NamedTuple):
    at: float
    rank: Rank


def _kept_from(rank: Rank, sent: Iterable[_Sent]) -> int:
    if rank == Rank.FIGHT:
        return 0
    since = monotonic() - _GROUP_WINDOW
    replies = sum(each.rank == Rank.REPLY and each.at > since for each in sent)
    return _KEPT_FOR_CARDS * (2 if rank == Rank.REPLY and replies >= _FEW_REPLIES else 1)


class Limits:
    def __init__(self) -> None:
        self._sent: dict[int, deque[_Sent]] = {}
        self._overall = asyncio.Semaphore(_OVERALL)

    def delay(self, chat: int, rank: Rank) -> float:
        """Seconds until this chat may get another message of this rank."""
        sent = self._sent.get(chat)
        if not sent:
            return 0
        free_at = sent[-1].at + _CHAT_GAP
        allowed = _GROUP_MESSAGES - _kept_from(rank, sent)
        if chat < 0 and len(sent) >= allowed:
            free_at = max(free_at, sent[-allowed].at + _GROUP_WINDOW)
        return max(0, free_at - monotonic())

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """One of this second's messages. It counts from when Telegram has seen it."""
        await self._overall.acquire()
        began = monotonic()
        try:
            yield
        finally:
            spent = monotonic() - began
            left = 1 + min(spent, _LONGEST_WAY_THERE) - spent
            asyncio.get_running_loop().call_later(left, self._overall.release)

    def spend(self, chat: int, rank: Rank) -> None:
        """Called once Telegram has answered, so that our clock never runs ahead of its own."""
        now = monotonic()
        sent = self._sent.pop(chat, None) or deque(maxlen=_GROUP_MESSAGES)
        sent.append(_Sent(now, rank))
        self._sent[chat] = sent
        while self._sent[oldest := next(iter(self._sent))][-1].at < now - _GROUP_WINDOW:
            del self._sent[oldest]
