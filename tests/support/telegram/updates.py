"""Telegram's queue of updates for one bot, given out by polling or by webhook."""

import asyncio
from collections import deque
from contextlib import suppress
from itertools import count, islice
from urllib.parse import urlsplit

from aiohttp import ClientError, ClientSession

from tests.support.telegram.rules import Json, Refused, need

_BY_DEFAULT = ("message", "edited_message", "callback_query", "my_chat_member")


class Updates:
    def __init__(self) -> None:
        self.pending: deque[Json] = deque()
        self.ids = count(500_000)
        self.allowed: tuple[str, ...] = _BY_DEFAULT
        self.polls = 0
        self.webhook = ""
        self._pusher: asyncio.Task[None] | None = None
        self._news = asyncio.Event()

    def add(self, **update: object) -> Json:
        """A kind that the bot has not asked for is lost, as in Telegram."""
        whole = {"update_id": next(self.ids), **update}
        if update.keys() & self.allowed:
            self.again(whole)
        return whole

    def again(self, update: Json) -> None:
        self.pending.append(update)
        self.wake()

    def wake(self) -> None:
        news, self._news = self._news, asyncio.Event()
        news.set()

    async def poll(self, offset: int, limit: int, wait: int) -> list[Json]:
        self._refuse_beside_webhook()
        self.polls += 1
        mine = self.polls
        self.wake()
        while self.pending and self.pending[0]["update_id"] < offset:
            self.pending.popleft()
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                while not self.pending and mine == self.polls and not self.webhook:
                    await self._news.wait()
        self._refuse_beside_webhook()
        if mine != self.polls:
            raise Refused(409, "Conflict: terminated by other getUpdates request")
        return list(islice(self.pending, limit))

    def _refuse_beside_webhook(self) -> None:
        if self.webhook:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")

    def set_webhook(self, url: str, secret: str = "") -> None:
        """As a local Bot API server does, it takes plain HTTP; unlike one, only on loopback."""
        need(
            not url or urlsplit(url).hostname == "127.0.0.1", "bad webhook: failed to resolve host"
        )
        if self._pusher:
            self._pusher.cancel()
        self.webhook = url
        self._pusher = asyncio.create_task(self._push(url, secret)) if url else None
        self.wake()

    async def _push(self, url: str, secret: str) -> None:
        async with ClientSession(headers={"X-Telegram-Bot-Api-Secret-Token": secret}) as client:
            while True:
                if not self.pending:
                    await self._news.wait()
                elif await _taken(client, url, self.pending[0]):
                    self.pending.popleft()
                else:
                    await asyncio.sleep(0.1)


async def _taken(client: ClientSession, url: str, update: Json) -> bool:
    try:
        async with client.post(url, json=update) as answer:
            return answer.status // 100 == 2
    except ClientError:
        return False
