"""Whether updates are getting through. Deadlines run only while they are."""

import asyncio
import logging
from time import monotonic

from aiogram.exceptions import AiogramError, TelegramRetryAfter, TelegramUnauthorizedError

from bot.app import App

log = logging.getLogger(__name__)

_PATIENCE = 30.0  # seconds without word from Telegram, after which it counts as downtime
_BEAT_EVERY = 5.0
_RING_EVERY = 1.0
_LONGEST_BACKOFF = 10.0


class Link:
    def __init__(self, app: App) -> None:
        self._app = app
        self._beaten_at = float("-inf")
        self._failures = 0
        self.drained = False  # Telegram holds no backlog

    @property
    def up(self) -> bool:
        return monotonic() - self._beaten_at < _PATIENCE

    async def heard(self) -> None:
        """Telegram has answered, and whatever it had for us is on disk."""
        if self._failures:
            log.info("updates are arriving again")
        self._failures = 0
        if monotonic() - self._beaten_at >= _BEAT_EVERY:
            self._beaten_at = monotonic()
            await self._app.services.clock.beat(_PATIENCE)

    async def failed(self, error: AiogramError, cause: str = "") -> None:
        """Wait before the next try. A revoked token is the one fault that waiting cannot mend."""
        if isinstance(error, TelegramUnauthorizedError):
            raise error
        self.drained = False
        self._failures += 1
        pause = min(0.25 * 2 ** min(self._failures, 10), _LONGEST_BACKOFF)
        if isinstance(error, TelegramRetryAfter):
            pause = error.retry_after
        cause = cause or type(error).__name__
        log.warning("cannot get updates", extra={"cause": cause, "seconds": pause})
        await asyncio.sleep(pause)

    async def ring_alarms(self) -> None:
        while True:
            if self.drained and self.up and not self._app.services.db.stalled:
                with self._app.services.db.bearing_damage():
                    await self._app.intake.ring()
            await asyncio.sleep(_RING_EVERY)
