from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from models.base import FieldOf, Frozen
from models.scene import Gender, PastAction

Phase = Literal["lobby", "intro", "combat", "over"]
Status = Literal["active", "down", "beast", "torpor", "fled", "defeated"]

F = TypeVar("F")  # a rulebook's own state for one fighter
T = TypeVar("T")  # a rulebook's own state for the whole fight


def later_field(default: Any) -> Any:
    """For a field that a stored board may lack.

    An open card holds a digest of a board's JSON, so the field stays out of it until it is used.
    """
    return Field(default=default, exclude_if=lambda value: value == default)


class Fighter(Frozen, Generic[F]):
    name: str
    gender: Gender
    side: str  # the fighter's own name when the sheet names none
    cases: dict[str, str] = {}  # the name declined: gen, dat, acc, ins, loc
    nicknames: tuple[str, ...] = later_field(())
    npc: bool = later_field(False)  # a master's creature
    lot: int = 0  # drawn once, on joining; the higher wins a tie
    damage: float = 0  # taken, net of healing
    status: Status = "active"
    missed: int = later_field(0)  # turns in a row that were skipped for silence
    own: F

    @property
    def standing(self) -> bool:
        return self.status in ("active", "beast")

    @property
    def in_play(self) -> bool:
        """Standing, or may yet get up."""
        return self.standing or self.status == "down"


class Board(Frozen, Generic[F, T]):
    """Everything that undo takes back."""

    version: int = 1
    phase: Phase = "lobby"
    round: int = 1
    turn: str | None = None
    serial: int = 0  # how many turns have opened
    fighters: tuple[Fighter[F], ...] = ()  # in order of joining
    winners: tuple[str, ...] = ()
    # Seconds on the fight's clock, which stands still in pauses, disputes and downtime.
    time: float = 0
    unix: float = 0  # the Unix time at `time`, for rules that care about the hour of the day
    opened_at: float = 0  # when the current turn opened
    fired: tuple[tuple[str, float], ...] = ()  # deadlines that the engine has already handled
    previous: str = ""  # the last recorded post
    past: tuple[PastAction, ...] = later_field(())
    sheetless: bool = False  # a post is being priced outside a fight: nobody has a real sheet
    table: T

    def fighter(self, name: str) -> Fighter[F]:
        return {fighter.name: fighter for fighter in self.fighters}[name]

    def enemies(self, name: str) -> tuple[Fighter[F], ...]:
        """Everyone on another side, standing or not."""
        side = self.fighter(name).side
        return tuple(fighter for fighter in self.fighters if fighter.side != side)

    def foes(self, name: str) -> list[str]:
        """The enemies who still stand."""
        return [enemy.name for enemy in self.enemies(name) if enemy.standing]

    def friends(self, name: str) -> list[str]:
        """This fighter, then the allies who still stand."""
        side = self.fighter(name).side
        allies = (f.name for f in self.fighters if f.side == side and f.standing)
        return list(dict.fromkeys((name, *allies)))

    def with_fighter(self, name: str, /, **changes: FieldOf[Fighter[F]]) -> "Board[F, T]":
        changed = (f.but(**changes) if f.name == name else f for f in self.fighters)
        return self.but(fighters=tuple(changed))

    def with_own(self, name: str, /, **changes: FieldOf[F]) -> "Board[F, T]":
        own: Any = self.fighter(name).own
        return self.with_fighter(name, own=own.but(**changes))

    def with_table(self, **changes: FieldOf[T]) -> "Board[F, T]":
        table: Any = self.table
        return self.but(table=table.but(**changes))


AnyBoard = Board[Any, Any]
