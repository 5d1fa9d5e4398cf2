"""A referee's changes to the rules and the words of one fight."""

from collections.abc import Sequence

from models.flow import Step
from models.scene import Taught
from rules import library
from rules.engine import flow, lobby
from rules.engine.events import SettingsChanged
from rules.engine.journal import Entry
from rules.engine.roles import Right, require
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say


def set_words(session: Session, user: User, words: Sequence[Taught]) -> None:
    require(session.fight, user, Right.RULE)
    _adopt(session, {**session.fight.settings, "taught": [each.model_dump() for each in words]})


def set_rules(session: Session, user: User, house: library.Settings) -> None:
    """`house` is all that differs from the rulebook. The fight's words stay."""
    fight, before = session.fight, session.book
    require(fight, user, Right.ORDER)
    _adopt(session, {**house, "taught": fight.settings.get("taught", [])})
    sheets = (seat.sheet for seat in fight.seats.values())
    changed = [s for s in sheets if before.admit(s.fields) != session.book.admit(s.fields)]
    if changed and session.board.phase != "lobby":
        raise say.refusal("sheets_closed")
    board = session.board
    for sheet in changed:
        board = lobby.reseated(session, board, sheet)
    entry = Entry(kind="ruling", by=user.name, notes=(say.note("amended", by=user.name),))
    flow.write(session, entry, Step(board))
    if fight.draft:
        session.show(fight.draft)


def _adopt(session: Session, settings: library.Settings) -> None:
    session.book = library.open_rulebook(session.fight.rulebook, settings)
    session.fight.settings = session.book.ruleset.model_dump(mode="json")
    session.fight.amended = True
    session.events.append(SettingsChanged())
