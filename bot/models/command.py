"""A chat command as `commands.toml` declares it. /help and both menus are made from these."""

from typing import Literal

from models.base import Frozen
from rules.kit.phrases import bundled

Section = Literal["fight", "anytime"]
Audience = Literal["players", "admins", "private"]  # admins see the players' commands too
Circumstance = Literal[
    "lobby", "begun", "fighting", "over", "paused", "unpaused", "refereed", "unrefereed", "redoable"
]

_LAST = 1000


class HelpEntry(Frozen):
    section: Section
    text: str
    same_line: bool = False  # goes on from the entry before it, after a comma


class Listing(Frozen):
    """A line of the list that Telegram opens on «/». Every command works for everyone."""

    text: str
    audiences: frozenset[Audience]
    rank: int = _LAST  # the lowest comes first


class MenuButton(Frozen):
    """A button of /menu."""

    label: str
    arguments: str = ""
    when: frozenset[Circumstance] = frozenset()  # all of them must hold
    once: bool = False  # dies as soon as anything happens in the fight
    rank: int = _LAST


class Declaration(Frozen):
    name: str
    aliases: tuple[str, ...] = ()
    help: HelpEntry | None = None
    listing: Listing | None = None
    buttons: tuple[MenuButton, ...] = ()
    hidden: bool = False  # deliberately in neither /help nor /menu


DECLARED = {
    name: Declaration(name=name, **keys) for name, keys in bundled("bot", "commands.toml").items()
}
