"""Endings and changes by hand: what is done once a referee orders it or the sides agree."""

from typing import Any

from models.flow import Cause, Step
from rules.engine import choices, drafts, flow, undoing
from rules.engine.journal import Entry, Rewind
from rules.engine.roles import Right, require
from rules.engine.session import Session
from rules.engine.state import Proposal, User
from rules.engine.words import say
from rules.kit.order import finish

_MOST_RULINGS = 50


def end(session: Session, by: str, *, agreed: bool = False) -> None:
    if not session.live:
        raise say.refusal("fight_over")
    board = finish(session.stamped(session.board))
    entry = Entry(
        kind="end", by=by, notes=(say.note("ended_agreed" if agreed else "ended", by=by),)
    )
    flow.write(session, entry, Step(board), undoable=True)


def adjustment(session: Session, proposal: Proposal) -> tuple[Step[Any], str]:
    """What a change by hand would do, and its description."""
    book, who = session.book, proposal.who
    before = {dial.key: dial for dial in book.dials(session.board, who)}.get(proposal.key)
    if not before:
        raise say.refusal("move_gone")
    board = book.adjust(session.board, who, proposal.key, proposal.value)
    after = {dial.key: dial.value for dial in book.dials(board, who)}
    text = say(
        "change",
        who=board.fighter(who),
        label=before.label,
        old=before.value,
        new=after.get(proposal.key, proposal.value),
        reason=f" ({proposal.reason})" if proposal.reason else "",
    )
    if board.phase == "lobby":
        return Step(board), text
    return flow.advanced(session, board, Cause(kind="adjusted", who=who, key=proposal.key)), text


def adjust(session: Session, proposal: Proposal, by: str) -> None:
    step, text = adjustment(session, proposal)
    if session.board.phase == "lobby":
        seat = session.fight.seats[proposal.who]
        ruled = (*seat.rulings, (proposal.key, proposal.value))[-_MOST_RULINGS:]
        session.fight.seats[proposal.who] = seat.but(rulings=ruled)
    notes = (say.note("changed", by=by, change=text),)
    entry = Entry(kind="ruling", actor=proposal.who, by=by, notes=notes)
    flow.write(session, entry, step, undoable=session.board.phase != "lobby")


def seat_referee(session: Session, user: User) -> None:
    choices.set_referee(session, user)
    choices.log(session, user.name, "referee_seated")


def unseat_referee(session: Session, by: str) -> None:
    choices.set_referee(session, None)
    choices.log(session, by, "referee_unseated")


def substitute(session: Session, user: User, name: str) -> None:
    """The new player owes nobody's silence."""
    session.fight.seat(name, session.fight.seats[name].but(player=user, gone=False))
    step = Step(session.board.with_fighter(name, missed=0))
    if name in session.book.awaited(session.board):
        session.wait_anew()
    if session.board.phase != "lobby":
        step = flow.advanced(session, step.board, Cause(kind="adjusted", who=name, key="player"))
    note = say.note("substituted", by=user.name, who=session.board.fighter(name))
    flow.write(session, Entry(kind="ruling", actor=name, by=user.name, notes=(note,)), step)


def overturn(session: Session, user: User, number: int, rewind: Rewind) -> None:
    """Rule against the disputed turn: return it if it is a draft, else undo it."""
    choices.open_dispute(session, number)
    require(session.fight, user, Right.RULE)
    if session.fight.draft:
        drafts.give_back(session, user, session.card(session.fight.draft))
    else:
        undoing.undo(session, user.name, rewind.checkpoints[:1])
