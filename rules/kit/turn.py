"""A turn in progress: one post being worked out on a copy of the board."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic

from models.action import Action
from models.assessment import Assessment, Line, Offer, Question, Throw, options
from models.base import FieldOf
from models.board import Board, F, Fighter, T
from models.note import Note
from models.reading import Reading
from rules.kit import targets
from rules.kit.phrases import Phrases
from rules.kit.ruleset import R


@dataclass
class Turn(Generic[R, F, T]):
    """Its phrases see the author as `who`, unless they are given another."""

    rules: R
    say: Phrases
    before: Board[F, T]
    actor: str
    reading: Reading
    answers: Mapping[str, str]
    dice: Mapping[str, int]

    board: Board[F, T] = field(init=False)  # changes as the post is worked through
    warnings: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    outcomes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.board = self.before

    @property
    def me(self) -> Fighter[F]:
        return self.board.fighter(self.actor)

    @property
    def own(self) -> F:
        return self.me.own

    @property
    def has_sheet(self) -> bool:
        return not self.before.sheetless

    def change(self, **changes: FieldOf[F]) -> None:
        self.board = self.board.with_own(self.actor, **changes)

    def warn(self, code: str, phrase: str, /, **values: object) -> None:
        self.warnings.append(self.say.warning(code, phrase, **{"who": self.me, **values}))

    def remark(self, phrase: str, /, **values: object) -> None:
        """Say something on the open card only."""
        self.notes.append(self.say.note(phrase, **{"who": self.me, **values}))

    def tell(self, phrase: str, /, **values: object) -> None:
        """Say what the turn does: on the card, after it and in the log."""
        self.outcomes.append(self.say.note(phrase, **{"who": self.me, **values}))

    def offer(self, label: str, action: Action, before: Action | None) -> None:
        if all(offer.label != label for offer in self.offers):
            self.offers.append(Offer(label=label, action=action, before=before and before.anchor))

    def put(self, question: Question) -> str | None:
        """The answer: the one given, else the default. None while the card is asking."""
        self.questions.append(question)
        return question.answer(self.answers)

    def ask(
        self,
        key: str,
        prompt: str,
        labels: Mapping[str, str] | Iterable[str],
        **how: FieldOf[Question],
    ) -> str | None:
        return self.put(Question(key=key, prompt=prompt, options=options(labels)).but(**how))

    def roll(self, throw: Throw) -> int | None:
        """Its total; None until it is thrown."""
        if throw.key not in self.dice:
            self.throws.append(throw)
        return self.dice.get(throw.key)

    def target(
        self, action: Action, among: Sequence[str] | None = None, **how: FieldOf[Question]
    ) -> str | None:
        """Whom an attack is for, by default among the standing enemies. The card may ask."""
        names = self.board.foes(self.actor) if among is None else among
        key = how.pop("key", "target")
        aim = targets.aim(self.board, self.actor, action, self.reading.actions, names, key)
        return self.put(aim.but(**how)) if isinstance(aim, Question) else aim

    def beneficiary(self, action: Action) -> str:
        """A helpful deed is for the ally whom it names, else for its author."""
        return next((n for n in self.board.friends(self.actor) if n == action.target), self.actor)

    def after(self, action: Action) -> Sequence[Action]:
        """This action and those that follow it in the post."""
        return [each for each in self.reading.actions if each.start >= action.start]

    def assessment(self, lines: Iterable[Line], budget: float) -> Assessment[Board[F, T]]:
        """With no sheets there are prices and warnings, but no outcome to tell."""
        return Assessment(
            lines=tuple(lines),
            budget=budget,
            warnings=tuple(dict.fromkeys(self.warnings)),
            questions=tuple(self.questions),
            offers=tuple(self.offers),
            throws=tuple(self.throws),
            notes=tuple(dict.fromkeys(self.notes)),
            outcomes=tuple(self.outcomes) if self.has_sheet else (),
            after=self.board,
        )
