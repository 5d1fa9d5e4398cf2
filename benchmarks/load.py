"""Many fights at once: does the bot fill Telegram's limit, and how far beyond could it go?"""

import asyncio
import random
from collections.abc import Awaitable
from time import monotonic

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.duel import REFEREE, SHORT_POST, Duel
from tests.support.telegram.process import Service, installation
from tests.support.telegram.rules import RateLimits

_LIMIT = 30  # messages a second
_PATIENCE = 900.0  # seconds; under the limit, a chat waits for all the others
_MEMORY = 450  # MiB
_SAMPLE_EVERY = 1.0  # seconds
_UNSEEN_IN_A_POST = 50
_CONSONANTS, _VOWELS = "бвгдзклмнпрстхш", "аеиоуы"
_ENDINGS = ("ю", "ет", "ть", "л", "ом", "ами", "ая", "ки")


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
    ]


def _unseen_post(chance: random.Random) -> str:
    def word() -> str:
        syllables = (chance.choice(_CONSONANTS) + chance.choice(_VOWELS) for _ in range(3))
        return "".join(syllables) + chance.choice(_ENDINGS)

    return f"{SHORT_POST} Вокруг {' '.join(word() for _ in range(_UNSEEN_IN_A_POST))}."


async def _on_unseen_words(service: Service, duels: list[Duel]) -> list[Figure]:
    """Each fight gets a post of made-up words, and returns it. Half go first, to show growth."""
    chance, sizes = random.Random(1), []

    async def post(duel: Duel) -> None:
        duel.chat.press(REFEREE, await duel.post(_unseen_post(chance)), "Вернуть")

    for half in (duels[::2], duels[1::2]):
        await asyncio.gather(*map(post, half))
        await service.settled(_PATIENCE)
        sizes.append(f"{service.process.mebibytes():.0f}")
    name = f"memory halfway through {len(duels) * _UNSEEN_IN_A_POST} unseen words, and after"
    return [Figure(name, f"{', '.join(sizes)} MiB")]


async def _with_memory(mode: str, service: Service, run: Awaitable[list[Figure]]) -> list[Figure]:
    """The system keeps no peak of the proportional size, so it is sampled."""
    running, peak = asyncio.ensure_future(run), 0.0
    while not running.done():
        await asyncio.wait([running], timeout=_SAMPLE_EVERY)
        peak = max(peak, service.process.mebibytes())
    memory = Figure(f"{mode}: peak memory", f"{peak:.0f} MiB", f"under {_MEMORY}", peak < _MEMORY)
    return [*running.result(), memory]


async def measure(fights: int, seconds: float) -> list[Figure]:
    async with installation() as service:
        await service.start(cold=True, RATE_LIMITS="off")
        duels = [Duel(service.telegram.group(), _PATIENCE) for _ in range(fights)]
        await service.settled(_PATIENCE)
        free = await _with_memory("limits off", service, _without_limits(service, duels))
        unseen = await _with_memory("unseen words", service, _on_unseen_words(service, duels))
        await service.process.stop()
        await service.start(cold=True)
        limited = await _with_memory("limits on", service, _within_limits(service, duels, seconds))
    return [Figure("fights", str(fights)), *limited, *free, *unseen]


def main(fights: int = 1000, seconds: float = 45) -> None:
    report(measure(fights, seconds))


if __name__ == "__main__":
    typer.run(main)
