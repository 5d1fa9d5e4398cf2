"""kill -9 at random moments in live fights: is any turn or roll lost or doubled?"""

import asyncio
import random
import re
import signal
from collections import Counter
from dataclasses import dataclass, field

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.chat import PATIENCE
from tests.support.telegram.duel import SHORT_POST, Duel
from tests.support.telegram.process import Service, eventually, installation

_LONGEST_LIFE = 0.3  # seconds after the first message, so that the fights do move on
_WHILE_STARTING = 0.1  # the share of kills that are timed from the launch instead
_WHOLE_RUN = 3600.0


@dataclass
class Players:
    """They never repeat themselves, so whatever the bot loses stays lost."""

    duel: Duel
    posts: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)

    async def play(self, over: asyncio.Event, chance: random.Random) -> None:
        while not over.is_set():
            self.posts.append(f"{SHORT_POST} (({self.duel.turn}))")
            card = await self.duel.post(self.posts[-1])
            self.rolls.append(f"проба {self.duel.turn}-я")
            self.duel.chat.write(self.duel.actor, f"/roll d1000 {self.rolls[-1]}")
            await self.duel.confirm(card, presses=chance.choice((1, 2)))

    async def audit(self) -> Counter[str]:
        """Compare the exported log with what was written, and with what the chat was told."""
        log, shown = await self.duel.log(), self.duel.chat.shown.values()
        tally: Counter[str] = Counter(turns=len(self.posts), rolls=len(self.rolls))
        for kind, sent, field_ in (("turns", self.posts, "text"), ("rolls", self.rolls, "comment")):
            logged = Counter(entry[field_] for entry in log[kind])
            tally[f"{kind} lost"] = (Counter(sent) - logged).total()
            tally[f"{kind} doubled"] = (logged - Counter(sent)).total()
        for roll in log["rolls"]:
            told = [message.text for message in shown if roll["comment"] in message.text]
            agree = told and all(re.search(rf"\b{roll['total']}\b", text) for text in told)
            tally["rolls untold or told otherwise"] += not agree
        replies = Counter(message.reply_to for message in shown if message.reply_to)
        tally["messages sent twice"] = replies.total() - len(replies)
        return tally


async def _next_message(service: Service) -> None:
    before = len(service.telegram.delivered)
    await eventually(lambda: len(service.telegram.delivered) > before)


async def _kill_repeatedly(service: Service, kills: int, chance: random.Random) -> None:
    for _ in range(kills):
        process = service.launch()
        if chance.random() >= _WHILE_STARTING:
            await _next_message(service)
        await asyncio.sleep(chance.uniform(0, _LONGEST_LIFE))
        if await process.stop(signal.SIGKILL) != -signal.SIGKILL:
            raise RuntimeError(f"it ended by itself: {service.log}")


async def measure(kills: int, fights: int, seed: int) -> list[Figure]:
    chance, over = random.Random(seed), asyncio.Event()
    async with installation(RATE_LIMITS="off") as service:
        tables = [Players(Duel(service.telegram.group(), _WHOLE_RUN)) for _ in range(fights)]
        await service.start()
        await service.settled()
        await service.process.stop()
        playing = [
            asyncio.create_task(players.play(over, random.Random(chance.random())))
            for players in tables
        ]
        await _kill_repeatedly(service, kills, chance)
        over.set()
        await service.start()
        finished, stuck = await asyncio.wait(playing, timeout=PATIENCE)
        await asyncio.gather(*finished)
        tally: Counter[str] = Counter()
        for players in tables:
            await service.settled()
            tally.update(await players.audit())
        ((integrity,),) = service.query("PRAGMA integrity_check")
        tally["updates set aside"] = len(service.query("SELECT 1 FROM inbox WHERE state = 'aside'"))
    counts = ("turns", "rolls", "messages sent twice")
    return [
        Figure("kills", str(kills)),
        *(Figure(name, str(tally[name])) for name in counts),
        *(Figure(name, str(n), "0", n == 0) for name, n in tally.items() if name not in counts),
        Figure("fights left waiting for a reply", str(len(stuck)), "0", not stuck),
        Figure("SQLite's integrity check", integrity, "ok", integrity == "ok"),
    ]


def main(kills: int = 1000, fights: int = 8, seed: int = 1) -> None:
    report(measure(kills, fights, seed))


if __name__ == "__main__":
    typer.run(main)
