"""Moving the board on: recording turns, causes and deadlines."""

from typing import Any

from models.board import AnyBoard
from models.flow import Cause, Deadline, Step
from rules.engine import silence
from rules.engine.card import Card
from rules.engine.events import Called, DisputeChanged, DraftDropped, Recorded
from rules.engine.journal import Confirmation, Entry, RecordedTurn
from rules.engine.packs import pack_of
from rules.engine.recall import remembering
from rules.engine.session import Session
from rules.engine.state import Draft, TurnKind
from rules.engine.words import say

_MOST_SKIPS = 50  # in a row


def changes_course(before: AnyBoard, after: AnyBoard) -> bool:
    def course(board: AnyBoard) -> tuple[object, ...]:
        return board.phase, board.serial, [fighter.status for fighter in board.fighters]

    return course(before) != course(after)


def advanced(session: Session, board: AnyBoard, cause: Cause) -> Step[Any]:
    return session.book.advance(session.stamped(board), cause)


def write(
    session: Session,
    entry: Entry,
    step: Step[Any],
    *,
    undoable: bool = False,
    card: int | None = None,
) -> None:
    """Journal a step, then play out what it sets off."""
    was_live = session.live
    _append(session, entry, step, undoable, card)
    if not step.skip or not _skip(session):
        _review_draft(session)
    if was_live and not session.live:
        close(session)


def _append(
    session: Session, entry: Entry, step: Step[Any], undoable: bool, card: int | None = None
) -> None:
    entry = entry.but(notes=(*entry.notes, *step.notes))
    session.events.append(Recorded(session.append(entry, step.board, undoable=undoable), card))
    if turn := session.board.turn:
        _hand_on_held_post(session, turn)


def _hand_on_held_post(session: Session, turn: str) -> None:
    """A pack's early post outlives the creature that it was kept for."""
    held = session.fight.held
    for mate in pack_of(session.board, turn):
        if mate in held:
            held[turn] = held.pop(mate)


def _skip(session: Session) -> bool:
    """Record skipped turns as consequences, for undo to take back with their cause.

    True if one of them is left open as a draft, because it has a question.
    """
    drop_draft(session, say("draft_stale"))
    for _ in range(_MOST_SKIPS):
        if not session.board.turn:
            break
        card = session.settled(empty_draft(session, session.board.turn, "skip"))
        if not card.ready:
            session.show(card.draft)
            return True
        entry, step = _played(session, card, "", "none", forfeit=False)
        _append(session, entry, step, undoable=False)
        if not step.skip:
            break
    return False


def _review_draft(session: Session) -> None:
    draft, board = session.fight.draft, session.board
    if not draft:
        return
    present = draft.actor in session.fight.seats and board.fighter(draft.actor).standing
    if not (present and session.live and draft.serial == board.serial):
        drop_draft(session, say("draft_stale"))
    elif session.card(draft).digest != draft.shown:
        session.show(draft)


def close(session: Session) -> None:
    fight = session.fight
    fight.held, fight.openings, fight.pause, fight.outages = {}, {}, None, ()
    end_dispute(session, say("dispute_moot"))


def end_dispute(session: Session, text: str) -> None:
    fight, time = session.fight, session.time
    if fight.dispute:
        session.events.append(DisputeChanged(fight.dispute, text, open=False))
    fight.dispute = None
    fight.set_time(time, session.world.uptime)


def drop_draft(session: Session, why: str) -> None:
    if session.fight.draft:
        session.events.append(DraftDropped(session.fight.draft, why))
        session.fight.draft = None


def empty_draft(session: Session, actor: str, kind: TurnKind = "post") -> Draft:
    number = session.fight.next_revision()
    return Draft(id=number, actor=actor, serial=session.board.serial, kind=kind, since=session.time)


