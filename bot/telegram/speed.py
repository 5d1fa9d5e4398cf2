"""Habits of aiogram's that cost time, and what stops them."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

from aiogram import Bot, Router
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.methods import AnswerCallbackQuery, Response, TelegramMethod
from aiogram.methods.base import TelegramType
from aiogram.types import CallbackQuery, InlineKeyboardMarkup, Message, ReplyParameters, Update

from bot.telegram.methods import SENDING


def keep_filters_on_the_loop(root: Router) -> None:
    """aiogram sends each plain filter, such as `F.text`, to a thread and back."""
    observers = (observer for router in root.chain_tail for observer in router.observers.values())
    for handler in (handler for observer in observers for handler in observer.handlers):
        for check in handler.filters or ():
            if not check.awaitable:
                check.callback, check.awaitable = _as_coroutine(check.callback), True


def _as_coroutine(check: Callable[..., Any]) -> Callable[..., Awaitable[Any]]:
    async def run(*args: Any, **kwargs: Any) -> Any:
        return check(*args, **kwargs)

    return run


@cache
def _keep_alive(result: Any) -> Any:
    return Response[result]


def build_types() -> None:
    """aiogram builds a type on first use, which would fall on the first turns after a start."""
    for model in (Update, Message, CallbackQuery, InlineKeyboardMarkup, ReplyParameters):
        model.model_rebuild()
    methods: list[type[TelegramMethod[Any]]] = [*SENDING, AnswerCallbackQuery]
    for method in methods:
        method.model_rebuild()
        _keep_alive(method.__returning__).model_rebuild()


class Transport(AiohttpSession):
    """pydantic holds the type of an answer weakly, and builds it anew after every collection."""

    def check_response(
        self, bot: Bot, method: TelegramMethod[TelegramType], status_code: int, content: str
    ) -> Response[TelegramType]:
        _keep_alive(method.__returning__)
        return super().check_response(bot, method, status_code, content)
