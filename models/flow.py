"""How the engine and a rulebook move a fight on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from models.assessment import Option
from models.base import Frozen
from models.board import AnyBoard
from models.note import Note

B = TypeVar("B")

# What becomes of a fighter's message:
#   ignore  chatter                      hold   kept for its author's turn
#   draft   gets a card                  pass   an empty post, recorded at once
#   begin   starts the fight at once     tell   recorded at once, unpriced, as a `told` cause
Treatment = Literal["ignore", "draft", "hold", "pass", "begin", "tell"]


class Cause(Frozen):
    """What has just happened to the board.

    begin     the lobby closes; at least two sides are there
    turn      the post of `who` is recorded, and the board is its assessment's `after`;
              `key` is "post", "pass" or "skip"; a `Refusal` forbids a pass
    told      `who` wrote an unpriced post, or with `key` "skip" goes without one,
              or with "more" went on with it in another message
    joined    `who` was added after the start; a `Refusal` keeps them out
    left      `who` surrendered (`defeated`) or left the chat (`fled`); the status is already set;
              a `Refusal` forbids the surrender
    adjusted  the figure `key` of `who` was changed by hand; "player" for a substitute
    deadline  the deadline `key` of `who` has come
    move      the button `key` of `who` was pressed
    """

    kind: Literal["begin", "turn", "told", "joined", "left", "adjusted", "deadline", "move"]
    who: str = ""
    key: str = ""
    text: str = ""  # of a `told` post
    dice: dict[str, int] = {}  # for begin and joined: the totals of `Rulebook.entry_throws`


@dataclass(frozen=True)
class Step(Generic[B]):
    board: B
    notes: tuple[Note, ...] = ()  # the engine itself says whose turn it is and who has won
    skip: bool = False  # the engine now records an empty post for whoever has the turn


class Deadline(Frozen):
    """Fires once for each `key`, `who` and `at`."""

    key: str
    at: float  # on the clock of `Board.time`
    who: str = ""
    shown_as: str = ""  # if set, the status card counts down to it under this name


class Move(Frozen):
    """A rulebook's own button, in the status card's menu."""

    key: str
    label: str
    who: str = ""  # that fighter's player or the referee may press it; empty lets any fighter's
    urgent: bool = False  # also shown under the message that announces the turn
    amends_sheet: bool = False  # so a chat may want a master's approval of it
    command: str = ""  # a chat command that presses it: "away"


class Figure(Frozen):
    label: str
    value: str


class Standing(Frozen):
    budget: float  # of the current or next turn
    defence: float | None = None


@dataclass(frozen=True)
class Dial:
    """A figure that /set changes. Options become buttons; any other value can be typed."""

    key: str
    label: str  # typed in `/set Антон урон 2`
    aliases: tuple[str, ...]
    value: str  # as it stands
    options: tuple[Option, ...]
    set: Callable[
        [str], AnyBoard
    ]  # to an option's value or to typed text; it may raise a `Refusal`
