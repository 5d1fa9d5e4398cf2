"""What a fight is worth to those who fought it."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NamedTuple

Result = Literal["win", "loss", "draw"]

_POINTS_PER_MU = 40  # so that a newcomer has 1000


class Skill(NamedTuple):
    """openskill's estimate of a hero's strength, and how unsure it is."""

    mu: float = 25
    sigma: float = 25 / 3


class Entrant(NamedTuple):
    owner: int
    side: int
    result: Result
    skill: Skill = Skill()


def points(mu: float) -> int:
    """Not openskill's cautious `ordinal`, which a defeat can raise."""
    return round(mu * _POINTS_PER_MU)


def is_contested(entrant: Entrant, field: Sequence[Entrant]) -> bool:
    """They beat, lost to or drew with somebody else's character."""
    rivals = (each for each in _faced(entrant, field) if each.side != entrant.side)
    return any(rival.result != entrant.result or rival.result == "draw" for rival in rivals)


def skills_after(heroes: Sequence[Entrant]) -> list[Skill]:
    rate = cache(_rate)  # unless somebody plays two sides, all have faced the same field
    return [
        rate(_faced(hero, heroes))[hero] if is_contested(hero, heroes) else hero.skill
        for hero in heroes
    ]


def _faced(entrant: Entrant, field: Sequence[Entrant]) -> tuple[Entrant, ...]:
    """The field without the owner's own characters on other sides.

    Voiding the whole fight instead would let a loser escape by bringing in a second character.
    """
    return tuple(e for e in field if e.side == entrant.side or e.owner != entrant.owner)


def _rate(field: tuple[Entrant, ...]) -> dict[Entrant, Skill]:
    from openskill.models import PlackettLuce  # not loaded until a fight ends

    model = PlackettLuce()
    teams = [[e for e in field if e.side == side] for side in sorted({e.side for e in field})]
    rated = model.rate(
        [[model.rating(*entrant.skill) for entrant in team] for team in teams],
        ranks=[2 if team[0].result == "loss" else 1 for team in teams],
    )
    return {
        entrant: Skill(rating.mu, rating.sigma)
        for team, ratings in zip(teams, rated, strict=True)
        for entrant, rating in zip(team, ratings, strict=True)
    }
