"""What a hero of a campaign takes from one fight into the next."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from models.base import Frozen


class Wear(Frozen):
    """How far a hero is from their sheet. It is kept apart, so that a new sheet mends nothing."""

    damage: float = 0
    fallen: bool = False
    pools: dict[str, float] = {}  # what is left in those that have been drawn on
    spent: dict[str, int] = {}  # how many of each thing

    def no_better_than(self, old: "Wear") -> "Wear":
        lower = {name: min(n, self.pools.get(name, n)) for name, n in old.pools.items()}
        spent = dict(Counter(self.spent) | Counter(old.spent))
        return self.but(damage=max(self.damage, old.damage), pools=self.pools | lower, spent=spent)


class Baggage(Frozen):
    wear: Wear = Wear()
    gifts: tuple[str, ...] = ()  # a master's, each as a sheet would list it


@dataclass(frozen=True)
class Supplies:
    """What a fighter has at some moment, under the Russian names that a hero's card shows."""

    health: float  # the damage that fells them; 0 if none does
    pools: Mapping[str, float] = field(default_factory=dict)
    things: Mapping[str, int] = field(default_factory=dict)  # those that can be spent
