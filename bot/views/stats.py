from collections.abc import Sequence

from aiogram.utils.formatting import Bold, Text

from bot.models.outgoing import Outgoing
from bot.models.record import Record
from bot.views.history import link, score
from bot.views.layout import compose
from bot.words import say

MOST_PLAYERS = 30


def _line(place: int, record: Record) -> Text:
    return Text(f"{place}. ", Bold(record.name), " — ", score(record))


def stats_message(fights: int, records: Sequence[Record]) -> Outgoing:
    if not fights:
        return compose([say("no_stats")])
    title = Bold(say("stats_title", n=fights))
    lines = (_line(place, record) for place, record in enumerate(records, 1))
    return compose([title, *lines], [[link("history", "1"), link("rating", "1")]])
