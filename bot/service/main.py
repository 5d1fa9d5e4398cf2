"""Start, run until told to stop, and stop with nothing half done."""

import asyncio
import logging
import signal
import sqlite3
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from functools import partial
from urllib.parse import urlsplit

from aiogram import Bot
from aiogram.exceptions import (
    AiogramError,
    TelegramNotFound,
    TelegramRetryAfter,
    TelegramUnauthorizedError,
)

from bot.app import App, running
from bot.failure import Failure
from bot.service import logs
from bot.service.connection import connect
from bot.service.housekeeping import sweep
from bot.service.link import Link
from bot.service.listening import listening
from bot.service.monitor import Monitor
from bot.service.polling import poll
from bot.service.reader import Reader
from bot.service.webhook import Webhook
from bot.settings import Settings
from bot.storage.database import Database, is_damage, open_database
from bot.storage.schema import NewerDatabase
from bot.telegram.commands import command_menus
from bot.telegram.limits import Limits
from bot.telegram.speed import build_types

log = logging.getLogger(__name__)

Duty = Callable[[], Coroutine[None, None, None]]

_PAUSES_AT_START = (0.5, 1, 2, 4, 8, 0)  # seconds after each try to reach Telegram
_WRONG_TOKEN = "Telegram does not accept BOT_TOKEN: copy it again from @BotFather"


def run(settings: Settings) -> None:
    logs.configure(settings.log_level, settings.secrets)
    build_types()
    with Reader() as reader:
        asyncio.run(_supervise(settings, reader))


async def _supervise(settings: Settings, reader: Reader) -> None:
    service = asyncio.create_task(_serve(settings, reader))
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, asyncio itself cancels on Ctrl-C
            asyncio.get_running_loop().add_signal_handler(number, _stop, service)
    try:
        await service
    except asyncio.CancelledError:
        log.info("stopped")
    except TelegramUnauthorizedError:
        raise Failure(_WRONG_TOKEN) from None
    except Failure:
        raise
    except Exception as error:  # its message may quote a post or the token
        log.exception("crashed")
        if is_damage(error):
            raise Failure(f"DB_PATH {settings.db_path} is damaged: restore a backup") from None
        raise Failure(f"stopped by {type(error).__name__}; the log says where") from None


def _stop(service: asyncio.Task[None]) -> None:
    if not service.cancelling():  # a second signal must not cut the shutdown short
        service.cancel()


async def _serve(settings: Settings, reader: Reader) -> None:
    async with AsyncExitStack() as parts:
        db = await _open(parts, settings)
        bot = await parts.enter_async_context(connect(settings))
        name = await _introduce(bot, settings)
        limits = Limits() if settings.rate_limits else None
        app = await parts.enter_async_context(
            running(
                db,
                bot,
                limits=limits,
                allowed=settings.allowed_chats,
                read=reader.read,
                reader=settings.reader,
            )
        )
        duties = await _duties(parts, app, reader, settings)
        mode = "webhook" if settings.webhook_url else "polling"
        log.info("started", extra={"bot": name, "mode": mode})
        await _until_one_fails(duties)


async def _open(parts: AsyncExitStack, settings: Settings) -> Database:
    try:
        return await parts.enter_async_context(open_database(settings.db_path))
    except (sqlite3.Error, NewerDatabase) as error:
        raise Failure(f"cannot use DB_PATH {settings.db_path}: {error}") from None


async def _introduce(bot: Bot, settings: Settings) -> str:
    """Check the token, and learn the bot's name. `bot.me()` remembers the answer."""
    for pause in _PAUSES_AT_START:
        try:
            async with asyncio.timeout(10):
                return f"@{(await bot.me()).username}"
        except (TelegramUnauthorizedError, TelegramNotFound):
            raise Failure(_WRONG_TOKEN) from None
        except TelegramRetryAfter as error:
            await asyncio.sleep(error.retry_after)
        except (AiogramError, TimeoutError):
            await asyncio.sleep(pause)
    raise Failure(unreachable(settings))


def unreachable(settings: Settings) -> str:
    where = f"cannot reach Telegram at {_host(settings.telegram_api_url)}"
    if proxy := settings.telegram_proxy:
        return (
            f"{where} through TELEGRAM_PROXY {_host(proxy.get_secret_value())}: "
            "check the proxy's kind, address and password, and TELEGRAM_API_URL"
        )
    return f"{where}: check the network and TELEGRAM_API_URL; if it is blocked, set TELEGRAM_PROXY"


def _host(url: str) -> str:
    """Without the user and the password."""
    return urlsplit(url).netloc.rpartition("@")[2]


async def _duties(
    parts: AsyncExitStack, app: App, reader: Reader, settings: Settings
) -> list[Duty]:
    link = Link(app)
    parts.push_async_callback(app.services.clock.stop)
    receive: Duty = partial(poll, app, link)
    if settings.webhook_url and settings.webhook_secret:
        hook = Webhook(app, link, settings.webhook_url, settings.webhook_secret.get_secret_value())
        site = listening(hook.site, settings.webhook_listen, "WEBHOOK_LISTEN")
        await parts.enter_async_context(site)
        receive = hook.watch
    if settings.metrics_listen:
        monitor = Monitor(app, link, reader)
        site = listening(monitor.site, settings.metrics_listen, "METRICS_LISTEN")
        await parts.enter_async_context(site)
    menu = partial(_publish_menu, app.services.bot)
    return [menu, receive, link.ring_alarms, reader.watch, partial(sweep, app.services)]


async def _publish_menu(bot: Bot) -> None:
    """Commands work without the menu, so a failure holds nothing up."""
    pause = 1
    while True:
        try:
            for scope, commands in command_menus():
                await bot.set_my_commands(commands, scope)
            return
        except AiogramError as error:
            log.warning("cannot set the command menu", extra={"cause": type(error).__name__})
            pause = error.retry_after if isinstance(error, TelegramRetryAfter) else pause * 2
        await asyncio.sleep(pause)


async def _until_one_fails(duties: list[Duty]) -> None:
    try:
        async with asyncio.TaskGroup() as group:
            for duty in duties:
                group.create_task(duty())
    except ExceptionGroup as failures:
        raise failures.exceptions[0] from None
