"""Does a chat with 500 heroes and 5,000 past fights answer as fast as a new one?"""

import random
from collections import defaultdict
from statistics import median
from time import perf_counter

import typer

from benchmarks.report import Figure, report
from bot.rehearsal.chat import Rehearsal, rehearsal
from bot.storage import past_fights

_SAMPLES = 40
_REFEREE = "Судья"
_QUESTIONS = {  # each with a word of its answer, so that no refusal is timed
    "/history": "Победа",
    "/log 1": "Отчёт о бое",
    "/rating": "Рейтинг героев",
    "/heroes": "•",
    "/hero {first}": "рейтинг",
    "/stats": "В этом чате",
    "/challenge {second}": "принимаете",
    "/chronicle": "Летопись",
}


def _name(number: int) -> str:
    return f"Витязь {number}"


async def _timed(chat: Rehearsal, who: str, text: str, answer: str) -> float:
    """Milliseconds from the update's arrival to the last message that it brings."""
    began = perf_counter()
    seen = await chat.write(who, text)
    took = 1000 * (perf_counter() - began)
    assert any(answer in message.text for message in seen.messages), f"{text}: {seen}"
    chat.transport.messages.clear()
    return took


async def _begin(chat: Rehearsal, *heroes: str) -> None:
    await chat.write(_REFEREE, "/fight generic")
    await chat.write(_REFEREE, "/referee")
    for hero in heroes:
        await chat.write(hero, f"/join {hero}")
    await chat.write(_REFEREE, "/begin")


async def _duel(chat: Rehearsal, winner: str, loser: str) -> None:
    await _begin(chat, winner, loser)
    await _timed(chat, loser, "/surrender", "Побеждает")


async def _age(chat: Rehearsal, heroes: int, fights: int) -> None:
    """Every hero fights. The first fight has a topic to itself, so that it can still be undone."""
    dice, names = random.Random(1), [_name(number) for number in range(heroes)]
    for number in range(fights):
        chat.place = chat.place._replace(topic=0 if number else 1)
        winner = names[number % heroes]
        loser = names[(number + dice.randrange(1, heroes)) % heroes] if number else names[1]
        await _duel(chat, winner, loser)
    assert await past_fights.count_decided(chat.app.services.db, chat.place.chat) == fights


async def _round(chat: Rehearsal) -> dict[str, float]:
    """The ending is always the same fight's, so the new chat stays new."""
    first, second = _name(0), _name(1)
    times = {"an ending": await _timed(chat, second, "/surrender", "Побеждает")}
    for question, answer in _QUESTIONS.items():
        text = question.format(first=first, second=second)
        times[question.split()[0]] = await _timed(chat, first, text, answer)
    return times | {"its undo": await _timed(chat, _REFEREE, "/undo", "Ходит")}


async def measure(heroes: int, fights: int) -> list[Figure]:
    """Each chat has a database of its own. They take turns, to share the machine's moods."""
    samples: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    async with rehearsal() as new, rehearsal() as old:
        await _age(new, 2, 1)
        await _age(old, heroes, fights)
        for chat in (new, old):
            chat.place = chat.place._replace(topic=0)
            await _begin(chat, _name(0), _name(1))
        for _ in range(_SAMPLES):
            for side, chat in enumerate((new, old)):
                for name, took in (await _round(chat)).items():
                    samples[name][side].append(took)
        old.place = old.place._replace(topic=1)
        oldest = await _timed(old, _REFEREE, "/undo", "Ходит")
    compared = (_compared(name, *map(median, both)) for name, both in samples.items())
    return [*compared, Figure(f"undoing the first ending of {fights}", f"{oldest:.0f} ms")]


def _compared(name: str, new: float, old: float) -> Figure:
    value = f"{new:.1f} ms, {old:.1f} ms: {old / new:.2f}"
    return Figure(f"{name}: new, old", value, "2 at most", old <= 2 * new)


def main(heroes: int = 500, fights: int = 5000) -> None:
    report(measure(heroes, fights))


if __name__ == "__main__":
    typer.run(main)
