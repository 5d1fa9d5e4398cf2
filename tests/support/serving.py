"""A chat with the real process, for tests that go one step at a time."""

import json
import socket

from aiohttp import ClientSession
from prometheus_client.parser import text_string_to_metric_families

from tests.support.telegram.duel import REFEREE, open_duel
from tests.support.telegram.process import eventually

STRIKE = "Бью её кулаком в живот."
PARRY = "Блокирую удар."
SECRET = "a-secret_for-the-webhook"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def webhook_settings():
    port = free_port()
    url = f"http://127.0.0.1:{port}/hook"
    return {"WEBHOOK_URL": url, "WEBHOOK_SECRET": SECRET, "WEBHOOK_LISTEN": str(port)}


async def fetch(port, path):
    async with ClientSession() as client, client.get(f"http://127.0.0.1:{port}{path}") as answer:
        return answer.status, await answer.text()


async def metric(port, name, **labels):
    families = text_string_to_metric_families((await fetch(port, "/metrics"))[1])
    samples = (sample for family in families for sample in family.samples)
    return sum(s.value for s in samples if s.name == name and s.labels == labels)


def styled(message, style):
    """The words under each entity of this type, cut as Telegram cuts them."""
    units = message.text.encode("utf-16-le")
    spans = (e for e in message.entities if e["type"] == style)
    return [units[2 * e["offset"] :][: 2 * e["length"]].decode("utf-16-le") for e in spans]


class Group:
    def __init__(self, service, chat=None, **traits):
        self.service = service
        self.chat = chat or service.telegram.group(**traits)
        self._failures_taken = 0

    async def duel(self, **options):
        open_duel(self.chat, **options)
        await self.service.settled()
        return self

    async def say(self, name, text=None, **fields):
        """The bot's reply once it has settled, or None."""
        update = self.chat.write(name, text, **fields)
        await self.service.settled()
        return self.chat.answer(update)

    async def toast(self, update):
        press = update["callback_query"]["id"]
        await eventually(lambda: self.chat.presses[press] is not None)
        await self.service.settled()
        return self.chat.presses[press]

    async def press(self, name, word, message=None):
        """Returns the toast."""
        message = message or self.chat.newest(lambda shown: shown.button(word))
        assert message, f"no «{word}» among {self.texts}"
        return await self.toast(self.chat.press(name, message, word))

    async def turn(self, name, text):
        """Returns what the card became."""
        card = await self.say(name, text)
        assert not await self.press(REFEREE, "Принять", card)
        return self.now(card)

    async def log(self):
        return json.loads((await self.say(REFEREE, "/log json")).file)

    async def posts(self):
        return [turn["text"] for turn in (await self.log())["turns"]]

    def now(self, message):
        return self.chat.shown[message.id]

    @property
    def texts(self):
        return [message.text for message in self.chat.shown.values()]

    def said(self, words):
        return sum(words in text for text in self.texts)

    def calls(self, method):
        return [at for name, at in self.chat.calls if name == method]

    def refusals(self):
        taken, self.chat.refused = self.chat.refused, []
        return taken

    def failures(self):
        """The errors logged for this chat since the last look."""
        events = self.service.events
        errors = [e for e in events if e["level"] == "error" and e.get("chat") == self.chat.id]
        fresh, self._failures_taken = errors[self._failures_taken :], len(errors)
        return fresh
