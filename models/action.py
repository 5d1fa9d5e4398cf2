from enum import StrEnum, auto
from typing import Any, Literal

from models.base import Frozen

Zone = Literal["limb", "torso", "neck", "face", "head", "heart"]
Means = Literal["blunt", "blade"]
# `inward` is deeper into the Twilight or into a form; `outward` is back.
Direction = Literal["toward", "away", "aside", "inward", "outward"]
MAX_ACTIONS = 100  # in one post


class Kind(StrEnum):
    STRIKE = auto()
    BLOCK = auto()
    DODGE = auto()
    GRAB = auto()
    TAKEDOWN = auto()
    SWEEP = auto()
    BITE = auto()
    STEP = auto()
    RUN = auto()
    JUMP = auto()
    CROUCH = auto()
    FALL = auto()
    STAND = auto()
    DRAW = auto()
    SHOOT = auto()
    BURST = auto()
    RELOAD = auto()
    THROW = auto()
    ITEM = auto()
    CAST = auto()
    AMULET = auto()
    DISPEL = auto()
    UPKEEP = auto()
    TWILIGHT = auto()
    TRANSFORM = auto()
    SPEAK = auto()
    DOOR = auto()
    UNSTAKE = auto()
    FINISH = auto()
    DRINK = auto()
    GUARD = auto()
    FLEE = auto()
    MEDITATE = auto()
    CALL = auto()


ATTACKS = (
    Kind.STRIKE, Kind.SHOOT, Kind.BURST, Kind.THROW, Kind.BITE, Kind.CAST, Kind.GRAB, Kind.SWEEP,
    Kind.TAKEDOWN,
)  # fmt: skip


class Span(Frozen):
    """Words of a post. Offsets count Python characters; `quote` is `text[start:end]`."""

    start: int = 0
    end: int = 0
    quote: str = ""


class Action(Span):
    """One deed of the author's character. A detail is set only where the post states it."""

    kind: str  # a `Kind`, or an action that house rules add
    count: int = 1
    means: Means | None = None
    zone: Zone | None = None
    steps: int | None = None
    layer: int | None = None
    words: int | None = None
    name: str | None = None  # a spell as the player spells it, or a call: attack, sneak, end
    spell: str | None = None  # the scene's name for that spell, if the scene knows it
    level: int | None = None  # the level that the post gives a spell or Discipline
    target: str | None = None  # a name from the scene; the author's own for «на себя»
    other_targets: tuple[str, ...] | None = None  # for one attack on several
    one_of: tuple[str, ...] | None = None  # in place of a target, all whom the post's word fits
    weapon: str | None = None  # the scene's name for the thing used, else its nominative
    direction: Direction | None = None
    by: str | None = None  # the doer, in a post for several creatures
    doubtful: bool = False
    anchor: str = ""  # set by the engine: names the action in a way that survives an edit

    def published(self) -> dict[str, Any]:
        """As `check --json` and exported logs give it."""
        return self.model_dump(mode="json", exclude={"anchor", "one_of"}, exclude_none=True)
