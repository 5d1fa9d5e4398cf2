"""/health and /metrics."""

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot import metrics
from bot.service.link import Link
from bot.storage import fights, inbox, outbox
from bot.storage.database import Database


class Monitor:
    def __init__(self, db: Database, link: Link) -> None:
        self._db, self._link = db, link
        self.site = web.Application()
        self.site.router.add_get("/health", self._health)
        self.site.router.add_get("/metrics", self._metrics)

    def _checks(self) -> dict[str, bool]:
        return {"telegram": self._link.up, "database": not self._db.stalled}

    async def _health(self, request: web.Request) -> web.Response:
        checks = self._checks()
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def _metrics(self, request: web.Request) -> web.Response:
        metrics.HEALTHY.set(all(self._checks().values()))
        metrics.WAITING_UPDATES.set(await inbox.count_waiting(self._db))
        metrics.WAITING_MESSAGES.set(await outbox.count_waiting(self._db))
        metrics.LIVE_FIGHTS.set(await fights.count_live(self._db))
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})
