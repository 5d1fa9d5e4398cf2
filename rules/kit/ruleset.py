"""The data that describes a rulebook: its settings, and the shape of its `wording.toml`."""

from collections.abc import Mapping
from functools import reduce
from operator import getitem
from typing import Annotated, Any, Literal, TypeVar

from pydantic import ConfigDict, Field

from models.base import Frozen
from models.scene import Markup, Taught

Strictness = Literal["off", "advise", "block"]


Hours = Annotated[float, Field(ge=0, le=24 * 365)]


class SilenceLimits(Frozen):
    """For a wait that no clock of the rulebook's times. Zero turns a step off."""

    remind_hours: Hours = 24
    skip_hours: Hours = 72
    away_hours: Hours = 14 * 24  # added by a notice of absence
    skips: Annotated[int, Field(ge=0, le=100)] = 2  # in a row, before the win may be claimed


class Ruleset(Frozen):
    """The settings that every rulebook has. House rules may override any of them.

    Give every number of a subclass its bounds: house rules come from strangers.
    """

    title: Annotated[str, Field(min_length=1, max_length=60)]
    auto_confirm: bool = False
    notify: bool = True  # whoever is to move or to confirm is called in a new message
    chatter_length: Annotated[int, Field(ge=1, le=4096)] = 200
    godmod: Strictness = "advise"
    markup: Markup = Markup()
    silence: SilenceLimits = SilenceLimits()
    taught: tuple[Taught, ...] = ()


R = TypeVar("R", bound=Ruleset)


class Switch(Frozen):
    """A setting that a button steps through."""

    key: str  # dotted, as in a house-rules file
    label: str
    values: tuple[bool | int | float | str, ...] = (False, True)
    names: tuple[str, ...] = ()  # one for each value; without them a value shows as itself
    lobby: bool = False  # also offered in the lobby, for that fight alone

    def value(self, settings: Mapping[str, Any]) -> Any:
        return reduce(getitem, self.key.split("."), settings)

    def stepped(self, settings: Mapping[str, Any]) -> dict[str, Any]:
        """The change to the settings that one press makes."""
        now = self.value(settings)
        place = self.values.index(now) + 1 if now in self.values else 0
        *tables, key = self.key.split(".")
        change: dict[str, Any] = {key: self.values[place % len(self.values)]}
        for table in reversed(tables):
            change = {table: change}
        return change


class Article(Frozen):
    """A topic of /rules. Lines are templates that see the ruleset as `{r.budget}`."""

    title: str
    book: tuple[str, ...] = ()
    ours: tuple[str, ...] = ()


class SheetField(Frozen):
    key: str
    label: str  # lower case; typed as «уровень: 4», «уровень 4» or «4 уровень»
    aliases: tuple[str, ...] = ()
    pattern: str = ""  # finds the value, as group 1, in lower-case text typed with no label
    example: str  # «уровень 4»
    choices: tuple[str, ...] = ()  # buttons, each a value as it would be typed
    many: bool = False  # a comma-separated list
    essential: bool = False  # the button wizard asks for it unprompted


class Wording(Frozen):
    model_config = ConfigDict(extra="ignore")  # the phrases, and tables of the book's own

    unit: str  # of the budget: «ОД»
    aliases: tuple[str, ...] = ()  # Russian names for `/fight`
    credit: str = ""
    early_roll: str = ""  # said of a /roll that comes on one's turn but before the post
    early_attack: str = ""  # said of an attack in the lobby, where more than /begin starts a fight
    sheet_example: str
    form: tuple[SheetField, ...]
    creature_form: tuple[SheetField, ...] = ()  # more fields, which only a referee's creature has
    switches: tuple[Switch, ...] = ()
    articles: tuple[Article, ...] = ()
