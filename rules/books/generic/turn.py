"""One post being resolved."""

from collections import Counter
from dataclasses import dataclass, field

from models.assessment import Throw
from rules.books.generic import sums
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Arena, Attack, Own, Table
from rules.books.generic.words import say
from rules.kit.turn import Turn
from rules.kit.words import AIMS
from rules.kit.worked import Worked


def described(attack: Attack) -> str:
    return f"{attack.name} {AIMS[attack.zone]}" if attack.zone else attack.name


def hurt(board: Arena, who: str) -> str:
    """«2 из 5», and never «7 из 5»."""
    damage, health = board.fighter(who).damage, board.fighter(who).own.health
    return say("out_of", n=min(damage, health), most=health) if health else say("bare", n=damage)


def reckoned(outcome: str, steps: str) -> str:
    return say("reckoned", outcome=outcome, steps=steps) if steps else outcome


@dataclass
class GenericTurn(Turn[Rules, Own, Table]):
    asked: Counter[str] = field(default_factory=Counter)  # how often each kind of die was wanted

    def values(self, target: str = "", author: str = "") -> dict[str, float]:
        return sums.values(self.rules, self.board, author or self.actor, target)

    def work(self, setting: sums.Sum, known: sums.Values, purpose: str) -> Worked:
        return sums.worked(self.rules, setting, known, self.thrower(purpose))

    def thrower(self, purpose: str) -> sums.Thrower:
        """The first d8 of damage stays the same die however the post is rewritten."""

        def throw(dice: str) -> int | None:
            kind = f"{purpose}:{dice}"
            self.asked[kind] += 1
            key, comment = f"{kind}:{self.asked[kind]}", say(f"for_{purpose}")
            wanted = Throw(key=key, expression=dice, by_author=False, comment=comment)
            return self.roll(wanted) if self.has_sheet else None

        return throw
