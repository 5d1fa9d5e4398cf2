"""The scratch pad on which one post is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from models.action import Action
from models.assessment import Offer, Option, Question, Throw
from models.note import Note
from models.reading import Reading
from models.scene import Term
from rules.books.dozor.ruleset import DozorRuleset
from rules.books.dozor.state import Attack, DozorBoard, Duellist, Lasting, Other, Shield
from rules.kit.effects import refreshed
from rules.kit.phrases import Phrases
from rules.kit.pricing import answer


@dataclass
class Turn:
    rules: DozorRuleset
    say: Phrases
    board: DozorBoard  # changes as the post is worked through
    actor: str
    reading: Reading
    answers: Mapping[str, str]
    dice: Mapping[str, int]

    warnings: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    outcomes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    throws: list[Throw] = field(default_factory=list)

    launched: list[tuple[str, Attack]] = field(default_factory=list)  # with their targets
    raised: Shield | None = None  # cast on the author in this post
    fresh: set[str] = field(default_factory=set)  # the author's effects that begin next turn
    healings: list[str] = field(default_factory=list)  # whom
    slain: bool = False  # one wound was enough for defeat

    @property
    def me(self) -> Duellist:
        return self.board.fighter(self.actor)

    @property
    def own(self) -> Other:
        return self.me.own

    @property
    def has_sheet(self) -> bool:
        return not self.board.sheetless

    def change(self, **changes: Any) -> None:
        self.board = self.board.with_own(self.actor, **changes)

    def lay(self, who: str, effect: Lasting) -> None:
        effects = refreshed(self.board.fighter(who).own.effects, effect)
        self.board = self.board.with_own(who, effects=effects)
        if who == self.actor:
            self.fresh.add(effect.name)

    def beneficiary(self, action: Action) -> str:
        """A helpful deed is for the ally whom it names, else for its author."""
        allies = (f.name for f in self.board.fighters if f.side == self.me.side and f.standing)
        return next((name for name in allies if name == action.target), self.actor)

    def heard(self, cue: Term) -> bool:
        return any(heard.name == cue.name for heard in self.reading.cues)

    def warn(self, code: str, phrase: str, /, **values: object) -> None:
        self.warnings.append(self.say.warning(code, phrase, **{"who": self.me, **values}))

    def remark(self, phrase: str, /, **values: object) -> None:
        self.notes.append(self.say.note(phrase, **{"who": self.me, **values}))

    def report(self, phrase: str, /, **values: object) -> None:
        self.outcomes.append(self.say.note(phrase, **{"who": self.me, **values}))

    def ask(
        self,
        key: str,
        prompt: str,
        labels: Mapping[str, str],
        default: str | None = None,
        *,
        judge_only: bool = False,
    ) -> str | None:
        options = tuple(Option(value=value, label=label) for value, label in labels.items())
        question = Question(
            key=key, prompt=prompt, options=options, default=default, judge_only=judge_only
        )
        self.questions.append(question)
        return answer(question, self.answers)

    def lucky(self, key: str, percent: float, comment: str) -> bool | None:
        """Whether a d100 came up within the chance; None until it is thrown."""
        if key in self.dice:
            return self.dice[key] <= percent
        self.throws.append(Throw(key=key, expression="1d100", by_author=False, comment=comment))
        return None
