"""The pages' charts. They hold numbers only; the page names the fighters and sets the colours."""

from collections.abc import Iterable, Sequence
from typing import Any

import pygal
from markupsafe import Markup

from bot.models.chronicle import RatingChange
from models.log import Log
from rules.kit.phrases import number

_MOST_LABELS = 10
_MOST_FIGHT_LABELS = 6  # they may have four digits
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


def _drawn(chart_type: Any, series: Iterable[Sequence[object]], **options: Any) -> Markup:
    chart = chart_type(
        width=400,
        height=190,
        margin=10,
        css=[],
        js=[],
        show_legend=False,
        disable_xml_declaration=True,
        min_scale=2,
        max_scale=6,
        truncate_label=-1,
        value_formatter=number,
        **options,
    )
    chart.add_xml_filter(_bare)
    for values in series:
        chart.add("", values)
    return Markup(chart.render())


def _by_turn(chart_type: Any, turns: list[int], series: list[list[float | None]]) -> Markup:
    top = max((value or 0 for values in series for value in values), default=0)
    return _drawn(
        chart_type,
        series,
        range=(0, max(top, 1)),
        show_dots=len(turns) <= _MOST_DOTS,
        x_labels=list(map(str, turns)),
        show_minor_x_labels=False,
        x_labels_major_every=-(-len(turns) // _MOST_LABELS),
    )


def damage_chart(log: Log) -> Markup | None:
    if not log.turns:
        return None
    series: list[list[float | None]] = [
        [0, *(turn.damage.get(fighter.name, 0) for turn in log.turns)] for fighter in log.fighters
    ]
    return _by_turn(pygal.Line, [0, *(turn.number for turn in log.turns)], series)


def points_chart(log: Log) -> Markup | None:
    if not log.turns:
        return None
    series: list[list[float | None]] = [
        [turn.total if turn.actor == fighter.name else None for turn in log.turns]
        for fighter in log.fighters
    ]
    return _by_turn(pygal.StackedBar, [turn.number for turn in log.turns], series)


def rating_chart(heroes: Sequence[Sequence[RatingChange]]) -> Markup | None:
    """By the fights' numbers. A line is level between its hero's own fights."""
    if not heroes:
        return None
    first, last = min(own[0].number for own in heroes), max(own[-1].number for own in heroes)
    lines = [sorted(_rating_by_fight(own, last).items()) for own in heroes]
    labels = range(last, first - 1, (first - 1 - last) // _MOST_FIGHT_LABELS)
    return _drawn(pygal.XY, lines, show_dots=False, x_labels=sorted(labels))


def _rating_by_fight(changes: Sequence[RatingChange], last: int) -> dict[int, int]:
    before = {change.number - 1: change.before for change in changes}
    return {last: changes[-1].after} | before | {change.number: change.after for change in changes}
