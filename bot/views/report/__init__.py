"""A log as one self-contained page that reads as a story."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from bot.views.report.chart import damage_chart, points_chart
from bot.views.report.pages import pages
from bot.views.results import CONFIRMATIONS, verdict
from bot.words import say
from models.log import Log, LoggedTurn


@dataclass(frozen=True)
class Piece:
    text: str
    action: dict[str, Any] | None = None


def _pieces(turn: LoggedTurn) -> Iterator[Piece]:
    """The post cut at its actions. One that overlaps another is only listed below it."""
    position = 0
    for action in sorted(turn.actions, key=lambda action: action["start"]):
        if position <= action["start"] < action["end"]:
            yield Piece(turn.text[position : action["start"]])
            yield Piece(turn.text[action["start"] : action["end"]], action)
            position = action["end"]
    yield Piece(turn.text[position:])


def report(log: Log) -> str:
    rolls = defaultdict(list)
    for roll in log.rolls:
        rolls[roll.turn, roll.key.partition(":")[0]].append(roll)
    return pages.get_template("page.html").render(
        log=log,
        verdict=verdict(log.winners) if log.phase == "over" else say("fight_goes_on"),
        story=sorted((*log.turns, *log.events), key=lambda item: item.seq),
        colours={fighter.name: place for place, fighter in enumerate(log.fighters)},
        pieces=_pieces,
        rolls=rolls,
        confirmations=CONFIRMATIONS,
        damage_chart=damage_chart(log),
        points_chart=points_chart(log),
    )
