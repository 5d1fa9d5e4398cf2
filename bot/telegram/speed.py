"""Habits of aiogram's that cost time, and what stops them."""

from functools import cache
from typing import Any

from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.filters import Filter
from aiogram.methods import AnswerCallbackQuery, Response, TelegramMethod
from aiogram.methods.base import TelegramType
from aiogram.types import (
    CallbackQuery,
    InlineKeyboardMarkup,
    Message,
    ReplyParameters,
    TelegramObject,
    Update,
)
from aiogram.utils.magic_filter import MagicFilter

from bot.telegram.methods import SENDING


class When(Filter):
    """A magic filter that runs on the loop. aiogram sends a bare `F.text` to a thread and back."""

    def __init__(self, condition: MagicFilter) -> None:
        self._condition = condition

    async def __call__(self, event: TelegramObject) -> Any:
        return self._condition.resolve(event)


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
