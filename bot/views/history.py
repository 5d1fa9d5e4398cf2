"""/history and /rating, a page at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta, timezone

from aiogram.utils.formatting import Bold, Text

from bot.models.history import PastFight
from bot.models.outgoing import Button, Outgoing
from bot.models.record import HeroRecord, RankedHero, Record
from bot.views.layout import Row, button, clip, compose, in_rows
from bot.views.presses import CommandPress
from bot.words import say
from rules.kit.phrases import fold, listed
from rules.kit.rulebook import MOSCOW

FIGHTS_A_PAGE = 6
HEROES_A_PAGE = 10

_LONGEST_LINEUP = 120
_ZONE = timezone(timedelta(hours=MOSCOW))


def day(unix: float) -> str:
    return f"{datetime.fromtimestamp(unix, _ZONE):%d.%m.%Y}"


def lineup(fight: PastFight) -> str:
    return " — ".join(listed(side.names) for side in fight.summary.sides)


def outcome(fight: PastFight) -> str:
    winners = [name for side in fight.summary.sides if side.won for name in side.names]
    return say(
        f"past_{fight.outcome}", names=clip(listed(winners), _LONGEST_LINEUP) if winners else ""
    )


def score(record: Record | HeroRecord) -> str:
    parts = [say("wins", n=record.wins), say("losses", n=record.losses)]
    return ", ".join([*parts, say("draws", n=record.draws)] if record.draws else parts)


def link(name: str, arguments: str = "") -> Button:
    """Leads to another of the commands about the past."""
    return button(say(f"to_{name}_button"), CommandPress(name=name, arguments=arguments))


def page_buttons(name: str, page: int, *, more: bool) -> list[Button]:
    wanted = {"back": (page - 1, page > 1), "on": (page + 1, more)}
    return [
        button(say(f"{name}_{way}_button"), CommandPress(name=name, arguments=str(to)))
        for way, (to, exists) in wanted.items()
        if exists
    ]


def _fight_rows(fight: PastFight) -> Iterator[Row]:
    summary = fight.summary
    sides = clip(lineup(fight), _LONGEST_LINEUP)
    yield ""
    yield Text(Bold(say("past_number", n=fight.number)), " ", sides)
    yield f"{outcome(fight)} · {clip(summary.title, 40)} · {day(summary.ended_at)}"


def history_message(fights: Sequence[PastFight], total: int, page: int) -> Outgoing:
    if not fights:
        return compose([say("no_stats")])
    rows = (row for fight in fights for row in _fight_rows(fight))
    reports = (
        button(say("past_number", n=f.number), CommandPress(name="log", arguments=f"#{f.fight}"))
        for f in fights
    )
    keyboard = [
        *in_rows(reports, 3),
        page_buttons("history", page, more=fights[-1].number > 1),
        [link("rating", "1"), link("chronicle")],
    ]
    hint = say("history_hint", n=fights[0].number)
    return compose([Bold(say("history_title", n=total)), *rows, "", hint], keyboard)


def _hero_row(place: int, hero: RankedHero, *, has_namesake: bool) -> Text:
    player = f" ({clip(hero.player, 30)})" if has_namesake else ""
    record = hero.record
    return Text(f"{place}. ", Bold(hero.name), player, f" — {record.rating} · {score(record)}")


def rating_message(heroes: Sequence[RankedHero], page: int, *, more: bool) -> Outgoing:
    links = [link("history", "1"), link("challenge")]
    if not heroes:
        return compose([say("no_rating")], [links])
    names = Counter(fold(hero.name) for hero in heroes)
    rows = (
        _hero_row(place, hero, has_namesake=names[fold(hero.name)] > 1)
        for place, hero in enumerate(heroes, (page - 1) * HEROES_A_PAGE + 1)
    )
    keyboard = [page_buttons("rating", page, more=more), links]
    return compose([Bold(say("rating_title")), *rows, "", say("rating_hint")], keyboard)
