"""What the board remembers of a Masquerade fight."""

from typing import Literal

from models.base import FieldOf, Frozen
from models.board import Board, Fighter, later_field

Sort = Literal["ranged", "blade", "blunt"]


class Weapon(Frozen):
    name: str
    damage: int
    sort: Sort | None = None  # None is a melee weapon that the armoury does not list
    aggravated: bool = False
    reach: int | None = None  # when longer than an arm's
    clip: int = 0
    ammo: int = 0
    drawn: bool = False


class Spot(Frozen):
    """A place on a side's line. The lines of all sides meet at zero."""

    line: str | None = None  # None is the fighter's own side's
    metres: float


class Trail(Frozen):
    """What tells a chase from a fight."""

    gap: float = 0  # to the nearest enemy when the last round ended
    retreat: float = 0  # metres moved away this round, less those moved closer
    caught: bool = False  # gave or took a melee attack this round
    running: int = 0  # rounds in a row of moving away
    chased: int = 0  # rounds in a row of doing so at a constant gap


class Feeding(Frozen):
    victim: str
    rounds: int
    last_round: int


class Drained(Frozen):
    """A dead mortal who may still be Embraced."""

    by: str
    at: float | None = None  # set once the turn is recorded


class Own(Frozen):
    mortal: bool = False
    clan: str = ""
    certificate: str = ""
    points: int
    max_hits: int
    hits: int
    blood: int
    fist: int
    armour: int = 0
    weapons: tuple[Weapon, ...] = ()
    dots: dict[str, int] = {}  # by a Discipline's key in the ruleset
    discipline_damage: dict[str, int] = {}

    spot: Spot
    trail: Trail = Trail()
    cover: bool = False
    rounded_by: tuple[str, ...] = later_field(())  # who has walked round that cover
    clawed: bool = later_field(False)  # has grown the claws of Protean
    staked: bool = False
    dominated: bool = False
    obfuscated: bool = False

    disciplines_used: int = 0  # this round
    extra_points: int = 0  # of a Celerity turn that is still to come this round

    risen: bool = False
    awaits: tuple[str, ...] | None = None  # while down: enemies yet to have their one more turn
    feeding: Feeding | None = None
    drained: Drained | None = None
    embraced: bool = False


class Table(Frozen):
    passed: tuple[str, ...] = ()  # whose place in this round's order has come
    budget: int = 0  # of the open turn
    extra: bool = False  # the open turn is Celerity's
    hurt: bool = False  # somebody took damage this round
    fed: bool = False  # somebody drank this round
    quiet: int = 0  # rounds in a row without damage
    asking: bool = False  # whether to end a quiet fight whose fighters are still closing


Character = Fighter[Own]
Arena = Board[Own, Table]


def with_trail(board: Arena, who: str, **changes: FieldOf[Trail]) -> Arena:
    return board.with_own(who, trail=board.fighter(who).own.trail.but(**changes))


def with_weapon(board: Arena, who: str, name: str, **changes: FieldOf[Weapon]) -> Arena:
    weapons = board.fighter(who).own.weapons
    changed = (weapon.but(**changes) if weapon.name == name else weapon for weapon in weapons)
    return board.with_own(who, weapons=tuple(changed))


def in_play(fighter: Character) -> bool:
    return fighter.standing or fighter.status == "down"


def budget_of(board: Arena, who: str) -> int:
    """Of the current or the next turn."""
    own = board.fighter(who).own
    if board.turn == who and not board.sheetless:
        return board.table.budget
    return own.extra_points or own.points
