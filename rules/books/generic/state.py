from models.action import Zone
from models.base import Frozen
from models.board import Board


class Attack(Frozen):
    by: str
    name: str
    damage: float
    zone: Zone | None = None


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
