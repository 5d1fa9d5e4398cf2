"""Many fights at once: does the bot fill Telegram's limit, and how far beyond could it go?"""

import asyncio
from time import monotonic

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.duel import Duel
from tests.support.telegram.process import Service, installation
from tests.support.telegram.rules import RateLimits

_LIMIT = 30  # messages a second
_PATIENCE = 900.0  # seconds; under the limit, a chat waits for all the others


async def _without_limits(service: Service, duels: list[Duel]) -> list[Figure]:
    """Every fight plays one turn, all at once. The time runs to the last message."""
    delivered, process = service.telegram.delivered, service.process
    before, cpu, began = len(delivered), process.cpu_seconds(), monotonic()
    await asyncio.gather(*(duel.play(1) for duel in duels))
    await service.settled(_PATIENCE)
    rate = (len(delivered) - before) / (delivered[-1] - began)
    per_turn = (process.cpu_seconds() - cpu) / len(duels)
    return [
        Figure("limits off: messages a second", f"{rate:.0f}", "90 or more", rate >= 3 * _LIMIT),
        Figure("limits off: CPU for a turn", f"{per_turn * 1000:.0f} ms"),
        _memory("limits off", service),
    ]


async def _within_limits(service: Service, duels: list[Duel], seconds: float) -> list[Figure]:
    """Every fight plays as fast as it is answered. The time runs from the first posts."""
    telegram = service.telegram
    telegram.limits = RateLimits()
    began = monotonic()
    playing = [asyncio.create_task(duel.play(int(seconds))) for duel in duels]
    await asyncio.sleep(seconds)
    for task in playing:
        task.cancel()
    rate = sum(began <= at < began + seconds for at in telegram.delivered) / seconds
    refused = sum(len(chat.refused) for chat in telegram.chats.values())
    filled = f"{rate:.1f} ({rate / _LIMIT:.0%})"
    return [
        Figure("limits on: messages a second", filled, "90% of 30", rate >= 0.9 * _LIMIT),
        Figure("limits on: calls refused", str(refused)),
        _memory("limits on", service),
    ]


def _memory(mode: str, service: Service) -> Figure:
    peak = service.process.mebibytes()
    return Figure(f"{mode}: peak memory", f"{peak:.0f} MiB", "under 700 MiB", peak < 700)


async def measure(fights: int, seconds: float) -> list[Figure]:
    async with installation() as service:
        await service.start(cold=True, RATE_LIMITS="off")
        duels = [Duel(service.telegram.group(), _PATIENCE) for _ in range(fights)]
        await service.settled(_PATIENCE)
        free = await _without_limits(service, duels)
        await service.process.stop()
        await service.start(cold=True)
        limited = await _within_limits(service, duels, seconds)
    return [Figure("fights", str(fights)), *limited, *free]


def main(fights: int = 1000, seconds: float = 45) -> None:
    report(measure(fights, seconds))


if __name__ == "__main__":
    typer.run(main)
