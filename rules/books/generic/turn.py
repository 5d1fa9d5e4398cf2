"""One post being resolved."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from models.assessment import Question, Throw
from models.note import Note
from rules.books.generic.ruleset import GenericRuleset, Result
from rules.books.generic.state import Attack, GenericBoard, Own, with_damage
from rules.books.generic.words import say
from rules.kit.words import AIMS


def described(attack: Attack) -> str:
    return f"{attack.name} {AIMS[attack.zone]}" if attack.zone else attack.name


def times(name: str, count: int) -> str:
    return f"{name} ×{count}" if count > 1 else name


def hurt(board: GenericBoard, who: str) -> str:
    """«2 из 5»."""
    fighter = board.fighter(who)
    return say("of" if fighter.own.health else "bare", n=fighter.damage, most=fighter.own.health)


@dataclass
class Turn:
    rules: GenericRuleset
    board: GenericBoard
    actor: str
    answers: Mapping[str, str]
    dice: Mapping[str, int]
    questions: list[Question] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    outcomes: list[Note] = field(default_factory=list)

    @property
    def own(self) -> Own:
        return self.board.fighter(self.actor).own

    def tell(self, phrase: str, **values: object) -> None:
        self.outcomes.append(say.note(phrase, **values))

    def land(self, attack: Attack, target: str, result: Result | None) -> str:
        """Deal the attack's damage, and say what it did."""
        damage = round(attack.damage * (result.damage if result else 1), 2)
        self.board = with_damage(self.board, target, self.board.fighter(target).damage + damage)
        name = result.name if result else say("hit")
        return (
            say("wounded", result=name, n=damage, hurt=hurt(self.board, target)) if damage else name
        )
