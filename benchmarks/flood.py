"""A duel in a group where onlookers keep rolling dice, under Telegram's limits."""

import asyncio
from itertools import count
from statistics import median
from time import monotonic

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.chat import Chat
from tests.support.telegram.duel import Duel
from tests.support.telegram.process import installation
from tests.support.telegram.rules import RateLimits

_TARGET = 10  # seconds
_BURST = 25
_ONLOOKERS = 5
_HEAD_START = 15  # seconds, in which the rolls take all that they may


async def _keep_rolling(chat: Chat) -> None:
    for number in count():
        chat.write(f"Зритель {number % _ONLOOKERS}", "/roll")
        await asyncio.sleep(0 if number < _BURST else 1)


async def measure(turns: int, seconds_a_turn: float) -> list[Figure]:
    waits: list[float] = []
    async with installation() as service:
        await service.start(RATE_LIMITS="off")
        duel = Duel(chat := service.telegram.group(), patience=120)
        await service.settled()
        await service.process.stop()
        service.telegram.limits = RateLimits()
        await service.start()
        flood = asyncio.create_task(_keep_rolling(chat))
        await asyncio.sleep(_HEAD_START)
        for _ in range(turns):
            began = monotonic()
            card = await duel.post()
            waits.append(card.at - began)
            await duel.confirm(card)
            await asyncio.sleep(began + seconds_a_turn - monotonic())
        flood.cancel()
    asked = sum(message.get("text") == "/roll" for message in chat.written.values())
    answered = sum("Зритель" in message.text for message in chat.shown.values())
    worst = max(waits)
    return [
        Figure(
            "post to card: median, worst",
            f"{median(waits):.1f} s, {worst:.1f} s",
            f"{_TARGET} s at most",
            worst <= _TARGET,
        ),
        Figure("rolls answered meanwhile", f"{answered} of {asked}"),
        Figure("messages refused", str(len(chat.refused)), "0", not chat.refused),
    ]


def main(turns: int = 8, seconds_a_turn: float = 20) -> None:
    report(measure(turns, seconds_a_turn))


if __name__ == "__main__":
    typer.run(main)
