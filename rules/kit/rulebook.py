"""The seam between the engine and a rulebook.

A rulebook is a folder under `rules/books/` whose `__init__.py` names its class as `RULEBOOK`.
Beside it lie `ruleset.toml` (numbers and settings), `wording.toml` and `demo.txt`.
Every method is pure. States are stored as JSON: keep them `Frozen`, free of sets, and
bounded in size however long the fight runs.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import Any, Generic

from models.action import Kind
from models.assessment import Assessment, Throw
from models.board import Board, F, Fighter, T
from models.flow import Cause, Deadline, Dial, Figure, Move, Standing, Step, Treatment
from models.note import Note
from models.reading import Reading
from models.scene import Person, Scene
from rules.kit.baggage import Supplies, Wear
from rules.kit.dials import Panel
from rules.kit.fields import Entry
from rules.kit.phrases import Phrases, fill
from rules.kit.ruleset import Article, R, SheetField, Wording
from rules.kit.turn import Turn
from rules.kit.words import KINDS

MOSCOW = 3  # hours ahead of UTC


class Rulebook(ABC, Generic[R, F, T]):
    ruleset_type: type[R]
    board_type: type[Board[F, T]]  # parametrised concretely, or stored boards would not load
    table_type: type[T]
    say: Phrases
    turn_type: type[Turn[R, F, T]] = Turn  # a subclass may keep more while it works
    admits_outsiders = False  # somebody with no character joins a begun fight unasked
    counts_points = True  # so that a sum in a post is a claim about the turn's price

    def __init__(self, ruleset: R, wording: Wording) -> None:
        self.ruleset = ruleset
        self.wording = wording

    def empty_board(self) -> Board[F, T]:
        return self.board_type(table=self.table_type())

    @abstractmethod
    def admit(self, fields: Mapping[str, str]) -> F:
        """A fighter's state from a sheet, keyed as in `form`. An empty sheet gives defaults."""

    @abstractmethod
    def describe(self, own: F) -> str:
        """The sheet as it was understood, defaults included, in one line."""

    @abstractmethod
    def supplies(self, own: F) -> Supplies:
        """What a campaign keeps count of between fights, beside the damage."""

    @abstractmethod
    def worn(self, own: F, wear: Wear) -> F:
        """A fresh state, less what earlier fights took from its `supplies`."""

    @abstractmethod
    def equipped(self, own: F, thing: Entry) -> F:
        """With a master's gift, which no allowance limits."""

    def doubts(self, own: F) -> tuple[Note, ...]:
        """What it has to ask about a sheet. The answers are the fighter's urgent `moves`."""
        return ()

    def named_figures(self, own: F) -> Mapping[str, float]:
        """What a roll may add, by its Russian name: «d20+ловкость»."""
        return {}

    def assess(
        self,
        board: Board[F, T],
        actor: str,
        reading: Reading,
        answers: Mapping[str, str],
        dice: Mapping[str, int],
    ) -> Assessment[Board[F, T]]:
        turn = self.turn_type(self.ruleset, self.say, board, actor, reading, answers, dice)
        return self.play(turn)

    @abstractmethod
    def play(self, turn: Any) -> Assessment[Board[F, T]]:
        """Price, check and resolve the post of a `turn_type`. A pass or a skip is an empty reading.

        It never raises: any kind may come with any detail missing, an answer may be stale,
        and for a private preview the actor may be a fighter whose turn has not come.
        The engine adds the `godmod` warning itself.
        """

    def entry_throws(self, board: Board[F, T], who: str) -> tuple[Throw, ...]:
        """Dice thrown once, as a fighter enters. Keys are unique in the fight: see `Cause.dice`."""
        return ()

    @abstractmethod
    def advance(self, board: Board[F, T], cause: Cause) -> Step[Board[F, T]]:
        """Turn order, endings and timeouts. `board.time` is now."""

    @abstractmethod
    def standing(self, board: Board[F, T], who: str) -> Standing: ...

    @abstractmethod
    def figures(self, board: Board[F, T], who: str) -> tuple[Figure, ...]:
        """A fighter's part of the status card. The card itself shows the name and status."""

    @abstractmethod
    def panel(self, panel: Panel[F, T]) -> Iterable[Dial]:
        """What /set can change."""

    def dials(self, board: Board[F, T], who: str) -> tuple[Dial, ...]:
        return tuple(self.panel(Panel(self.say, board, who)))

    def adjust(self, board: Board[F, T], who: str, key: str, value: str) -> Board[F, T]:
        for dial in self.dials(board, who):
            if dial.key == key:
                return dial.set(value)
        raise self.say.refusal("no_such_dial")

    def scene(self, board: Board[F, T], actor: str) -> Scene:
        """Extend it with `.but(gear=…, spells=…, cues=…)`."""
        return Scene(
            actor=self.person(board.fighter(actor)),
            others=tuple(self.person(f) for f in board.fighters if f.name != actor),
            taught=self.ruleset.taught,
            markup=self.ruleset.markup,
            previous=board.previous,
            past=board.past,
        )

    def person(self, fighter: Fighter[F]) -> Person:
        """Extend it with `.but(epithets=…, arms=…)`."""
        return Person(name=fighter.name, gender=fighter.gender, nicknames=fighter.nicknames)

    def treat(self, board: Board[F, T], actor: str, reading: Reading) -> Treatment:
        if board.phase != "combat" or not board.fighter(actor).standing:
            return "ignore"
        if board.turn != actor:
            return "hold" if reading.actions else "ignore"
        return "draft" if self.is_post(board, actor, reading) else "ignore"

    def is_post(self, board: Board[F, T], actor: str, reading: Reading) -> bool:
        """And not chatter. However short, the answer to an attack is one."""
        is_attacked = any(action.target == actor and action.by != actor for action in board.past)
        is_long = reading.in_character >= self.ruleset.chatter_length
        answers = reading.retorts or any(miss.is_open for miss in reading.misses)
        return bool(reading.actions) or is_long or (answers and (is_attacked or bool(reading.pack)))

    def awaited(self, board: Board[F, T]) -> tuple[str, ...]:
        """Whose post the fight is waiting for, even after its end."""
        return (board.turn,) if board.turn else ()

    def deadlines(self, board: Board[F, T], drafting: bool) -> tuple[Deadline, ...]:
        """`drafting` says that the turn has a post, which waits to be confirmed."""
        return ()

    def heard_from(self, board: Board[F, T], who: str) -> Board[F, T]:
        """They have written a post that must wait for its turn, and so are not silent."""
        return board

    def is_away(self, board: Board[F, T], who: str) -> bool:
        """They have given notice of absence, which the rulebook honours."""
        return False

    def moves(self, board: Board[F, T]) -> tuple[Move, ...]:
        return ()

    def overview(self, board: Board[F, T]) -> tuple[Figure, ...]:
        """The part of the status card that is about nobody in particular."""
        return ()

    @property
    def utc_offset(self) -> float:
        """In hours: the players' time, for clients that cannot show a deadline in their own."""
        return MOSCOW

    @property
    def unit(self) -> str:
        return self.wording.unit

    @property
    def form(self) -> tuple[SheetField, ...]:
        return self.wording.form

    @property
    def kinds(self) -> Mapping[str, str]:
        """The actions that a correction can name, commonest first, with their Russian names."""
        return {kind: name for kind, name in KINDS.items() if kind != Kind.CALL}

    def articles(self) -> tuple[Article, ...]:
        def filled(lines: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(fill(line, r=self.ruleset) for line in lines)

        return tuple(a.but(book=filled(a.book), ours=filled(a.ours)) for a in self.wording.articles)


AnyRulebook = Rulebook[Any, Any, Any]
