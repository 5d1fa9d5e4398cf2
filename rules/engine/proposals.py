"""Requests that a referee grants at once, and that otherwise need every side's agreement."""

from rules.engine import rulings, undoing
from rules.engine.events import ProposalChanged
from rules.engine.journal import Rewind
from rules.engine.roles import Right, Role, is_admin, may, require, roles
from rules.engine.session import Session
from rules.engine.state import Proposal, User
from rules.engine.words import say
from rules.kit.phrases import listed

_NO_REWIND = Rewind()


def ask_undo(session: Session, user: User, steps: int, rewind: Rewind) -> None:
    fight = session.fight
    require(fight, user, Right.ORDER if fight.referee else Right.PROPOSE)
    if not rewind.checkpoints:
        raise say.refusal("nothing_to_undo")
    if steps > len(rewind.checkpoints):
        raise say.refusal("undo_too_many", n=len(rewind.checkpoints))
    value = str(steps) if steps > 1 else ""
    _move(session, Proposal(motion="undo", by=user, value=value, undoable=fight.undoable), rewind)


def ask_redo(session: Session, user: User, rewind: Rewind) -> None:
    fight = session.fight
    require(fight, user, Right.ORDER if fight.referee else Right.PROPOSE)
    if not fight.redoable:
        raise say.refusal("nothing_to_redo")
    _move(session, Proposal(motion="redo", by=user, undoable=fight.redoable[-1]), rewind)


def steps_of(undo: Proposal) -> int:
    return int(undo.value or 1)


def ask_end(session: Session, user: User) -> None:
    """An agreed ending is open to the fighters even when there is a referee."""
    if not session.live:
        raise say.refusal("fight_over")
    in_lobby = session.board.phase == "lobby"
    if in_lobby and roles(session.fight, user) & (Role.OPENER | Role.REFEREE):
        return rulings.end(session, user.name)
    if not may(session.fight, user, Right.PROPOSE):
        require(session.fight, user, Right.CANCEL if in_lobby else Right.RULE)
        return rulings.end(session, user.name)
    _move(session, Proposal(motion="end", by=user))


def ask_adjust(session: Session, user: User, who: str, key: str, value: str, reason: str) -> None:
    fight = session.fight
    if not session.live:
        raise say.refusal("fight_over_undo")
    proposal = Proposal(motion="adjust", by=user, who=who, key=key, value=value, reason=reason)
    require(fight, user, Right.ORDER if fight.referee else Right.PROPOSE)
    rulings.adjustment(session, proposal)  # a wrong value is refused before anyone is asked
    _move(session, proposal)


def ask_seat(session: Session, user: User) -> None:
    fight = session.fight
    if fight.referee and fight.referee.id == user.id:
        raise say.refusal("already_referee")
    # Once blows are exchanged, an opener who fights could otherwise judge their own posts.
    partial = bool(fight.characters(user)) and session.board.phase != "lobby"
    free = not fight.referee and not partial
    if (free and may(fight, user, Right.TAKE_SEAT)) or is_admin(user):
        return rulings.seat_referee(session, user)
    if fight.referee:
        raise say.refusal("seat_taken", name=fight.referee.name)
    _move(session, Proposal(motion="referee", by=user))


def ask_substitute(session: Session, user: User, who: str) -> None:
    """Its player or the referee offers a character to anyone; anyone else asks them for it."""
    if not session.live:
        raise say.refusal("fight_over")
    offering = may(session.fight, user, Right.SPEAK_FOR, who)
    _table(session, Proposal(motion="handover" if offering else "substitute", by=user, who=who))


def _sides_of(session: Session, user: User) -> tuple[str, ...]:
    return tuple(session.board.fighter(name).side for name in session.fight.characters(user))


def _undecided(session: Session, proposal: Proposal) -> list[str]:
    """The sides still to be heard. One whose players have all left the chat has no say."""
    seats = session.fight.seats
    present = (f.side for f in session.board.fighters if f.name in seats and not seats[f.name].gone)
    return [side for side in dict.fromkeys(present) if side not in proposal.agreed]


