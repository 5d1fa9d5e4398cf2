"""An idle bot's time from post to card, beside a bare aiogram echo bot in the same run."""

import asyncio
import sys
from pathlib import Path
from statistics import median
from time import monotonic

import typer

from benchmarks.report import Figure, p95, report
from tests.support.telegram.duel import POST, Duel
from tests.support.telegram.process import installation
from tests.support.telegram.rules import RateLimits

_ECHO = Path(__file__).parent / "echo.py"
_ROUNDS = 4  # in each fight; more would meet a group's limit
_REST = 0.05  # seconds, for both bots to be idle again
_CHAT_GAP = 1.1


async def measure(fights: int) -> list[Figure]:
    ours: list[float] = []
    bare: list[float] = []
    async with installation() as service, installation() as echo:
        await echo.start(sys.executable, "-P", str(_ECHO), cold=True)
        await service.start(cold=True)
        service.telegram.limits = RateLimits()
        duels = [Duel(service.telegram.group()) for _ in range(fights)]
        mirror = echo.telegram.group()
        await mirror.ask("Антон", POST)
        for _ in range(_ROUNDS):
            await service.settled()
            await asyncio.sleep(_CHAT_GAP)
            cards = []
            for duel in duels:
                began = monotonic()
                cards.append(await duel.post())
                ours.append(1000 * (cards[-1].at - began))
                await asyncio.sleep(_REST)
                began = monotonic()
                bare.append(1000 * ((await mirror.ask("Антон", POST)).at - began))
                await asyncio.sleep(_REST)
            await asyncio.gather(*map(Duel.confirm, duels, cards))
    extra = p95(ours) - p95(bare)
    return [
        Figure("posts", f"{len(ours)} of {len(POST)} characters"),
        Figure("post to card: median, p95", f"{median(ours):.0f} ms, {p95(ours):.0f} ms"),
        Figure("echo: median, p95", f"{median(bare):.0f} ms, {p95(bare):.0f} ms"),
        Figure("p95 over the echo bot's", f"{extra:.0f} ms", "100 ms at most", extra <= 100),
    ]


def main(fights: int = 50) -> None:
    report(measure(fights))


if __name__ == "__main__":
    typer.run(main)
