"""Calling people by name. A mention notifies only in a new message, and never in an edit."""

from collections.abc import Iterable

from aiogram.utils.formatting import Text, TextLink, as_list

from bot.words import say
from rules.engine import roles
from rules.engine.session import Session
from rules.engine.state import User

_MOST = 4


def mention(user: User, name: str = "") -> Text:
    """Whoever has erased their data has no id."""
    shown = name or user.name
    return TextLink(shown, url=f"tg://user?id={user.id}") if user.id else Text(shown)


def mentions(users: Iterable[User]) -> Text:
    return as_list(*map(mention, users), sep=", ")


def players_of(session: Session, names: Iterable[str], sep: str = ", ") -> Text:
    seats = session.fight.seats
    return as_list(*(mention(seats[name].player, name) for name in names), sep=sep)


def confirmers(session: Session, actor: str) -> Text | None:
    """Who may confirm this fighter's turn, unless it is their own player."""
    fight = session.fight
    if fight.referee:
        return None if actor in fight.characters(fight.referee) else mention(fight.referee)
    names = [fight.characters(player)[0] for player in roles.confirmers(fight, actor)]
    return players_of(session, names[:_MOST], say("or")) if names else None
