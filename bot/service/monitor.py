"""/health and /metrics."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.app import App
from bot.service.link import Link
from bot.service.reader import Reader
from bot.storage import fights, inbox, outbox


class Monitor:
    def __init__(self, app: App, link: Link, reader: Reader) -> None:
        self._db, self._attempts = app.services.db, app.intake.attempts
        self._link, self._reader = link, reader
        self.site = web.Application()
        self.site.router.add_get("/health", self._health)
        self.site.router.add_get("/metrics", self._metrics)

    def _checks(self) -> dict[str, bool]:
        return {
            "telegram": self._link.up,
            "database": not (self._db.stalled or self._db.damaged),
            "reading": self._reader.sound,
            "updates": not self._attempts.stuck,
        }

    async def _health(self, request: web.Request) -> web.Response:
        checks = self._checks()
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        metrics.HEALTHY.set(all(self._checks().values()))
        with self._db.bearing_damage():
            metrics.WAITING_UPDATES.set(await inbox.count_waiting(self._db))
            metrics.WAITING_MESSAGES.set(await outbox.count_waiting(self._db))
            metrics.LIVE_FIGHTS.set(await fights.count_live(self._db))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})
