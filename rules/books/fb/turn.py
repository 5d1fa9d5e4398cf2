"""A turn with one die."""

from collections.abc import Sequence

from models.action import Action
from models.assessment import Question, Throw
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Own, Table
from rules.books.fb.words import say
from rules.kit.turn import Turn

# One key for every draft of a turn, so that its first roll serves whatever is written next.
DIE = Throw(key="d20", expression="1d20")
_MOST_PROPOSED = 6  # buttons on the card itself; the rest wait under «Исправить»


class ForumTurn(Turn[Rules, Own, Table]):
    @property
    def is_thrown(self) -> bool:
        return DIE.key in self.dice

    def put(self, question: Question) -> str | None:
        if len(question.options) < 2 and question.default is not None:
            return question.default
        # Once the die is known, even from a returned or undone post, its author declares no more.
        if self.is_thrown:
            question = question.but(on_card=False, judge_only=True)
        shown = (each for each in (*self.questions, question) if each.on_card)
        if sum(len(each.options) - 1 for each in shown) > _MOST_PROPOSED:
            question = question.but(on_card=False)
        return super().put(question)

    def helped(self, action: Action) -> str:
        key, named = f"helped:{action.anchor}", self.beneficiary(action)
        return (
            self.ask(key, say("whom_to_help"), self.board.friends(self.actor), default=named)
            or named
        )

    def defences(self, names: Sequence[str | None]) -> dict[str, int]:
        return {name: self.board.fighter(name).own.full_defence for name in names if name}
