"""What a sheet is being written for."""

from dataclasses import dataclass

from rules.engine.session import Session
from rules.kit.rulebook import AnyRulebook
from rules.kit.sheets import Sheet


@dataclass(frozen=True)
class Desk:
    rulebook: str
    book: AnyRulebook
    fight: int = 0  # 0 for a hero who is made outside any
    seated: tuple[Sheet, ...] = ()

    @classmethod
    def of(cls, session: Session) -> "Desk":
        fight = session.fight
        sheets = tuple(seat.sheet for seat in fight.seats.values())
        return cls(fight.rulebook, session.book, fight.id, sheets)
