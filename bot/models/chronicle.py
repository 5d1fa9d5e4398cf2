"""All that a campaign's page shows. A long campaign has several parts."""

from typing import NamedTuple

from bot.models.hero import Hero
from bot.models.history import PastFight
from bot.models.record import HeroRecord, RankedHero


class RatingChange(NamedTuple):
    number: int  # of the fight
    user: int
    name: str
    before: int
    after: int


class Chronicle(NamedTuple):
    part: int
    parts: int
    hero_count: int
    fight_count: int
    roster: list[tuple[Hero, HeroRecord]]
    fights: list[PastFight]  # the newest first
    changes: list[RatingChange]  # in those fights, the oldest first
    leaders: list[RankedHero]
