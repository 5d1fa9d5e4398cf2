"""What any fighter may do at once: pause, surrender, leave, dispute, a rulebook's own move."""

from collections.abc import Iterable

from models.board import Status
from models.flow import Cause, Move, Step
from rules.engine import drafts, flow, lobby, silence
from rules.engine.events import DisputeChanged, OutagesChanged, PauseChanged, RefereeChanged
from rules.engine.journal import Entry
from rules.engine.roles import Right, may, require
from rules.engine.session import Session
from rules.engine.state import Dispute, Outage, Pause, User
from rules.engine.words import say

_MOST_DISPUTES = 2  # by one player on one turn


def require_begun(session: Session) -> None:
    if session.board.phase in ("lobby", "over"):
        raise say.refusal("no_combat" if session.live else "fight_over")


def log(session: Session, by: str, phrase: str, **values: object) -> None:
    """Journal and announce something that leaves the board as it is."""
    entry = Entry(kind="ruling", by=by, notes=(say.note(phrase, by=by, **values),))
    flow.write(session, entry, Step(session.board))


def set_pause(session: Session, pause: Pause | None) -> None:
    time = session.time
    if bool(pause) != bool(session.fight.pause):
        session.events.append(PauseChanged())
    session.fight.pause = pause
    session.fight.set_time(time, session.world.uptime)


def set_outages(session: Session, outages: Iterable[Outage]) -> None:
    time = session.time
    session.fight.outages = tuple(sorted(outages))
    session.fight.set_time(time, session.world.uptime)
    if dispute := session.fight.dispute:  # its wait is not on the fight's clock, so it starts anew
        session.fight.dispute = dispute.but(since=session.world.uptime)
    session.events.append(OutagesChanged())


def set_referee(session: Session, referee: User | None) -> None:
    """The open draft now waits for somebody else."""
    fight = session.fight
    fight.referee = referee
    if referee and referee.id not in fight.referees:
        fight.referees += (referee.id,)
    fight.draft = fight.draft and session.changed(fight.draft)
    session.events.append(RefereeChanged())


def pause(session: Session, user: User, seconds: float | None = None, term: str = "") -> None:
    require(session.fight, user, Right.PAUSE)
    require_begun(session)
    if session.fight.pause and not seconds:
        raise say.refusal("paused")
    fight, own = session.fight, session.fight.characters(user)
    if set(own) & set(fight.wait.overruled) and not may(fight, user, Right.ORDER):
        raise say.refusal("pause_overruled")
    set_pause(session, Pause(until=session.world.uptime + seconds if seconds else None, by=(*own,)))
    log(session, user.name, "paused_for" if seconds else "paused_by", term=term)


def resume(session: Session, user: User) -> None:
    require(session.fight, user, Right.PAUSE)
    if not session.fight.pause:
        raise say.refusal("not_paused")
    fight = session.fight
    overruled = set(session.fight.pause.by) - set(fight.characters(user))
    fight.wait = fight.wait.but(overruled=tuple(sorted({*fight.wait.overruled, *overruled})))
    set_pause(session, None)
    log(session, user.name, "resumed")


def wake(session: Session) -> None:
    """The fight's alarm has rung: a postponement is over, or a deadline has come."""
    until = session.fight.pause.until if session.fight.pause else None
    if until is not None and until <= session.world.uptime:
        set_pause(session, None)
        log(session, "", "pause_over")
    else:
        flow.fire_deadline(session)
        silence.call(session)


def surrender(session: Session, user: User, name: str) -> None:
    require(session.fight, user, Right.SPEAK_FOR, name)
    if session.board.phase == "lobby":
        return lobby.withdraw(session, name)
    require_begun(session)
    if not session.board.fighter(name).in_play:
        raise say.refusal("out_of_fight", who=session.board.fighter(name))
    put_out(session, name, "defeated", "surrendered", user.name)


def put_out(session: Session, name: str, status: Status, phrase: str, by: str) -> None:
    board = session.board.with_fighter(name, status=status)
    step = flow.advanced(session, board, Cause(kind="left", who=name))
    session.fight.held.pop(name, None)
    entry = Entry(
        kind="ruling", actor=name, by=by, notes=(say.note(phrase, who=board.fighter(name)),)
    )
    flow.write(session, entry, step, undoable=True)


def leave_chat(session: Session, user: User) -> None:
    """Free what a departed user held, so that the fight never waits for them."""
    fight = session.fight
    if session.live and fight.referee and fight.referee.id == user.id:
        set_referee(session, None)
        log(session, user.name, "referee_left")
    for name in fight.characters(user):
        if session.board.phase == "lobby":
            lobby.withdraw(session, name)
        elif not fight.seats[name].gone:
            fight.seats[name] = fight.seats[name].but(gone=True)
            if session.live and session.board.fighter(name).in_play:
                put_out(session, name, "fled", "left_chat", user.name)


def dispute(session: Session, user: User, reason: str = "") -> None:
    fight = session.fight
    require(fight, user, Right.DISPUTE)
    if fight.dispute:
        raise say.refusal("disputed")
    if not fight.draft and fight.undoable is None:
        raise say.refusal("nothing_to_dispute")
    own, earlier = fight.characters(user), fight.wait.disputes
    if any(earlier.count(name) >= _MOST_DISPUTES for name in own):
        raise say.refusal("disputes_spent")
    fight.wait, time = fight.wait.but(disputes=(*earlier, *own)), session.time
    fight.dispute = Dispute(
        id=fight.next_revision(), by=user, reason=reason, since=session.world.uptime
    )
    if draft := fight.draft:
        total = session.card(draft).assessment.total
        fight.dispute = fight.dispute.but(
            corrections=len(draft.corrections), answers=draft.answers, total=total
        )
    fight.set_time(time, session.world.uptime)
    note = say.note("dispute_opened", by=user.name, reason=f": {reason}" if reason else "")
    session.append(Entry(kind="ruling", by=user.name, notes=(note,)), session.board)
    judge = say("dispute_referee" if fight.referee else "dispute_admin")
    session.events.append(DisputeChanged(fight.dispute, f"{note.text} {judge}", open=True))


def open_dispute(session: Session, number: int) -> Dispute:
    if not session.fight.dispute or session.fight.dispute.id != number:
        raise say.refusal("dispute_gone")
    return session.fight.dispute


def uphold(session: Session, user: User, number: int) -> None:
    """The turn stands: by a ruling, or because whoever disputed it thinks again."""
    if open_dispute(session, number).by.id == user.id:
        return drafts.settle_dispute(session, user, "dispute_withdrawn")
    if session.fight.characters(user) and silence.dispute_is_overdue(session):
        return drafts.settle_dispute(session, user, "dispute_lapsed")
    require(session.fight, user, Right.RULE)
    drafts.settle_dispute(session, user, "dispute_upheld")


def own_move(session: Session, user: User, move: Move) -> Move:
    """Moves with one label share a button, and each player's press makes their own."""
    moves, own = session.book.moves(session.board), session.fight.characters(user)
    alike = [m for m in moves if m.label == move.label and m.who in own]
    return alike[0] if alike and move not in alike else move


def make_move(session: Session, user: User, move: Move) -> None:
    move = own_move(session, user, move)
    if move not in session.book.moves(session.board):
        raise say.refusal("move_gone")
    require(session.fight, user, Right.SPEAK_FOR if move.who else Right.PROPOSE, move.who)
    step = flow.advanced(session, session.board, Cause(kind="move", who=move.who, key=move.key))
    undoable = step.skip or flow.changes_course(session.board, step.board)
    flow.write(session, Entry(kind="move", actor=move.who, by=user.name), step, undoable=undoable)
