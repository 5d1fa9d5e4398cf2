"""The way to Telegram, which may lead through a proxy, a relay or the operator's own server."""

import asyncio
import logging
from collections.abc import AsyncGenerator
from http import HTTPStatus
from pathlib import Path
from shutil import copyfileobj
from typing import Any, BinaryIO, Literal

from aiogram import Bot
from aiogram.client.telegram import TelegramAPIServer
from aiogram.exceptions import TelegramNetworkError
from aiogram.methods import Response, TelegramMethod
from aiogram.methods.base import TelegramType
from aiohttp import ClientConnectionError
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from pydantic import BaseModel, ValidationError

from bot.settings import Settings
from bot.telegram.speed import Transport

log = logging.getLogger(__name__)

# aiogram lets these through: a proxy's faults, and a page that is not UTF-8.
_UNWRAPPED = (ProxyError, ProxyConnectionError, ProxyTimeoutError, OSError, UnicodeDecodeError)
_ABOUT_THE_TOKEN = (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)


class _Refusal(BaseModel):
    ok: Literal[False]
    error_code: int
    description: str


def _is_telegrams_refusal(status: int, content: str) -> bool:
    try:
        refusal = _Refusal.model_validate_json(content)
    except ValidationError:
        return False
    if status in _ABOUT_THE_TOKEN and not refusal.description.startswith(HTTPStatus(status).phrase):
        return False
    return refusal.error_code == status


class _Session(Transport):
    """Whatever is not Telegram's own answer is a fault of the network, to be waited out."""

    async def make_request(
        self,
        bot: Bot,
        method: TelegramMethod[TelegramType],
        timeout: int | None = None,  # noqa: ASYNC109
    ) -> TelegramType:
        try:
            return await super().make_request(bot, method, timeout)
        except _UNWRAPPED as error:
            raise TelegramNetworkError(method, type(error).__name__) from None

    def check_response(
        self, bot: Bot, method: TelegramMethod[TelegramType], status_code: int, content: str
    ) -> Response[TelegramType]:
        if status_code == HTTPStatus.OK or _is_telegrams_refusal(status_code, content):
            response = super().check_response(bot, method, status_code, content)
            if response.result is not None:
                return response
        raise TelegramNetworkError(method, f"a page with status {status_code}")

    async def stream_content(self, *args: Any, **kwargs: Any) -> AsyncGenerator[bytes, None]:
        try:
            async for chunk in super().stream_content(*args, **kwargs):
                yield chunk
        except _UNWRAPPED as error:
            raise ClientConnectionError(type(error).__name__) from None


class _BotOfOwnServer(Bot):
    """A server in local mode serves no files. It says where they lie on its disk."""

    async def download_file(
        self, file_path: str | Path, destination: Any = None, *args: Any, **kwargs: Any
    ) -> BinaryIO | None:
        if not Path(file_path).is_absolute():
            return await super().download_file(file_path, destination, *args, **kwargs)
        try:
            await asyncio.to_thread(_copy, Path(file_path), destination)
        except OSError as error:
            log.error("cannot read the Bot API server's folder", extra={"cause": error.strerror})
            raise ClientConnectionError from None
        return None


def _copy(path: Path, destination: BinaryIO) -> None:
    with path.open("rb") as file:
        copyfileobj(file, destination)


def connect(settings: Settings) -> Bot:
    url, proxy = settings.telegram_api_url, settings.telegram_proxy
    session = _Session(
        proxy.get_secret_value() if proxy else None, api=TelegramAPIServer.from_base(url)
    )
    # The Bot API server speaks plain HTTP. A relay behind HTTPS has no say over this disk.
    kind = _BotOfOwnServer if url.lower().startswith("http:") else Bot
    return kind(settings.bot_token.get_secret_value(), session)
