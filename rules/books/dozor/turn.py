"""What a duel keeps while it works out a post."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from models.assessment import Throw
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Attack, Lasting, Own, Shield, Table
from rules.kit.effects import refreshed
from rules.kit.turn import Turn


@dataclass
class DozorTurn(Turn[Rules, Own, Table]):
    launched: list[tuple[str, Attack]] = field(default_factory=list)  # with their targets
    raised: list[Shield] = field(default_factory=list)  # cast on the author in this post
    fresh: set[str] = field(default_factory=set)  # the author's effects that begin next turn
    healings: list[str] = field(default_factory=list)  # whom
    slain: bool = False  # one wound was enough for defeat

    def lay(self, who: str, effect: Lasting) -> None:
        effects = refreshed(self.board.fighter(who).own.effects, effect)
        self.board = self.board.with_own(who, effects=effects)
        if who == self.actor:
            self.fresh.add(effect.name)

    def shield(self, who: str, shields: Sequence[Shield]) -> None:
        self.board = self.board.with_fighter(who, own=self.board.fighter(who).own.shielded(shields))

    def lucky(self, key: str, percent: float, comment: str) -> bool | None:
        """Whether a d100 came up within the chance; None until it is thrown."""
        face = self.roll(Throw(key=key, expression="1d100", by_author=False, comment=comment))
        return None if face is None else face <= percent
