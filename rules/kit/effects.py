"""Effects that last for some of their bearer's own turns."""

from collections.abc import Iterable
from typing import Self, TypeVar

from models.base import Frozen


class Effect(Frozen):
    name: str
    turns: int  # left, counting the bearer's current turn if it is affected

    def shortened(self) -> Self:
        return self.model_copy(update={"turns": self.turns - 1})


E = TypeVar("E", bound=Effect)


def refreshed(effects: Iterable[E], effect: E) -> tuple[E, ...]:
    """With the effect as the newest: laying it again restarts it and never stacks."""
    return (*(other for other in effects if other.name != effect.name), effect)


def aged(effects: Iterable[E]) -> tuple[E, ...]:
    """After one of the bearer's turns. Age first, then add what that turn brought."""
    return tuple(effect.shortened() for effect in effects if effect.turns > 1)


class Condition(Effect):
    """An effect that says for itself what it does. It counts the turns that open after it."""

    damage: float = 0  # as each turn opens
    healing: float = 0
    shield: float = 0  # left to absorb
    skip: bool = False
    stats: dict[str, int] = {}
    bans: tuple[str, ...] = ()
    begun: bool = False  # one of its turns has opened

    @property
    def idle(self) -> bool:
        return not any((self.damage, self.healing, self.shield, self.skip, self.stats, self.bans))


Conditions = tuple[Condition, ...]


def at_opening(conditions: Conditions) -> Conditions:
    return tuple(each.but(begun=True) for each in conditions)


def at_closing(conditions: Conditions) -> Conditions:
    """What was laid during the turn has all its turns ahead."""
    older = (each.shortened() if each.begun else each for each in conditions)
    return tuple(each for each in older if each.turns)


def stunning(conditions: Conditions) -> Condition | None:
    return next((each for each in conditions if each.skip and each.begun), None)


def modifier(conditions: Conditions, stat: str) -> int:
    return sum(each.stats.get(stat, 0) for each in conditions)


def shielded(conditions: Conditions, damage: float) -> tuple[dict[str, float], Conditions]:
    """What each shield takes of a hit, oldest first, and what is left. A spent shield ends."""
    taken, left = {}, []
    for each in conditions:
        if share := min(each.shield, damage):
            taken[each.name], damage = share, round(damage - share, 2)
        worn = each.but(shield=round(each.shield - share, 2))
        left += [] if share and worn.idle else [worn]
    return taken, tuple(left)
