"""What the board remembers of a Night Watch fight."""

from collections.abc import Sequence
from typing import Literal

from models.action import Zone
from models.base import Frozen
from models.board import Board, Fighter, later_field
from models.scene import Use
from rules.books.dozor.catalogue import Does, Role
from rules.kit.effects import Effect

Nature = Literal["human", "beast", "vampire"]  # the form that a race can take, or is now in
DamageTable = Literal["weapon", "blunt", "bite"]
Reach = Literal["melee", "missile", "bullet", "spell"]
Condition = Literal[Does, "concussion"]

CURSES = ("weakness", "freeze", "curse")


class Item(Frozen):
    name: str
    use: Use | None = None  # None: the catalogue does not know the thing
    spell: str = ""  # the one that an amulet holds
    in_hand: bool = False


class Known(Frozen):
    """A spell on a sheet, or an invented one whose role has been settled."""

    name: str
    level: int | None = None
    role: Role | None = None


class Lasting(Effect):
    does: Condition
    level: int  # of whoever laid it


class Shield(Effect):
    level: int  # of its caster
    stops_bullets: bool
    reinforced: bool = False


class Attack(Frozen):
    key: str
    by: str
    level: int  # of the attacker
    name: str
    reach: Reach
    zone: Zone = "torso"
    table: DamageTable | None = None  # None: it does no damage
    curse: Does | None = None
    concusses: bool = False  # if it lands on the head


class Own(Frozen):
    """Иной: one fighter."""

    race: str
    nature: Nature
    level: int
    allegiance: str = ""
    origin: str = ""  # of the gear
    gear: tuple[Item, ...] = ()
    spells: tuple[Known, ...] = ()
    assumed: tuple[str, ...] = later_field(())  # the fields that the sheet left out
    introduced: bool = False
    noticed: dict[str, str] = later_field({})  # what the introduction adds to them, as if typed
    form: Nature = "human"
    layer: int = 0
    casts: int = 0  # since power was last gathered
    effects: tuple[Lasting, ...] = ()  # the newest last
    shield: Shield | None = None  # the oldest; `shields` has them all
    other_shields: tuple[Shield, ...] = later_field(())
    prone: bool = later_field(False)
    incoming: tuple[Attack, ...] = ()  # open until this fighter's next post
    granted: float | None = None  # the referee's budget for one turn

    @property
    def shields(self) -> tuple[Shield, ...]:
        return (self.shield, *self.other_shields) if self.shield else ()

    def shielded(self, shields: Sequence[Shield]) -> "Own":
        return self.but(shield=shields[0] if shields else None, other_shields=tuple(shields[1:]))

    def under(self, does: Condition) -> Lasting | None:
        return next((effect for effect in reversed(self.effects) if effect.does == does), None)


class Table(Frozen):
    invented: tuple[Known, ...] = ()


Arena = Board[Own, Table]
Character = Fighter[Own]
