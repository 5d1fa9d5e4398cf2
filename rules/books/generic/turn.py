"""One post being resolved."""

from rules.books.generic.ruleset import Result, Rules
from rules.books.generic.state import Arena, Attack, Own, Table, with_damage
from rules.books.generic.words import say
from rules.kit.turn import Turn
from rules.kit.words import AIMS


def described(attack: Attack) -> str:
    return f"{attack.name} {AIMS[attack.zone]}" if attack.zone else attack.name


def hurt(board: Arena, who: str) -> str:
    """«2 из 5»."""
    fighter = board.fighter(who)
    return say(
        "out_of" if fighter.own.health else "bare", n=fighter.damage, most=fighter.own.health
    )


class GenericTurn(Turn[Rules, Own, Table]):
    def land(self, attack: Attack, target: str, result: Result | None) -> str:
        """Deal the attack's damage, and say what it did."""
        damage = round(attack.damage * (result.damage if result else 1), 2)
        self.board = with_damage(self.board, target, self.board.fighter(target).damage + damage)
        name = result.name if result else say("hit")
        return (
            say("wounded", result=name, n=damage, hurt=hurt(self.board, target)) if damage else name
        )