def _move(session: Session, proposal: Proposal, rewind: Rewind = _NO_REWIND) -> None:
    user, tabled = proposal.by, session.fight.proposals.get(proposal.motion)
    blank = {"id": 0, "agreed": (), "by": user, "reason": ""}
    same = tabled and tabled.but(**blank) == proposal.but(**blank)
    if tabled and same and proposal.motion != "referee" and tabled.by.id != user.id:
        return agree(session, user, tabled.id, rewind)
    proposal = proposal.but(agreed=_sides_of(session, user))
    unopposed = bool(proposal.agreed) and not _undecided(session, proposal)
    if may(session.fight, user, Right.ORDER) or unopposed:
        _enact(session, proposal, user, rewind)
    else:
        _table(session, proposal)


def _table(session: Session, proposal: Proposal) -> None:
    fight = session.fight
    if earlier := fight.proposals.get(proposal.motion):
        _close(session, earlier, say("proposal_replaced"))
    _put(session, proposal.but(id=fight.next_revision()))


def _put(session: Session, proposal: Proposal) -> None:
    session.fight.proposals[proposal.motion] = proposal
    text = _wording(session, proposal)
    if proposal.motion not in ("substitute", "handover"):
        sides = _undecided(session, proposal) or [session.fight.opener.name]
        text += " " + say("awaiting", sides=listed(sides))
    session.events.append(ProposalChanged(proposal, text, open=True))


def _wording(session: Session, proposal: Proposal) -> str:
    if proposal.motion == "undo" and proposal.value:
        return say("propose_undo_several", by=proposal.by.name, n=int(proposal.value))
    who = session.board.fighter(proposal.who) if proposal.who else ""
    change = rulings.adjustment(session, proposal)[1] if proposal.motion == "adjust" else ""
    return say(f"propose_{proposal.motion}", by=proposal.by.name, who=who, change=change)


def _close(session: Session, proposal: Proposal, text: str) -> None:
    del session.fight.proposals[proposal.motion]
    session.events.append(ProposalChanged(proposal, text, open=False))


def _tabled(session: Session, number: int) -> Proposal:
    fight = session.fight
    for proposal in fight.proposals.values():
        overtaken = proposal.motion == "undo" and proposal.undoable != fight.undoable
        overtaken |= proposal.motion == "redo" and (proposal.undoable,) != fight.redoable[-1:]
        overtaken |= proposal.motion == "referee" and fight.referee is not None
        overtaken |= proposal.motion not in ("undo", "referee") and not session.live
        overtaken |= bool(proposal.who) and proposal.who not in fight.seats
        if proposal.id == number and not overtaken:
            return proposal
    raise say.refusal("proposal_gone")


def _require_voice(session: Session, user: User, proposal: Proposal) -> None:
    fight = session.fight
    if proposal.motion in ("substitute", "handover") and not fight.seats[proposal.who].gone:
        require(fight, user, Right.SPEAK_FOR, proposal.who)
    elif proposal.motion == "referee" and not fight.seats:
        require(fight, user, Right.TAKE_SEAT)
    else:
        require(fight, user, Right.PROPOSE)


def agree(session: Session, user: User, number: int, rewind: Rewind) -> None:
    proposal = _tabled(session, number)
    if proposal.motion == "handover":
        if proposal.who in session.fight.characters(user):
            raise say.refusal("already_playing")
        proposal = proposal.but(by=user)
    else:
        _require_voice(session, user, proposal)
    proposal = proposal.but(agreed=(*proposal.agreed, *_sides_of(session, user)))
    by_sides = proposal.motion not in ("substitute", "handover")
    if by_sides and _undecided(session, proposal) and not may(session.fight, user, Right.ORDER):
        return _put(session, proposal)
    _close(session, proposal, say("proposal_carried"))
    _enact(session, proposal, user, rewind)


def decline(session: Session, user: User, number: int) -> None:
    proposal = _tabled(session, number)
    if proposal.by.id != user.id:
        _require_voice(session, user, proposal)
    _close(session, proposal, say("proposal_declined", by=user.name))


def _enact(session: Session, proposal: Proposal, user: User, rewind: Rewind) -> None:
    ordered = may(session.fight, user, Right.ORDER)
    by = user.name if ordered else say("the_sides")
    match proposal.motion:
        case "undo":
            undoing.undo(session, by, rewind.checkpoints[: steps_of(proposal)])
        case "redo":
            undoing.redo(session, by, rewind.voided)
        case "end":
            rulings.end(session, by, agreed=not ordered)
        case "adjust":
            rulings.adjust(session, proposal, by)
        case "referee":
            rulings.seat_referee(session, proposal.by)
        case "substitute" | "handover":
            rulings.substitute(session, proposal.by, proposal.who)
