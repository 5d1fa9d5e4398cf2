"""A Bot API server on loopback. A method or a parameter that it does not know is refused."""

import inspect
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any

from aiohttp import web

from tests.support.telegram.api import BotApi
from tests.support.telegram.chat import BOT, Chat
from tests.support.telegram.rules import Json, RateLimits, Refused, need
from tests.support.telegram.updates import Updates

TOKEN = f"{BOT['id']}:AAH-made-up-for-a-loopback-server_00"

_TEXTS = {
    "action",
    "text",
    "caption",
    "url",
    "secret_token",
    "callback_query_id",
    "file_id",
    "document",
}


class Telegram:
    def __init__(self) -> None:
        self.url = ""
        self.token = TOKEN
        self.privacy_mode = True
        self.updates = Updates()
        self.limits: RateLimits | None = None
        self.longest_poll = 50  # seconds
        self.outage: Refused | None = None  # the answer to every call
        self.page: tuple[int, bytes] | None = None  # a relay's, in place of every answer
        self.folder: Path | None = None  # in local mode, where the files lie
        self.chats: dict[int, Chat] = {}
        self.files: dict[str, bytes] = {}
        self.menus: dict[str, list[Json]] = {}  # by scope
        self.calls = 0
        self.delivered: list[float] = []  # when each message was sent or edited
        self._api = BotApi(self)
        self._numbers = count(1_000_000_000_001)

    def group(self, **traits: Any) -> Chat:
        chat = Chat(self.updates, -next(self._numbers), **traits)
        return self.chats.setdefault(chat.id, chat)

    def private(self, user: Json) -> Chat:
        chat = Chat(self.updates, user["id"], "private", people={user["first_name"]: user})
        return self.chats.setdefault(chat.id, chat)

    def admit(self, chat: Chat) -> None:
        now = monotonic()
        if self.limits:
            self.limits.admit(chat.id, now)
        self.delivered.append(now)

    async def download(self, request: web.Request) -> web.Response:
        if request.match_info["token"] != self.token:
            raise web.HTTPUnauthorized
        if self.folder:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["file"]])

    async def call(self, request: web.Request) -> web.Response:
        self.calls += 1
        if self.page:
            return web.Response(status=self.page[0], body=self.page[1], content_type="text/html")
        try:
            if self.outage or request.match_info["token"] != self.token:
                raise self.outage or Refused(401, "Unauthorized")
            method, arguments = request.match_info["method"], await _arguments(request)
            chat_id = arguments.pop("chat_id", arguments.get("callback_query_id", "").split(":")[0])
            if not chat_id:
                result = await self._run(method, arguments)
            else:
                need(int(chat_id) in self.chats, "chat not found")
                result = await self._in_chat(request, self.chats[int(chat_id)], method, arguments)
        except Refused as refusal:
            return web.json_response(refusal.body, status=refusal.code)
        except ConnectionError:  # the bot was killed halfway through its request
            return web.Response(status=400)
        return web.json_response({"ok": True, "result": result})

    async def _in_chat(self, request: web.Request, chat: Chat, method: str, arguments: Json) -> Any:
        chat.calls.append((method, monotonic()))
        chat.touch()
        if fault := next((fault for fault in chat.faults if fault.method == method), None):
            chat.faults.remove(fault)
            if fault.refusal:
                raise fault.refusal
            if request.transport:
                request.transport.abort()
        try:
            _check_access(chat)
            return await self._run(method, arguments | {"chat": chat})
        except Refused as refusal:
            chat.refused.append(str(refusal))
            raise

    async def _run(self, method: str, arguments: Json) -> Any:
        name = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", method)
        if name.startswith("_") or not hasattr(self._api, name):
            raise Refused(404, "Not Found: method not found")
        run = getattr(self._api, name)
        try:
            inspect.signature(run).bind(**arguments)
        except TypeError as error:
            raise Refused(400, f"Bad Request: {error}") from error
        return await run(**arguments)


def _check_access(chat: Chat) -> None:
    if chat.moved_to:
        upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
        raise Refused(400, upgraded, migrate_to_chat_id=chat.moved_to)
    if chat.bot_status == "kicked":
        raise Refused(403, "Forbidden: bot was kicked from the supergroup chat")


async def _arguments(request: web.Request) -> Json:
    form = await request.post()
    texts = {name: value for name, value in form.items() if isinstance(value, str)}
    arguments = {name: text if name in _TEXTS else json.loads(text) for name, text in texts.items()}
    upload = form.get(texts.get("document", "").removeprefix("attach://"))
    if isinstance(upload, web.FileField):
        arguments["document"] = upload.file.read()
    return arguments


@asynccontextmanager
async def loopback_telegram() -> AsyncIterator[Telegram]:
    telegram = Telegram()
    site = web.Application(client_max_size=60 * 2**20)
    site.router.add_post("/bot{token}/{method}", telegram.call)
    site.router.add_get("/file/bot{token}/{file}", telegram.download)
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
    telegram.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    try:
        yield telegram
    finally:
        telegram.updates.set_webhook("")
        await runner.cleanup()
