"""One post being played out on a copy of the board."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from models.action import Action, Kind
from models.reading import Reading, Sighting
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Character, Own, Table, in_play
from rules.books.masquerade.words import say
from rules.kit.turn import Turn

MELEE = (Kind.STRIKE, Kind.BITE, Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP)
SHOTS = (Kind.SHOOT, Kind.BURST)
ATTACKS = (*MELEE, *SHOTS, Kind.THROW)
MOVES = (Kind.STEP, Kind.RUN, Kind.JUMP, Kind.FLEE)
WHOLE_TURN = (Kind.FINISH, Kind.UNSTAKE, Kind.DRINK)


def has_call(reading: Reading, name: str) -> bool:
    return any(action.kind == Kind.CALL and action.name == name for action in reading.actions)


@dataclass
class MasqueradeTurn(Turn[Rules, Own, Table]):
    moves: list[tuple[Action, str]] = field(default_factory=list)  # each with the way that it went

    @property
    def sneaking(self) -> bool:
        """No other post gets a card before the fight begins."""
        return self.before.phase == "lobby"

    @property
    def is_extra(self) -> bool:
        return self.before.table.extra and self.before.turn == self.actor

    def with_implied(self, action: Action, words: Sighting, instead_of: Sequence[str]) -> Reading:
        """The reading with a deed that these words tell, for any such that their clause gave."""
        start, end = words.told_at
        implied = action.but(start=words.start, end=words.end, quote=words.quote, anchor="implied")
        kept = (
            each
            for each in self.reading.actions
            if not (each.kind in instead_of and start <= each.start < end)
        )
        return self.reading.but(actions=tuple(sorted((*kept, implied), key=lambda a: a.start)))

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
