"""One post being played out on a copy of the board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from models.action import Action, Kind
from models.assessment import Offer, Option, Question
from models.note import Note
from models.reading import Reading
from rules.books.masquerade.ruleset import CueName, Rules
from rules.books.masquerade.state import Arena, Kindred, in_play
from rules.books.masquerade.words import say
from rules.kit.pricing import aim, answer

MELEE = (Kind.STRIKE, Kind.BITE, Kind.GRAB, Kind.TAKEDOWN, Kind.SWEEP)
SHOTS = (Kind.SHOOT, Kind.BURST)
ATTACKS = (*MELEE, *SHOTS, Kind.THROW)
MOVES = (Kind.STEP, Kind.RUN, Kind.JUMP, Kind.FLEE)
WHOLE_TURN = (Kind.FINISH, Kind.UNSTAKE)


def has_call(reading: Reading, name: str) -> bool:
    return any(action.kind == Kind.CALL and action.name == name for action in reading.actions)


def has_cue(reading: Reading, name: CueName) -> bool:
    return any(cue.name == name for cue in reading.cues)


def options(*values: str) -> tuple[Option, ...]:
    return tuple(Option(value=value, label=say(f"option_{value}")) for value in values)


@dataclass
class Turn:
    rules: Rules
    before: Arena
    actor: str
    reading: Reading
    answers: Mapping[str, str]
    board: Arena = field(init=False)
    warnings: list[Note] = field(default_factory=list)
    outcomes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.board = self.before

    @property
    def me(self) -> Kindred:
        return self.board.fighter(self.actor)

    @property
    def sneaking(self) -> bool:
        """No other post gets a card before the fight begins."""
        return self.before.phase == "lobby"

    def change(self, **changes: Any) -> None:
        self.board = self.board.with_own(self.actor, **changes)

    def warn(self, code: str, phrase: str, /, **values: object) -> None:
        self.warnings.append(say.warning(code, phrase, **values))

    def tell(self, phrase: str, /, **values: object) -> None:
        self.outcomes.append(say.note(phrase, **values))

    def offer(self, label: str, action: Action, before: Action) -> None:
        if all(offer.label != label for offer in self.offers):
            self.offers.append(Offer(label=label, action=action, before=before.anchor))

    def ask(self, question: Question) -> str | None:
        self.questions.append(question)
        return answer(question, self.answers)

    def named(self, action: Action) -> Kindred | None:
        others = (f for f in self.board.fighters if f.name != self.actor)
        return next((other for other in others if other.name == action.target), None)

    def target(self, action: Action) -> Kindred | None:
        """Whom an attack is for; nobody while the card is still asking."""
        enemies = [enemy for enemy in self.before.enemies(self.actor) if in_play(enemy)]
        return self._one_of(action, [e for e in enemies if e.standing] or enemies, "target")

    def victim(self, action: Action, candidates: Sequence[Kindred]) -> Kindred | None:
        """Which of the fallen a deed is for."""
        return self._one_of(action, candidates, "victim")

    def _one_of(self, action: Action, candidates: Sequence[Kindred], key: str) -> Kindred | None:
        named = self.named(action)
        if named and in_play(named) and not action.other_targets:
            return named
        answers = {"target": self.answers.get(key, "")}
        names = [candidate.name for candidate in candidates]
        name, question = aim(self.before, self.actor, action, self.reading.actions, answers, names)
        if question:
            self.questions.append(
                question.but(key=key, prompt=question.prompt if named else say(f"which_{key}"))
            )
        return self.board.fighter(name) if name else None
