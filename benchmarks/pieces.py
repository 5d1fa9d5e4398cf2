"""The processor time for a post that comes in ten pieces, beside that for one such piece."""

import asyncio
from statistics import median

import typer

from benchmarks.report import Figure, report
from tests.support.telegram.duel import POST, SHORT_POST, Duel
from tests.support.telegram.process import Service, installation

_SCENERY = POST[: POST.index("Блокирую")]
_PIECE = _SCENERY * (3000 // len(_SCENERY)) + SHORT_POST
_APART = 0.3  # seconds; a client sends each piece once the last has arrived
_TARGET = 15


async def _cost(service: Service, pieces: int) -> float:
    duel = Duel(service.telegram.group())
    await service.settled()
    before = service.process.cpu_seconds()
    for _ in range(pieces):
        duel.chat.write(duel.actor, _PIECE)
        await asyncio.sleep(_APART)
    await service.settled()
    return service.process.cpu_seconds() - before


async def measure(repeats: int) -> list[Figure]:
    async with installation(RATE_LIMITS="off") as service:
        await service.start()
        costs = [(await _cost(service, 1), await _cost(service, 10)) for _ in range(repeats)]
    one, ten = map(median, zip(*costs, strict=True))
    return [
        Figure(f"CPU for one piece of {len(_PIECE)} characters", f"{1000 * one:.0f} ms"),
        Figure("CPU for ten", f"{1000 * ten:.0f} ms"),
        Figure(
            "ten against one", f"{ten / one:.1f} times", f"{_TARGET} at most", ten <= _TARGET * one
        ),
    ]


def main(repeats: int = 5) -> None:
    report(measure(repeats))


if __name__ == "__main__":
    typer.run(main)
