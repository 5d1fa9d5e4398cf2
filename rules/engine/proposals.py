"""Requests that a referee grants at once, and that otherwise need the players' agreement."""

from rules.engine import agreement, drafts, lobby, rulings, silence, undoing
from rules.engine.journal import Rewind
from rules.engine.roles import Denied, Right, Role, may, require, roles
from rules.engine.session import Session
from rules.engine.state import Proposal, User
from rules.engine.words import say

_NO_REWIND = Rewind()
_MATTER = {"motion", "who", "key", "value", "undoable"}  # what makes two proposals the same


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
    if in_lobby and (
        roles(session.fight, user) & (Role.OPENER | Role.REFEREE) or lobby.is_abandoned(session)
    ):
        return rulings.end(session, user.name)
    if not may(session.fight, user, Right.PROPOSE):
        require(session.fight, user, Right.CANCEL if in_lobby else Right.RULE)
        return rulings.end(session, user.name)
    _move(session, Proposal(motion="end", by=user))


def ask_adjust(session: Session, user: User, who: str, key: str, value: str, reason: str) -> None:
    fight = session.fight
    if not session.live:
        raise say.refusal("fight_over_undo")
    require(fight, user, Right.ORDER if fight.referee else Right.PROPOSE)
    _move(session, Proposal(motion="adjust", by=user, who=who, key=key, value=value, reason=reason))


def ask_seat(session: Session, user: User) -> None:
    fight = session.fight
    if fight.referee and fight.referee.id == user.id:
        raise say.refusal("already_referee")
    is_host = not fight.referee and lobby.is_hosted_by(session, user)
    if is_host or may(fight, user, Right.TAKE_SEAT):
        joined = {seat.player.id for seat in fight.seats.values()} - {user.id}
        if joined and is_host and not may(fight, user, Right.CONFIGURE):
            fight.unasked = tuple(sorted(joined))
        return rulings.seat_referee(session, user)
    if fight.referee:
        raise say.refusal("seat_taken", name=fight.referee.name)
    if not session.live:
        raise say.refusal("fight_over")
    _move(session, Proposal(motion="referee", by=user))


def ask_unseat(session: Session, user: User) -> None:
    """The players may agree to go on without a referee who has fallen silent."""
    fight = session.fight
    if not fight.referee:
        raise say.refusal("no_referee")
    if may(fight, user, Right.UNSEAT):
        return rulings.unseat_referee(session, user.name)
    if not (fight.characters(user) and silence.referee_is_overdue(session)):
        raise Denied(Right.UNSEAT)
    _move(session, Proposal(motion="unseat", by=user))


def ask_substitute(session: Session, user: User, who: str) -> None:
    """Its player or the referee offers a character to anyone; anyone else asks them for it."""
    if not session.live:
        raise say.refusal("fight_over")
    offering = may(session.fight, user, Right.SPEAK_FOR, who)
    proposal = Proposal(motion="handover" if offering else "substitute", by=user, who=who)
    agreement.table(session, _worded(session, proposal))


def _move(session: Session, proposal: Proposal, rewind: Rewind = _NO_REWIND) -> None:
    """Asking for what another has proposed is a vote for it."""
    user, tabled = proposal.by, session.fight.proposals.get(proposal.place)
    same = tabled and tabled.model_dump(include=_MATTER) == proposal.model_dump(include=_MATTER)
    if tabled and same and proposal.motion != "referee" and tabled.by.id != user.id:
        agree(session, user, tabled.id, rewind)
    elif agreement.granted(session, _worded(session, proposal)):
        _enact(session, proposal, user, rewind)


def _worded(session: Session, proposal: Proposal) -> Proposal:
    """A wrong value for a figure is refused here, before anyone is asked."""
    by, motion = proposal.by.name, proposal.motion
    if proposal.text and motion != "adjust":
        return proposal
    if motion == "undo" and proposal.value:
        return proposal.but(text=say("propose_undo_several", by=by, n=steps_of(proposal)))
    who = session.board.fighter(proposal.who) if proposal.who else ""
    change = rulings.adjustment(session, proposal)[1] if motion == "adjust" else ""
    return proposal.but(text=say(f"propose_{motion}", by=by, who=who, change=change))


def _is_overtaken(session: Session, proposal: Proposal) -> bool:
    fight = session.fight
    if proposal.motion == "undo":
        return proposal.undoable != fight.undoable
    if proposal.motion == "referee":
        return fight.referee is not None
    if not session.live or (proposal.who and proposal.who not in fight.seats):
        return True
    match proposal.motion:
        case "redo":
            return (proposal.undoable,) != fight.redoable[-1:]
        case "unseat":
            return not silence.referee_is_overdue(session)
        case "switch":
            return session.board.phase != "lobby"
        case "return" | "revise":
            return bool(fight.dispute) or not fight.draft or fight.draft.id != proposal.draft
        case "handover":
            return not may(fight, proposal.by, Right.SPEAK_FOR, proposal.who)
    return False


def _tabled(session: Session, number: int) -> Proposal:
    for proposal in session.fight.proposals.values():
        if proposal.id == number and not _is_overtaken(session, proposal):
            return proposal
    raise say.refusal("proposal_gone")


def _require_voice(session: Session, user: User, proposal: Proposal) -> None:
    deciders = agreement.deciders(session, proposal)
    if all(each.id != user.id for each in deciders) and not may(session.fight, user, Right.ORDER):
        raise say.refusal("no_voice", names=", ".join(each.name for each in deciders))


def _require_fit(session: Session, user: User, who: str) -> None:
    """Whoever took an enemy's character could surrender it."""
    fight, side = session.fight, session.board.fighter(who).side
    own = fight.characters(user)
    if who in own:
        raise say.refusal("already_playing")
    is_enemy = any(session.board.fighter(name).side != side for name in own)
    if is_enemy and not may(fight, user, Right.ORDER):
        raise say.refusal("enemy_takes_over", name=who)


def agree(session: Session, user: User, number: int, rewind: Rewind) -> None:
    proposal = _tabled(session, number)
    if proposal.motion == "handover":
        _require_fit(session, user, proposal.who)
        proposal = proposal.but(by=user)
    else:
        _require_voice(session, user, proposal)
        proposal = agreement.with_vote(session, proposal, user)
        if not agreement.is_carried(session, proposal, user):
            return agreement.put(session, _worded(session, proposal))
    agreement.close(session, proposal, say("proposal_carried"))
    _enact(session, proposal, user, rewind)


def decline(session: Session, user: User, number: int) -> None:
    proposal = _tabled(session, number)
    if proposal.by.id != user.id:
        _require_voice(session, user, proposal)
    agreement.close(session, proposal, say("proposal_declined", by=user.name))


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
        case "unseat":
            rulings.unseat_referee(session, by)
        case "substitute" | "handover":
            rulings.substitute(session, proposal.by, proposal.who)
        case _:
            _enact_deferred(session, proposal, by)


def _enact_deferred(session: Session, proposal: Proposal, by: str) -> None:
    """What an ordinary command or button would have done, had it needed nobody's consent."""
    draft = session.fight.draft
    match proposal.motion:
        case "join" if proposal.sheet:
            lobby.admit(session, proposal.by, proposal.sheet)
        case "switch":
            lobby.switch_over(session, proposal)
        case "return" if draft:
            drafts.hand_back(session, by, draft, anew=True)
        case "revise" if draft:
            drafts.revise(session, draft, proposal.corrections, proposal.answers)
