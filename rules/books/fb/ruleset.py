"""The numbers and settings of the forum fight, with the bounds that house rules must keep."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from models.base import Frozen
from rules.kit.ruleset import Ruleset
from rules.kit.spellbook import MOST_HOUSE_SPELLS, HouseSpell, SpellName

MOST_HIT_POINTS = 1000
MOST_DEFENCE = 40
MOST_SPELLS = 200

Face = Annotated[int, Field(ge=1, le=20)]
Small = Annotated[int, Field(ge=0, le=20)]
Count = Annotated[int, Field(ge=1, le=20)]
Turns = Annotated[int, Field(ge=1, le=10)]
Level = Annotated[int, Field(ge=1, le=9)]
Hours = Annotated[float, Field(ge=0.1, le=24 * 365)]


def _require_rising(**values: float) -> None:
    if list(values.values()) != sorted(values.values()):
        raise ValueError(f"значения должны идти по возрастанию: {', '.join(values)}")


class Allowance(Frozen):
    actions: Turns
    attacks: Turns


class Bonuses(Frozen):
    move: Small
    defence: Small
    stance: Small


class Slots(Frozen):
    armour: Small
    main: Count
    secondary: Small
    common: Small
    special: Small
    unique: Small


class Items(Frozen):
    works_from: Face
    turns: Turns
    longest: Turns


class Common(Frozen):
    effect: Count
    rope_turns: Turns


class Special(Frozen):
    declared_from: Face
    effects: Count
    units: Count
    damage_penalty: Small
    two_turn_cost: Small
    three_turn_units: Count
    duration_by_die: bool
    two_turns_from: Face
    three_turns_from: Face


class Unique(Frozen):
    special_from: Face
    declared_from: Face
    damage: Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)]
    effect: Count
    pair_damage: Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)]
    pair_effect: Count
    turns: Turns


class Blast(Frozen):
    near_from: Face
    far_from: Face
    both_from: Face
    both_damage: Count
    own_share: Annotated[float, Field(ge=0, le=1)]


class Magic(Frozen):
    special_level: Level
    unique_level: Level
    healing_offset: Small
    healings: Small
    meditation_after: Annotated[int, Field(ge=1, le=MOST_SPELLS)]


class OwnSpell(HouseSpell):
    """An entry of `[spellbook]`: an attack, unless the catalogue knows it for something else."""

    level: Annotated[int, Field(ge=0, le=9)] | None = None
    damage: Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)] | None = None  # of any hit


class Clocks(Frozen):
    skip_hours: Hours
    loss_hours: Hours
    defeat_hours: Hours
    reminder_hours: Annotated[float, Field(ge=0, le=24 * 365)]


class Rules(Ruleset):
    hit_points: Annotated[int, Field(ge=1, le=MOST_HIT_POINTS)]
    defence: Annotated[int, Field(ge=0, le=MOST_DEFENCE)]
    quest: bool
    defeat_length: Annotated[int, Field(ge=1, le=4096)]
    turn: Allowance
    warrior: Bonuses
    mage: Bonuses
    slots: Slots
    items: Items
    common: Common
    special: Special
    unique: Unique
    blast: Blast
    magic: Magic
    spellbook: Annotated[dict[SpellName, OwnSpell], Field(max_length=MOST_HOUSE_SPELLS)] = {}
    clocks: Clocks

    @property
    def budget(self) -> int:
        return self.turn.actions + self.turn.attacks

    @model_validator(mode="after")
    def _bands_rise(self) -> Self:
        works, special, unique, blast = self.items.works_from, self.special, self.unique, self.blast
        _require_rising(works_from=works, declared_from=special.declared_from)
        _require_rising(
            two_turns_from=special.two_turns_from, three_turns_from=special.three_turns_from
        )
        _require_rising(
            works_from=works, special_from=unique.special_from, declared_from=unique.declared_from
        )
        _require_rising(
            near_from=blast.near_from, far_from=blast.far_from, both_from=blast.both_from
        )
        _require_rising(
            special_level=self.magic.special_level, unique_level=self.magic.unique_level
        )
        _require_rising(turns=self.items.turns, longest=self.items.longest)
        _require_rising(skip_hours=self.clocks.skip_hours, loss_hours=self.clocks.loss_hours)
        return self
