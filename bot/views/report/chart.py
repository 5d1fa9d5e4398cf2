"""The pages' charts. They hold numbers only; the page names the fighters and sets the colours."""

from collections.abc import Sequence
from typing import Any

import pygal
from markupsafe import Markup

from bot.models.chronicle import RatingChange
from models.log import Log
from rules.kit.phrases import number

_MOST_LABELS = 10
_MOST_DOTS = 40


def _bare(svg: Any) -> Any:
    """Without the library's scripts, styles and tooltips."""
    for parent in list(svg.iter()):
        for child in list(parent):
            if child.tag in ("defs", "desc", "title") or "tooltip-overlay" in child.get(
                "class", ""
            ):
                parent.remove(child)
    return svg


def _drawn(
    chart_type: Any, labels: list[int], series: list[list[float | None]], bottom: float = 0
) -> Markup:
    top = max((value or 0 for values in series for value in values), default=0)
    chart = chart_type(
        width=400,
        height=190,
        margin=10,
        css=[],
        js=[],
        show_legend=False,
        disable_xml_declaration=True,
        range=(bottom, max(top, bottom + 1)),
        min_scale=2,
        max_scale=6,
        show_dots=len(labels) <= _MOST_DOTS,
        show_minor_x_labels=False,
        x_labels_major_every=-(-len(labels) // _MOST_LABELS),
        truncate_label=-1,
        value_formatter=number,
    )
    chart.x_labels = list(map(str, labels))
    chart.add_xml_filter(_bare)
    for values in series:
        chart.add("", values)
    return Markup(chart.render())


def damage_chart(log: Log) -> Markup | None:
    if not log.turns:
        return None
    series: list[list[float | None]] = [
        [0, *(turn.damage.get(fighter.name, 0) for turn in log.turns)] for fighter in log.fighters
    ]
    return _drawn(pygal.Line, [0, *(turn.number for turn in log.turns)], series)


def points_chart(log: Log) -> Markup | None:
    if not log.turns:
        return None
    series: list[list[float | None]] = [
        [turn.total if turn.actor == fighter.name else None for turn in log.turns]
        for fighter in log.fighters
    ]
    return _drawn(pygal.StackedBar, [turn.number for turn in log.turns], series)


def rating_chart(heroes: Sequence[Sequence[RatingChange]]) -> Markup | None:
    """By the fights' numbers. A line is level between its hero's own fights."""
    if not heroes:
        return None
    first, last = min(own[0].number for own in heroes), max(own[-1].number for own in heroes)
    numbers = list(range(first - 1, last + 1))
    lines = [_rating_by_fight(own, last) for own in heroes]
    series: list[list[float | None]] = [list(map(line.get, numbers)) for line in lines]
    return _drawn(pygal.Line, numbers, series, min(min(line.values()) for line in lines))


def _rating_by_fight(changes: Sequence[RatingChange], last: int) -> dict[int, int]:
    before = {change.number - 1: change.before for change in changes}
    return {last: changes[-1].after} | before | {change.number: change.after for change in changes}
