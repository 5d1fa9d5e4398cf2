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
