"""The shape and the bounds of `ruleset.toml`."""

from typing import Annotated, Literal

from pydantic import Field

from models.action import Kind
from models.base import Frozen
from rules.kit.ruleset import Ruleset

MOST = 99  # of any figure on a sheet
MOST_DOTS = 5

Amount = Annotated[int, Field(ge=0, le=MOST)]
Positive = Annotated[int, Field(ge=1, le=MOST)]
Dots = Annotated[int, Field(ge=1, le=MOST_DOTS)]
Seconds = Annotated[int, Field(ge=10, le=7 * 24 * 3600)]
Name = Annotated[str, Field(min_length=1, max_length=40)]
Names = Annotated[tuple[Name, ...], Field(max_length=200)]
CueName = Literal[
    "aggravated",
    "finishing",
    "claws",
    "cover",
    "uncover",
    "target",
    "behind",
    "dominated",
    "obfuscated",
    "certificate",
]


class Defaults(Frozen):
    points: Positive
    hits: Positive
    blood: Amount
    fist: Amount
    weapon: Amount
    clip: Positive


class Prices(Frozen):
    step: Amount
    attack: Amount
    door: Amount
    reload: Amount
    draw: Amount
    word: Amount
    discipline: Amount
    other: Amount


class Distances(Frozen):
    start: Amount
    reach: Amount
    radius: Positive


class Rounds(Frozen):
    joining: Amount
    quiet: Positive
    chase: Positive
    drinking: Positive


class Clock(Frozen):
    strict: bool
    turn: Seconds
    embrace: Seconds
    head_start: Seconds


class Powers(Frozen):
    blood: Amount
    per_round: Positive
    celerity_points: Positive
    claws_level: Dots
    sneak_levels: Annotated[tuple[Dots, ...], Field(max_length=MOST_DOTS)]


class Beast(Frozen):
    hits: Positive
    blood: Amount


class Discipline(Frozen):
    name: Name
    aliases: Names = ()
    barred: Annotated[tuple[Dots, ...], Field(max_length=MOST_DOTS)] = ()
    passive: bool = False
    aimed: bool = False
    damage: Amount = 0
    powers: Annotated[dict[Name, Dots], Field(max_length=30)] = {}


class Armoury(Frozen):
    ranged: Names
    blade: Names
    blunt: Names
    natural: Names


class Rules(Ruleset):
    forbidden: Annotated[tuple[Kind, ...], Field(max_length=len(Kind))]
    defaults: Defaults
    prices: Prices
    distances: Distances
    rounds: Rounds
    clock: Clock
    powers: Powers
    beast: Beast
    disciplines: Annotated[dict[Name, Discipline], Field(max_length=60)]
    armoury: Armoury
    cues: dict[CueName, Names]

    def discipline(self, key: str) -> Discipline:
        """One that only a sheet knows goes by its name there, and has no limits."""
        return self.disciplines.get(key) or Discipline(name=key)
