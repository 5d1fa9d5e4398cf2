from collections.abc import Sequence

from aiogram.utils.formatting import Bold, Text

from bot.models.outgoing import Outgoing
from bot.models.record import Record
from bot.views.layout import compose
from rules.kit.phrases import fill

_MOST_PLAYERS = 30


def _line(place: int, record: Record) -> Text:
    parts = [
        fill("{n} {n:победа|победы|побед}", n=record.wins),
        fill("{n} {n:поражение|поражения|поражений}", n=record.losses),
    ]
    if record.draws:
        parts.append(fill("{n} {n:ничья|ничьи|ничьих}", n=record.draws))
    return Text(f"{place}. ", Bold(record.name), " — ", ", ".join(parts))


def stats_message(fights: int, records: Sequence[Record]) -> Outgoing:
    if not fights:
        return compose(["Здесь ещё не закончился ни один бой. Начать: /fight"])
    title = Bold(fill("В этом чате {n} {n:бой|боя|боёв}", n=fights))
    lines = (_line(place, record) for place, record in enumerate(records[:_MOST_PLAYERS], 1))
    return compose([title, *lines])
