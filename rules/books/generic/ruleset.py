"""The settings of `ruleset.toml`, with their bounds.

A key that `ruleset.toml` leaves out has its default here, and is off until house rules set it.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    Tag,
    ValidationInfo,
    field_validator,
    model_validator,
)

from models.base import Frozen
from rules.books.generic import names, references
from rules.books.generic.words import say
from rules.kit.clocks import QuietHours
from rules.kit.formulas import MOST
from rules.kit.ruleset import Ruleset, Strictness

MOST_TURNS = 100
MOST_EFFECTS = 20
MOVES: Mapping[str, float] = {"step": 1, "jump": 2, "run": 5, "flee": 5, "other": 0}
REACH: Mapping[str, float] = {"throw": 10, "shoot": 30, "burst": 30, "cast": 30, "other": 1}


def _number_or_formula(value: object) -> str:
    """A number in quotes is still a number."""
    try:
        float(str(value))
    except ValueError:
        return "formula" if isinstance(value, str) else "number"
    return "number"


Amount = Annotated[float, Field(ge=0, le=MOST)]
Change = Annotated[float, Field(ge=-MOST, le=MOST)]
Whole = Annotated[int, Field(ge=-MOST, le=MOST)]
Turns = Annotated[int, Field(ge=0, le=MOST_TURNS)]
Formula = Annotated[
    str, Field(max_length=200)
]  # `references.py` reads it, once all names are known
Sum = Annotated[
    Annotated[Amount, Tag("number")] | Annotated[Formula, Field(min_length=1), Tag("formula")],
    Discriminator(_number_or_formula),
]
Bonus = Annotated[
    Annotated[Whole, Tag("number")] | Annotated[Formula, Field(min_length=1), Tag("formula")],
    Discriminator(_number_or_formula),
]
Words = Annotated[str, AfterValidator(names.words)]
WordList = Annotated[tuple[Words, ...], Field(max_length=30)]
Name = Annotated[str, Field(max_length=24), AfterValidator(names.words)]
Hour = Annotated[str, AfterValidator(names.hour)]
KindKey = Annotated[str, AfterValidator(names.priced_kind)]
FigureName = Annotated[Name, AfterValidator(names.new_figure)]
Group = Annotated[str, AfterValidator(names.group)]  # an action or a category
Members = tuple[Annotated[str, AfterValidator(names.kind_or_action)], ...]


class NewAction(Frozen):
    words: WordList = ()  # with none, its name is its word
    spell: bool = False  # the words name a spell, so it also counts as `cast`
    price: Amount | None = None
    damage: Sum | None = None  # with any, it is an attack
    healing: Sum = 0.0
    type: Name | None = None  # of its damage
    effect: str = ""  # an attack lays it on its target; anything else, on its author or an ally
    cooldown: Turns = 0
    uses: Turns = 0  # in a fight; 0 is any number
    reach: Amount | None = None


class Effect(Frozen):
    """Its formulas are worked out once, as it is laid."""

    turns: Annotated[int, Field(ge=1, le=MOST_TURNS)] = 1
    damage: Sum = 0.0  # as each of the bearer's turns opens
    healing: Sum = 0.0
    shield: Sum = 0.0  # the damage that it absorbs in all
    skip: bool = False
    stats: dict[str, Bonus] = {}
    bans: Annotated[tuple[str, ...], Field(max_length=40)] = ()


class Defence(Frozen):
    lessens: Sum | None = None  # taken off the hit, which it then does not stop
    counter: Sum = 0.0  # damage to the attacker
    against: Annotated[tuple[Name, ...], Field(max_length=12)] = ()  # types; with none, all

    def meets(self, type_: str) -> bool:
        return not self.against or type_ in self.against


class DamageType(Frozen):
    actions: Annotated[tuple[str, ...], Field(max_length=40)] = ()
    attack_stat: Formula = ""  # in place of the one in [resolution]
    defence_stat: Formula = ""


class Spells(Frozen):
    defence: WordList
    healing: WordList
    harmless: WordList
    heals: Sum


class Stat(Frozen):
    min: Whole = 0
    max: Whole = 10
    start: Whole | None = None  # for a sheet that does not say; else `min`

    @property
    def usual(self) -> int:
        return self.min if self.start is None else self.start

    @model_validator(mode="after")
    def _ordered(self) -> Self:
        if not self.min <= self.usual <= self.max:
            raise ValueError(say("bad_stat"))
        return self


class Pool(Frozen):
    size: Sum
    start: Sum | None = None  # else it starts full
    regen: Sum = 0.0
    costs: dict[str, Change] = {}
    boost: Sum = 0.0  # the damage that each point adds, when it is paid into a blow
    boost_limit: Annotated[int, Field(ge=1, le=MOST)] = 5  # points in one blow


class Result(Frozen):
    min: Whole
    name: Annotated[str, Field(min_length=1, max_length=30)]
    damage: Amount  # multiplies the attack's own
    effect: str = ""


class Resolution(Frozen):
    by: Literal["defender", "referee", "threshold", "opposed"]
    dice: Annotated[str, AfterValidator(names.plain_dice)]
    threshold: Bonus
    attack_stat: Formula
    defence_stat: Formula
    defence_bonus: Bonus
    ties: Literal["defender", "attacker"]
    initiative: Formula = ""  # the highest goes first
    one_roll: bool = False  # for all the attacks of a post

    @property
    def by_dice(self) -> bool:
        return self.by in ("threshold", "opposed")


class Clock(Frozen):
    minutes: Annotated[int, Field(ge=0, le=30 * 24 * 60)]
    warn_minutes: Annotated[int, Field(ge=0, le=30 * 24 * 60)]
    late: Literal["remind", "skip", "defeat"]
    skips: Annotated[int, Field(ge=1, le=20)]
    quiet_from: Hour
    quiet_until: Hour
    utc_offset: Annotated[float, Field(ge=-12, le=14)]
    defence: str = ""  # the action that a skipped latecomer is taken to make

    @property
    def quiet(self) -> QuietHours:
        return QuietHours(self.quiet_from, self.quiet_until, self.utc_offset)


class Distance(Frozen):
    start: Amount = 0  # between enemies; with 0 no distance is kept
    moves: dict[str, Amount] = {}  # by group, before `MOVES`
    reach: dict[str, Amount] = {}  # by group, before `REACH`


class Checks(Frozen):
    budget: Strictness
    limits: Strictness
    pools: Strictness
    length: Strictness
    cooldowns: Strictness = "block"  # and uses
    effects: Strictness = "block"
    distance: Strictness = "block"


class Rules(Ruleset):
    """A table that names the entries of another comes after it, for its validator to see them."""

    unit: Annotated[str, Field(max_length=20)]
    budget: Sum
    health: Sum
    min_length: Annotated[int, Field(ge=0, le=4096)]
    actions: Annotated[
        dict[Annotated[Name, AfterValidator(names.new_action)], NewAction], Field(max_length=30)
    ] = {}
    prices: dict[KindKey, Amount]
    damage: dict[KindKey, Sum]
    categories: Annotated[
        dict[Annotated[Name, AfterValidator(names.category)], Members], Field(max_length=12)
    ]
    limits: dict[Group, Turns] = {}
    cooldowns: dict[Group, Turns] = {}
    uses: dict[Group, Turns] = {}
    spells: Spells
    stats: Annotated[dict[FigureName, Stat], Field(max_length=12)] = {}
    pools: Annotated[dict[FigureName, Pool], Field(max_length=4)] = {}
    effects: Annotated[dict[Name, Effect], Field(max_length=MOST_EFFECTS)] = {}
    max_effects: Annotated[int, Field(ge=1, le=MOST_EFFECTS)] = MOST_EFFECTS  # on one fighter
    inflicts: dict[str, str] = {}  # an effect, by action, category or zone
    types: Annotated[dict[Name, DamageType], Field(max_length=12)] = {}
    absorb: Annotated[dict[Name, Sum], Field(max_length=12)] = {}  # by type
    defences: dict[Group, Defence] = {}
    distance: Distance = Distance()
    resolution: Resolution
    results: Annotated[tuple[Result, ...], Field(max_length=12)] = ()
    clock: Clock
    checks: Checks

    @property
    def all_cooldowns(self) -> dict[str, int]:
        own = {name: action.cooldown for name, action in self.actions.items() if action.cooldown}
        return {group: turns for group, turns in (self.cooldowns | own).items() if turns}

    @property
    def all_uses(self) -> dict[str, int]:
        own = {name: action.uses for name, action in self.actions.items() if action.uses}
        return {group: times for group, times in (self.uses | own).items() if times}

    @field_validator("pools")
    @classmethod
    def _costs_name_groups(cls, pools: Mapping[str, Pool], info: ValidationInfo) -> object:
        for pool in pools.values():
            for name in pool.costs:
                names.group(name, info)
        return pools

    @field_validator("results")
    @classmethod
    def _ascending(cls, results: tuple[Result, ...]) -> tuple[Result, ...]:
        if len({row.min for row in results}) < len(results):
            raise ValueError(say("bad_results"))
        return tuple(sorted(results, key=lambda row: row.min))

    @model_validator(mode="after")
    def _references_hold(self) -> Self:
        references.check(self)
        return self
