"""Does turn 2,000 cost more than turn 20?"""

from statistics import median
from time import monotonic

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.duel import SHORT_POST, Duel
from tests.support.telegram.process import Service, installation

_EARLY = 20
_SAMPLES = 100
_SAMPLES_A_FIGHT = 10


async def _cost(service: Service, duel: Duel) -> tuple[float, float]:
    """Milliseconds from the post to the confirmed card, and of the bot's CPU for the whole turn."""
    cpu, began = service.process.cpu_seconds(), monotonic()
    result = await duel.confirm(await duel.post(SHORT_POST))
    await service.settled()
    return 1000 * (result.at - began), 1000 * (service.process.cpu_seconds() - cpu)


async def measure(turns: int) -> list[Figure]:
    """Late and early turns alternate, so that the machine's moods fall on both alike.

    The post is short, since the time to read a long one would hide any growth.
    """
    early, late = [], []
    async with installation(RATE_LIMITS="off") as service:
        await service.start(cold=True)
        old = Duel(service.telegram.group())
        await old.play(turns - _SAMPLES // 2, SHORT_POST)
        for _ in range(_SAMPLES // _SAMPLES_A_FIGHT):
            young = Duel(service.telegram.group())
            await young.play(_EARLY - _SAMPLES_A_FIGHT // 2, SHORT_POST)
            await service.settled()
            for _ in range(_SAMPLES_A_FIGHT):
                early.append(await _cost(service, young))
                late.append(await _cost(service, old))
    times = [median(time for time, _ in samples) for samples in (early, late)]
    cpus = [sum(cpu for _, cpu in samples) / len(samples) for samples in (early, late)]
    return [*_compared("median time", turns, *times), *_compared("mean CPU", turns, *cpus)]


def _compared(what: str, turns: int, early: float, late: float) -> list[Figure]:
    return [
        Figure(f"{what} around turns {_EARLY} and {turns}", f"{early:.1f} ms, {late:.1f} ms"),
        Figure("  late to early", f"{late / early:.2f}", "1.5 at most", late <= 1.5 * early),
    ]


def main(turns: int = 2000) -> None:
    report(measure(turns))


if __name__ == "__main__":
    typer.run(main)
