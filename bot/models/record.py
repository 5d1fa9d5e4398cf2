from typing import NamedTuple


class Record(NamedTuple):
    """A player's results in one chat."""

    name: str
    wins: int
    losses: int
    draws: int
