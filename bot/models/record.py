from typing import NamedTuple


class Record(NamedTuple):
    """A player's results in one chat."""

    name: str
    wins: int
    losses: int
    draws: int


class HeroRecord(NamedTuple):
    """A hero's results in one chat."""

    wins: int = 0
    losses: int = 0
    draws: int = 0
    rating: int | None = None  # until they have fought another player's hero


class RankedHero(NamedTuple):
    user: int
    name: str
    player: str
    record: HeroRecord