def outcome(session: Session, card: Card, *, forfeit: bool = False) -> Step[Any]:
    """Where recording this card would leave the fight."""
    result = (card.assessment.forfeit if forfeit else None) or card.assessment
    after = _attended(remembering(result.after, card), card.draft)
    step = advanced(
        session, after, Cause(kind="turn", who=card.last or card.draft.actor, key=card.draft.kind)
    )
    return Step(step.board, (*result.outcomes, *step.notes), step.skip)


def _attended(board: AnyBoard, draft: Draft) -> AnyBoard:
    missed = board.fighter(draft.actor).missed + draft.missed if draft.kind == "skip" else 0
    return board.with_fighter(draft.actor, missed=missed)


def offer_claim(session: Session, name: str) -> None:
    who, most = session.board.fighter(name), session.book.ruleset.silence.skips
    if session.live and who.in_play and 0 < most <= who.missed:
        offer = (say("claim_button"), "claim", "")
        session.events.append(Called((), say("claim_offered", who=who, n=who.missed), (offer,)))


def _played(
    session: Session, card: Card, by: str, confirmation: Confirmation, forfeit: bool
) -> tuple[Entry, Step[Any]]:
    draft, assessment = card.draft, card.assessment
    turn = RecordedTurn(
        number=draft.serial,
        round=session.board.round,
        kind=draft.kind,
        reading=draft.reading,
        corrections=draft.corrections,
        answers=draft.answers,
        answered=card.answered(),
        lines=assessment.lines,
        total=assessment.total,
        budget=assessment.budget,
        warnings=assessment.warnings,
        confirmation=confirmation,
        allowed_by=draft.allowed_by,
        forfeited=forfeit,
    )
    player = session.fight.seats[draft.actor].player.id
    entry = Entry(kind="turn", actor=draft.actor, by=by, player=player, post=draft.post, turn=turn)
    return entry, outcome(session, card, forfeit=forfeit)


def record_turn(
    session: Session, card: Card, by: str, confirmation: Confirmation, *, forfeit: bool = False
) -> None:
    entry, step = _played(session, card, by, confirmation, forfeit)
    on_card = card.draft.id if card.draft.revision else None
    session.fight.draft = None
    write(session, entry, step, undoable=True, card=on_card)
    if card.draft.missed:
        offer_claim(session, card.draft.actor)


def _deadlines(session: Session) -> tuple[Deadline, ...]:
    return session.book.deadlines(session.board, session.fight.draft is not None)


def _mark(deadline: Deadline) -> tuple[str, float]:
    return f"{deadline.key}:{deadline.who}", deadline.at


def waiting_deadlines(session: Session) -> list[Deadline]:
    waiting = (d for d in _deadlines(session) if _mark(d) not in session.board.fired)
    return sorted(waiting, key=lambda deadline: deadline.at)


def next_alarm(session: Session) -> float | None:
    """The uptime at which this fight next needs attention."""
    fight = session.fight
    if fight.pause or fight.outages:
        return fight.pause.until if fight.pause else None
    deadlines = [] if fight.dispute else waiting_deadlines(session)
    alarms = (silence.next_call(session), *(fight.origin + each.at for each in deadlines))
    return min((alarm for alarm in alarms if alarm is not None), default=None)


def fire_deadline(session: Session) -> None:
    """Handle the earliest deadline, if it has come."""
    waiting = [] if session.fight.clock_stands else waiting_deadlines(session)
    if not waiting or session.fight.origin + waiting[0].at > session.world.uptime:
        return
    deadline, before = waiting[0], session.board
    possible = set(map(_mark, (*_deadlines(session), *session.book.deadlines(before, False))))
    fired = (*(mark for mark in before.fired if mark in possible), _mark(deadline))
    cause = Cause(kind="deadline", who=deadline.who, key=deadline.key)
    step = advanced(session, before.but(fired=fired), cause)
    undoable = step.skip or changes_course(before, step.board)
    write(session, Entry(kind="deadline", actor=deadline.who), step, undoable=undoable)
