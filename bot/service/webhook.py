"""A webhook that answers 200 only once the update is on disk."""

import asyncio
import logging
from hmac import compare_digest

from aiogram.exceptions import AiogramError, TelegramBadRequest
from aiohttp import web

from bot.app import App
from bot.failure import Failure
from bot.service.link import Link
from bot.telegram.incoming import UPDATE_TYPES

log = logging.getLogger(__name__)

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_LARGEST_UPDATE = 8 * 2**20
_ASK_EVERY = 5.0  # seconds
_ASK_WHILE_BEHIND = 1.0


class Webhook:
    def __init__(self, app: App, link: Link, url: str, secret: str) -> None:
        self._app, self._link = app, link
        self._url, self._secret = url, secret
        self._received = False
        self._logged_cause: str | None = None
        self.site = web.Application(client_max_size=_LARGEST_UPDATE)
        self.site.router.add_post("/{path:.*}", self._receive)  # a proxy may rewrite the path

    async def _receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "")
        if not (given.isascii() and compare_digest(given, self._secret)):
            return web.Response(status=401)
        if self._app.services.db.stalled:
            return web.Response(status=503)
        try:
            update = await request.json()
        except ValueError:
            update = None
        if not isinstance(update, dict):
            return web.Response(status=400)
        await self._app.intake.accept([update])
        self._received = True
        return web.Response()

    async def watch(self) -> None:
        """Silence may be a quiet chat or a broken proxy. Only Telegram knows which."""
        registered = False
        while True:
            try:
                registered = registered or await self._register_at_start()
                await self._check()
            except AiogramError as error:
                await self._link.failed(error)
            else:
                await asyncio.sleep(_ASK_EVERY if self._link.drained else _ASK_WHILE_BEHIND)

    async def _register(self) -> bool:
        return await self._app.services.bot.set_webhook(
            self._url, secret_token=self._secret, allowed_updates=list(UPDATE_TYPES)
        )

    async def _register_at_start(self) -> bool:
        try:
            return await self._register()
        except TelegramBadRequest as error:
            raise Failure(f"Telegram refused WEBHOOK_URL: {error.message}") from None

    async def _check(self) -> None:
        info = await self._app.services.bot.get_webhook_info(request_timeout=10)
        if not info.url:
            log.warning("the webhook was deleted, so it is being set again")
            self._link.drained = False
            await self._register()
            return
        received, self._received = self._received, False
        ours = info.url == self._url
        idle = ours and not info.pending_update_count
        self._link.drained = idle or (self._link.drained and received)
        cause = info.last_error_message if ours else "another program has changed the webhook"
        if idle or received:
            self._logged_cause = None
            await self._link.heard()
        elif cause and cause != self._logged_cause:
            self._logged_cause = cause
            log.warning("the webhook gets no updates", extra={"cause": cause})
