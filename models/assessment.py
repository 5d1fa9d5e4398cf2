from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from models.action import Action
from models.base import Frozen
from models.note import Note

B = TypeVar("B")  # a concrete board


class Line(Frozen):
    action: Action
    label: str  # «выстрел ×2, корпус»
    cost: float


def total(lines: Iterable[Line]) -> float:
    return round(sum(line.cost for line in lines), 2)


class Option(Frozen):
    value: str
    label: str


def options(labels: Mapping[str, str] | Iterable[str]) -> tuple[Option, ...]:
    """From labels by value, or from names that are both."""
    named = labels if isinstance(labels, Mapping) else {name: name for name in labels}
    return tuple(Option(value=value, label=label) for value, label in named.items())


class Question(Frozen):
    """With no default it withholds «Принять»; with one it is a proposal, under «Исправить»."""

    key: str  # must survive an edit: build it from `Action.anchor`, never from an index
    prompt: str
    options: tuple[Option, ...]
    default: str | None = None
    judge_only: bool = False  # the post's author may not answer
    on_card: bool = False  # a proposal whose other options deserve buttons on the card itself
    rival: str | None = None  # what the other of two readers would propose; it gets a button

    def answer(self, answers: Mapping[str, str]) -> str | None:
        """The one given, if it is still on offer, else the default."""
        given = answers.get(self.key)
        return given if any(option.value == given for option in self.options) else self.default


class Offer(Frozen):
    """An action that one tap adds to the post."""

    label: str  # «+ достать пистолет»
    action: Action
    before: str | None = None  # the anchor of the action that it precedes; None puts it last


class Throw(Frozen):
    """A roll that the turn still needs. Its total comes back in `dice[key]`, and stays thrown."""

    key: str
    expression: str  # "1d20"
    by_author: bool = True  # waits for /roll or the button and locks the text; else thrown at once
    comment: str = ""


class Forfeit(Frozen, Generic[B]):
    """The way to record a blocked draft at a price, offered in place of «Принять»."""

    label: str
    after: B
    outcomes: tuple[Note, ...] = ()


class Assessment(Frozen, Generic[B]):
    lines: tuple[Line, ...] = ()  # in the order of the actions
    budget: float = 0
    arithmetic: str = ""  # how the budget adds up, when it is not the plain one: «10 + 4 сумрак»
    warnings: tuple[Note, ...] = ()
    questions: tuple[Question, ...] = ()
    offers: tuple[Offer, ...] = ()
    throws: tuple[Throw, ...] = ()
    notes: tuple[Note, ...] = ()  # on the open card only
    outcomes: tuple[Note, ...] = ()  # what the turn does: on the card, after it and in the log
    forfeit: Forfeit[B] | None = None
    after: B  # as if every warning were waived, since a referee may do so; the turn not yet passed

    @property
    def total(self) -> float:
        return total(self.lines)


AnyAssessment = Assessment[Any]
