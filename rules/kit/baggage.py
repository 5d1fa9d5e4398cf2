"""What a hero of a campaign takes from one fight into the next."""

from models.base import Frozen


class Wear(Frozen):
    """How far a hero is from their sheet. It is kept apart, so that a new sheet mends nothing."""

    damage: float = 0
    fallen: bool = False
    pools: dict[str, float] = {}  # what is left in those that have been drawn on
    spent: dict[str, int] = {}  # how many of each thing
