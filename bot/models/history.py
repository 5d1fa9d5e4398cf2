"""A chat's past fights, as /history and the campaign's page show them."""

from typing import Literal, NamedTuple

from models.base import Frozen

Outcome = Literal["won", "drawn", "cancelled", "reopened"]


class Side(Frozen):
    names: tuple[str, ...]
    won: bool = False


class Summary(Frozen):
    """It names characters and never users, so /erase has nothing to find in it."""

    title: str  # of the rulebook
    ended_at: float  # Unix time
    rounds: int
    sides: tuple[Side, ...]


class PastFight(NamedTuple):
    number: int  # within its chat
    fight: int
    outcome: Outcome
    summary: Summary
