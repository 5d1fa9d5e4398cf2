"""What a forum fight remembers."""

from typing import Literal

from models.base import Frozen
from models.board import Board, Fighter, later_field
from rules.kit.effects import Effect

Calling = Literal["warrior", "paladin", "mage", "cleric"]
COMMON, SPECIAL, UNIQUE = 1, 2, 3  # the tiers, УС


class Trait(Frozen):
    """One declared effect."""

    name: str
    strength: int
    boon: bool = False  # helps its user or an ally


class Declaration(Frozen):
    """What an item is said to do."""

    penalty: int | None = None  # damage by the die, less this much
    damage: int | None = None  # fixed damage
    traits: tuple[Trait, ...] = ()
    turns: int | None = None  # None leaves it to the rules
    blast: bool = False
    pair: bool = False  # on two targets
    binds: bool = False  # holds like a rope, until its victim gets free
    fallback: "Declaration | None" = None  # agreed for the band of the tier below

    @property
    def hurts(self) -> bool:
        return self.blast or self.penalty is not None or self.damage is not None


BY_THE_DIE = Declaration(penalty=0)
BLAST = Declaration(blast=True)


class Item(Frozen):
    """A thing or an extra spell that fills slots, one for each use."""

    name: str
    title: str  # as written, with its count: «2 метательных ножа»
    tier: int
    declared: Declaration | None = None
    spell: bool = False
    uses: int = 1
    used: int = 0
    listed: bool = later_field(True)  # on the sheet; else it took its slot during the fight

    @property
    def left(self) -> int:
        return max(0, self.uses - self.used)


class Modifier(Effect):
    """Changes its bearer's rolls."""

    amount: int
    binds: bool = False


class Own(Frozen):
    calling: Calling
    hit_points: int
    defence: int
    armour: tuple[str, ...] = ()
    main: tuple[str, ...] = ()
    secondary: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()  # the ordinary ones on the sheet

    in_hand: tuple[str, ...] = ()
    bonus: int = 0  # to defence, until the next turn opens
    modifiers: tuple[Modifier, ...] = ()
    spent_spells: tuple[str, ...] = ()
    casts: int = 0  # since the last meditation, extra spells included
    healings: int = 0
    close_to: tuple[str, ...] = ()  # those with whom the last attack was melee
    to_tell: str = ""  # what the last roll against them did
    pursuers: tuple[str, ...] | None = None  # when fleeing: enemies who still get a turn
    silent_since: float | None = None  # when the first missed turn opened
    away: bool = False

    @property
    def is_mage(self) -> bool:
        return self.calling in ("mage", "cleric")

    @property
    def is_healer(self) -> bool:
        return self.calling in ("paladin", "cleric")

    @property
    def is_bound(self) -> bool:
        return any(modifier.binds for modifier in self.modifiers)

    @property
    def weapons(self) -> tuple[str, ...]:
        return (*self.main, *self.secondary)

    @property
    def full_defence(self) -> int:
        return self.defence + self.bonus

    @property
    def roll_change(self) -> int:
        return sum(modifier.amount for modifier in self.modifiers)


class Epitaph(Frozen):
    """A defeat that somebody has yet to describe."""

    loser: str
    teller: str
    since: float


class Table(Frozen):
    order: tuple[str, ...] = ()
    turn_opened: float = 0  # unlike `Board.opened_at`, a returned post does not move it
    stalled_at: float | None = None  # since when the turn has waited for someone who is away
    epitaphs: tuple[Epitaph, ...] = ()


Arena = Board[Own, Table]
Character = Fighter[Own]


def health(fighter: Character) -> float:
    return max(0, fighter.own.hit_points - fighter.damage)
