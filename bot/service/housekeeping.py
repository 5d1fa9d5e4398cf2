import asyncio

from bot.storage import inbox, memos, outbox, reader_calls
from bot.telegram.services import Services

_EVERY = 3600  # seconds
_KEPT_FOR = 3 * 24 * 3600


async def sweep(services: Services) -> None:
    """Forget handled updates, abandoned questions and undeliverable messages. Fights stay."""
    while True:
        now = services.clock.now()
        before = now - _KEPT_FOR
        with services.db.bearing_damage():
            await services.db.commit(
                [
                    inbox.forget_old(now),
                    memos.forget_old(before),
                    outbox.forget_parked(before),
                    reader_calls.forget_old(now),
                ]
            )
        await services.db.compact_log()
        await asyncio.sleep(_EVERY)
