"""The shape and bounds of `ruleset.toml`, which says what each key means."""

from typing import Annotated, Literal

from pydantic import Field

from models.base import Frozen
from rules.kit.ruleset import Ruleset
from rules.kit.spellbook import MOST_HOUSE_SPELLS, HouseSpell, SpellName

STRONGEST, WEAKEST = 1, 7
DEEPEST = 9
MOST_POINTS = 1000
MOST_POSTS = 99

Amount = Annotated[float, Field(ge=0, le=MOST_POINTS)]
Points = Annotated[int, Field(ge=0, le=MOST_POINTS)]
Posts = Annotated[int, Field(ge=1, le=MOST_POSTS)]
Percent = Annotated[int, Field(ge=0, le=100)]
Level = Annotated[int, Field(ge=STRONGEST, le=WEAKEST)]
Layer = Annotated[int, Field(ge=0, le=DEEPEST)]
Few = Annotated[int, Field(ge=1, le=10)]


class Prices(Frozen):
    """A key that is also a kind of action prices that kind."""

    strike: Amount
    block: Amount
    dodge: Amount
    grab: Amount
    takedown: Amount
    sweep: Amount
    bite: Amount
    step: Amount
    run: Amount
    jump: Amount
    crouch: Amount
    fall: Amount
    stand: Amount
    draw: Amount
    shoot: Amount
    burst: Amount
    reload: Amount
    throw: Amount
    item: Amount
    speak: Amount
    cast: Amount
    amulet: Amount
    dispel: Amount
    upkeep: Amount
    twilight: Amount
    twilight_double: Amount
    transform: Amount
    transform_vampire: Amount
    other: Amount


class Strides(Frozen):
    step: Few
    run: Few


class Twilight(Frozen):
    bonus: Points
    reach: Annotated[tuple[Layer, ...], Field(min_length=WEAKEST, max_length=WEAKEST)]


class Forms(Frozen):
    beast: Points
    vampire: Points


class Spells(Frozen):
    discount: Amount
    posts: Posts
    cap: Annotated[int, Field(gt=WEAKEST, le=MOST_POINTS)]
    weakness: Few
    haste: Few
    freeze_posts: Few
    healing: Amount


class OwnSpell(HouseSpell):
    """An entry of `[spellbook]`. What it leaves out goes as for any spell."""

    level: Level | None = None
    damage: Amount | None = None  # wherever it lands; with any, it is an attack
    price: Amount | None = None  # at every caster's level


class Shields(Frozen):
    equal: Percent
    one_above: Percent
    two_above: Percent
    recast: Annotated[float, Field(ge=1, le=10)]


class Wounds(Frozen):
    limb: Amount
    torso: Amount
    neck: Amount
    face: Amount
    head: Amount
    heart: Amount


class Damage(Frozen):
    defeat: Annotated[float, Field(ge=0.5, le=MOST_POINTS)]
    burst_hits: Few
    weapon: Wounds
    blunt: Wounds
    bite: Wounds


class Concussion(Frozen):
    penalty: Points
    posts: Posts


class Dice(Frozen):
    unanswered: Percent
    answered: Percent


class Gear(Frozen):
    """Beside `points`, the price groups that `gear.toml` refers to."""

    points: Amount
    knife: Amount
    throwing_knife: Amount
    pistol: Amount
    submachine_gun: Amount
    rifle: Amount
    spear: Amount
    knuckles: Amount
    sword: Amount
    greatsword: Amount
    shield: Amount
    elixir: Amount
    amulet: Amount
    other: Amount


class Rules(Ruleset):
    budget: Annotated[int, Field(ge=1, le=MOST_POINTS)]
    default_level: Level
    outcomes: Literal["defender", "referee", "dice"]
    introductions: bool
    style_advice: bool
    prices: Prices
    strides: Strides
    twilight: Twilight
    forms: Forms
    spells: Spells
    spellbook: Annotated[dict[SpellName, OwnSpell], Field(max_length=MOST_HOUSE_SPELLS)] = {}
    shield: Shields
    damage: Damage
    concussion: Concussion
    dice: Dice
    gear: Gear
