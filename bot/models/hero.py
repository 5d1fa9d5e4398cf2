"""A hero as one chat knows them. Their sheets are their player's, and go to any chat."""

import secrets
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from models.base import Frozen
from rules.engine.state import User
from rules.kit.baggage import Baggage, Wear
from rules.kit.sheets import Sheet

ChangeKind = Literal["rest", "gift", "fight", "back"]


def less(things: Iterable[str], taken: Iterable[str]) -> tuple[str, ...]:
    return tuple((Counter(things) - Counter(taken)).elements())


class Fortune(Frozen):
    """All that a chat's fights and masters have done to a hero."""

    experience: int = 0
    things: tuple[str, ...] = ()  # given by a master, and not on the sheet
    wear: dict[str, Wear] = {}  # by rulebook, since each counts wounds in its own way

    def with_wear(self, rulebook: str, wear: Wear | None) -> "Fortune":
        others = {name: each for name, each in self.wear.items() if name != rulebook}
        return self.but(wear=others | {rulebook: wear} if wear and wear != Wear() else others)

    def after_fight(self, rulebook: str, brought: Baggage, left: Baggage) -> "Fortune":
        """What was given while the fight ran stays."""
        things = less(self.things, less(brought.gifts, left.gifts))
        return self.with_wear(rulebook, left.wear).but(things=things)

    def without(self, change: "Change") -> "Fortune | None":
        """As if this one change had not been. None if a later one has used what it did."""
        before, after, fortune = change.before, change.after, self
        for rulebook in before.wear | after.wear:
            if before.wear.get(rulebook) != after.wear.get(rulebook):
                if self.wear.get(rulebook) != after.wear.get(rulebook):
                    return None
                fortune = fortune.with_wear(rulebook, before.wear.get(rulebook))
        experience = self.experience - change.experience
        if experience < 0 or less(change.given, self.things):
            return None
        things = (*less(self.things, change.given), *change.taken)
        return fortune.but(experience=experience, things=things)


class Change(Frozen):
    """A line of a hero's log."""

    number: int
    kind: ChangeKind
    before: Fortune
    after: Fortune
    fight: int = 0  # the one whose ending wrote it
    by: User | None = None
    at: float = 0  # Unix time
    taken_back: bool = False

    @property
    def experience(self) -> int:
        return self.after.experience - self.before.experience

    @property
    def is_reversible(self) -> bool:
        """By a master's button. A fight's ending is taken back by /undo."""
        return self.kind in ("rest", "gift") and not self.taken_back

    @property
    def given(self) -> tuple[str, ...]:
        return less(self.after.things, self.before.things)

    @property
    def taken(self) -> tuple[str, ...]:
        return less(self.before.things, self.after.things)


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
    accepted: dict[str, Sheet] = {}  # what this chat last let in, by rulebook, the newest first
    request: Request | None = None
    revision: int = 0  # only ever rises; numbers requests and changes

    @property
    def experience(self) -> int:
        return self.fortune.experience

    def wear(self, rulebook: str) -> Wear:
        return self.fortune.wear.get(rulebook, Wear())

    def baggage(self, rulebook: str) -> Baggage:
        return Baggage(wear=self.wear(rulebook), gifts=self.fortune.things)

    def request_under(self, rulebook: str) -> Request | None:
        return self.request if self.request and self.request.rulebook == rulebook else None

    def accepting(self, rulebook: str, sheet: Sheet) -> "Hero":
        request = None if self.request_under(rulebook) else self.request
        others = {name: each for name, each in self.accepted.items() if name != rulebook}
        return self.but(accepted={rulebook: sheet, **others}, request=request)

    def changed(
        self, kind: ChangeKind, after: Fortune, at: float, by: User | None = None, fight: int = 0
    ) -> tuple["Hero", Change]:
        number = self.revision + 1
        change = Change(
            number=number, kind=kind, before=self.fortune, after=after, at=at, by=by, fight=fight
        )
        return self.but(fortune=after, revision=number), change
