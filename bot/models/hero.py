"""A hero as one chat knows them. Their sheets are their player's, and go to any chat."""

import secrets
from typing import Literal

from pydantic import Field

from models.base import Frozen
from rules.engine.state import User
from rules.kit.baggage import Wear
from rules.kit.sheets import Sheet


class Fortune(Frozen):
    """All that a chat's fights and masters have done to a hero."""

    experience: int = 0
    things: tuple[str, ...] = ()  # given by a master, and not on the sheet
    wear: dict[str, Wear] = {}  # by rulebook, since each counts wounds in its own way


class Request(Frozen):
    """A sheet that waits for a master."""

    number: int
    rulebook: str
    sheet: Sheet
    fight: int = 0  # the one to join once it is approved
    declined: bool = False


class Hero(Frozen):
    # Drawn, since a button has to name a hero before the transaction that stores them.
    id: int = Field(default_factory=lambda: secrets.randbits(48))
    chat: int
    owner: User
    name: str
    fortune: Fortune = Fortune()
    accepted: dict[str, Sheet] = {}  # by rulebook: the last sheet that this chat let in
    request: Request | None = None
    revision: int = 0  # only ever rises; numbers requests and changes

    @property
    def experience(self) -> int:
        return self.fortune.experience

    def wear(self, rulebook: str) -> Wear:
        return self.fortune.wear.get(rulebook, Wear())


class Change(Frozen):
    """A line of a hero's log."""

    number: int
    kind: Literal["rest", "gift", "fight"]
    before: Fortune
    after: Fortune
    fight: int = 0  # the one whose ending wrote it
    by: User | None = None
    at: float = 0  # Unix time
    taken_back: bool = False
