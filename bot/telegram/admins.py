"""Whether a user is an admin of a chat."""

import asyncio
import threading

from aiogram.exceptions import AiogramError

from bot.storage import chats
from bot.telegram.services import Services

_ADMINS = ("creator", "administrator")


async def is_admin(services: Services, chat: int, user: int) -> bool:
    """Everyone is an admin of their private chat, and nobody while Telegram does not answer."""
    if chat > 0:
        return True
    address = await chats.address(services.db, chat)
    try:
        member = await services.bot.get_chat_member(address, user, request_timeout=5)
    except AiogramError:
        return False
    return member.status in _ADMINS


class AdminQuestion:
    """`is_admin` for an engine command, which runs in a thread. Telegram is asked once at most."""

    def __init__(self, services: Services, chat: int, user: int) -> None:
        self._about = services, chat, user
        self._loop, self._loop_thread = asyncio.get_running_loop(), threading.current_thread()
        self._answer: bool | None = None

    def __call__(self) -> bool:
        if self._answer is None:
            if threading.current_thread() is self._loop_thread:
                raise RuntimeError("the event loop cannot wait for itself: await is_admin")
            asking = asyncio.run_coroutine_threadsafe(is_admin(*self._about), self._loop)
            self._answer = asking.result()
        return self._answer
