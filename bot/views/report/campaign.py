"""A campaign as one self-contained page: its roster, its fights and its ratings."""

from collections import defaultdict
from collections.abc import Sequence

from bot.models.chronicle import Chronicle, RatingChange
from bot.models.outgoing import Attachment, Outgoing
from bot.views.history import day, lineup, outcome, page_buttons, score
from bot.views.layout import compose
from bot.views.report.chart import rating_chart
from bot.views.report.pages import pages
from bot.words import say

_MOST_LINES = 6


def _strongest(changes: Sequence[RatingChange]) -> list[list[RatingChange]]:
    """Each hero's changes, for the few heroes whom a chart can tell apart."""
    by_hero = defaultdict(list)
    for change in changes:
        by_hero[change.user, change.name].append(change)
    return sorted(by_hero.values(), key=lambda own: -own[-1].after)[:_MOST_LINES]


def _page(chronicle: Chronicle) -> str:
    lines, by_fight = _strongest(chronicle.changes), defaultdict(list)
    for change in chronicle.changes:
        by_fight[change.number].append(change)
    return pages.get_template("campaign.html").render(
        chronicle._asdict(),
        totals=say("chronicle_totals", heroes=chronicle.hero_count, fights=chronicle.fight_count),
        chart=rating_chart(lines),
        legend=[own[-1] for own in lines],
        colours={(own[0].user, own[0].name): place for place, own in enumerate(lines)},
        changes_in=by_fight,
        day=day,
        lineup=lineup,
        outcome=outcome,
        score=score,
    )


def chronicle_message(chronicle: Chronicle) -> Outgoing:
    part, parts = chronicle.part, chronicle.parts
    which = say("chronicle_part", part=part, parts=parts) if parts > 1 else ""
    file = Attachment(name=f"campaign-{part}.html", text=_page(chronicle))
    keyboard = [page_buttons("chronicle", part, more=part < parts)]
    return compose([say("chronicle_caption", which=which)], keyboard, file=file)
