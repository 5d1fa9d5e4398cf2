from models.base import Frozen
from rules.engine.state import User


class Challenge(Frozen):
    """An invitation to a duel. It knows the invited only by a hero's id, which /erase voids."""

    id: int
    by: User
    hero: int
    rival: int
    rulebook: str
    until: float  # Unix time
    shown: tuple[int, int]  # checksums of the two sheets as the invitation gave them


class Challenges(Frozen):
    """A memo: one player's unanswered challenges in one place."""

    open: tuple[Challenge, ...] = ()
