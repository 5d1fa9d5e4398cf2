from models.action import Zone
from models.base import Frozen
from models.board import Board, later_field
from rules.books.generic.references import PHYSICAL
from rules.kit.effects import Conditions, Effect, modifier
from rules.kit.worked import Worked


class Attack(Frozen):
    by: str
    name: str
    damage: float
    zone: Zone | None = None
    steps: str = later_field("")  # the arithmetic of its damage
    exact: bool = later_field(True)
    type: str = later_field(PHYSICAL)
    effects: tuple[str, ...] = later_field(())

    @property
    def worked(self) -> Worked:
        return Worked(self.damage, self.steps, self.exact)


class Own(Frozen):
    health: float
    budget: float
    stats: dict[str, int] = {}
    sizes: dict[str, float] = {}  # of the pools
    pools: dict[str, float] = {}  # what is left in them
    gear: tuple[str, ...] = ()
    guarded: bool = False  # their last post had a defence
    incoming: tuple[Attack, ...] = ()  # their next post answers these
    late: int = 0  # turns in a row that the clock skipped
    derived: tuple[str, ...] = later_field(())  # figures that follow a formula, not a given number
    initiative: float = later_field(0)
    guards: tuple[str, ...] = later_field(())  # with [defences]: those of their last post
    effects: Conditions = later_field(())
    cooling: tuple[Effect, ...] = later_field(())  # named by group
    used: dict[str, int] = later_field({})  # by group
    unread: tuple[str, ...] = later_field(())  # gear for which the sheet gave figures
    gaps: dict[str, float] = later_field({})  # to each enemy, once either has moved

    def stat(self, name: str) -> int:
        return self.stats[name] + modifier(self.effects, name)

    def cooldown(self, group: str) -> int:
        return next((each.turns for each in self.cooling if each.name == group), 0)


class Table(Frozen):
    """What the clock has done in the turn that opened at `opened_at`."""

    opened_at: float = -1
    warned: bool = False
    expired: bool = False
    hushed_until: float = 0


Arena = Board[Own, Table]


def with_damage(board: Arena, who: str, damage: float) -> Arena:
    fighter, damage = board.fighter(who), max(0, round(damage, 2))
    falls = fighter.standing and 0 < fighter.own.health <= damage
    return board.with_fighter(who, damage=damage, status="defeated" if falls else fighter.status)


def with_gap(board: Arena, one: str, other: str, gap: float) -> Arena:
    for who, to in ((one, other), (other, one)):
        board = board.with_own(who, gaps={**board.fighter(who).own.gaps, to: gap})
    return board
