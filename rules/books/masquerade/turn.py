"""One post being played out on a copy of the board."""

from collections.abc import Sequence

from models.action import Action, Kind
from models.reading import Reading
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Character, Own, Table, in_play
from rules.books.masquerade.words import say
from rules.kit.turn import Turn

MELEE = (Kind.STRIKE, Kind.BITE, Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP)
SHOTS = (Kind.SHOOT, Kind.BURST)
ATTACKS = (*MELEE, *SHOTS, Kind.THROW)
MOVES = (Kind.STEP, Kind.RUN, Kind.JUMP, Kind.FLEE)
WHOLE_TURN = (Kind.FINISH, Kind.UNSTAKE)


def has_call(reading: Reading, name: str) -> bool:
    return any(action.kind == Kind.CALL and action.name == name for action in reading.actions)


class MasqueradeTurn(Turn[Rules, Own, Table]):
    @property
    def sneaking(self) -> bool:
        """No other post gets a card before the fight begins."""
        return self.before.phase == "lobby"

    def named(self, action: Action) -> Character | None:
        others = (f for f in self.board.fighters if f.name != self.actor)
        return next((other for other in others if other.name == action.target), None)

    def foe(self, action: Action) -> Character | None:
        """Whom an attack is for; nobody while the card is still asking."""
        enemies = [enemy for enemy in self.before.enemies(self.actor) if in_play(enemy)]
        return self.one_of(action, [e for e in enemies if e.standing] or enemies, "target")

    def one_of(
        self, action: Action, among: Sequence[Character], key: str = "victim"
    ) -> Character | None:
        """Whom a deed is for: anyone in play whom it names, else one of these."""
        named = self.named(action)
        if named and in_play(named) and not action.other_targets:
            return named
        names = [each.name for each in among]
        prompt = {} if named else {"prompt": say(f"which_{key}")}
        name = self.target(action, names, key=key, **prompt)
        return self.board.fighter(name) if name else None
