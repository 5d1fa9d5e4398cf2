"""Whose consent a proposal needs, and the table on which it waits for it."""

from rules.engine.events import ProposalChanged
from rules.engine.roles import Right, may
from rules.engine.session import Session
from rules.engine.state import Proposal, User
from rules.engine.words import say

_OPEN_UNDER_A_REFEREE = ("end", "unseat")
_HANDOVERS = ("substitute", "handover")


def voters(session: Session) -> list[User]:
    """Every player who is still in the fight.

    Those who are out get their say back once it would be left to one side or one person.
    """
    fight = session.fight
    seated = ((f, fight.seats[f.name]) for f in session.board.fighters if f.name in fight.seats)
    present = [(fighter, seat.player) for fighter, seat in seated if not seat.gone]
    in_play = [(fighter, player) for fighter, player in present if fighter.in_play]
    sides, people = {f.side for f, _ in in_play}, {player.id for _, player in in_play}
    is_contested = session.live and len(sides) > 1 and len(people) > 1
    players = {player.id: player for _, player in (in_play if is_contested else present)}
    if session.board.phase == "lobby" and len(players) < 2 and fight.opener.id:
        players.setdefault(fight.opener.id, fight.opener)
    return list(players.values())


def deciders(session: Session, proposal: Proposal) -> list[User]:
    fight = session.fight
    if proposal.motion in _HANDOVERS and not fight.seats[proposal.who].gone:
        return [fight.seats[proposal.who].player]
    if not fight.referee:
        return [] if _mends_own_hero(session, proposal) else voters(session)
    if proposal.motion not in _OPEN_UNDER_A_REFEREE:
        return [fight.referee]
    players = voters(session)
    return [p for p in players if proposal.motion == "end" or p.id != fight.referee.id]


def _mends_own_hero(session: Session, proposal: Proposal) -> bool:
    """A campaign's figures outlast the fight, so their player's word alone is not enough."""
    seat = session.fight.seats.get(proposal.who)
    if proposal.motion != "adjust" or not seat or not seat.sheet.baggage:
        return False
    return [user.id for user in voters(session)] == [seat.player.id]


def undecided(session: Session, proposal: Proposal) -> list[User]:
    return [user for user in deciders(session, proposal) if user.id not in proposal.voted]


def is_carried(session: Session, proposal: Proposal, user: User) -> bool:
    """`user` has voted last."""
    if may(session.fight, user, Right.ORDER):
        return True
    return bool(deciders(session, proposal)) and not undecided(session, proposal)


def with_vote(session: Session, proposal: Proposal, user: User) -> Proposal:
    """Consent to an ending or to a figure holds for the turn on which it was given."""
    serial = session.board.serial
    lapsed = proposal.motion in ("end", "adjust") and proposal.serial not in (None, serial)
    earlier = () if lapsed else (*proposal.voted, *_voted_by_side(session, proposal))
    return proposal.but(voted=tuple(dict.fromkeys((*earlier, user.id))), agreed=(), serial=serial)


def _voted_by_side(session: Session, proposal: Proposal) -> list[int]:
    """Format 1 counts sides. One stands for its proposer, or else for its only player."""
    seats, known = session.fight.seats, [proposal.by.id] if proposal.agreed else []
    for side in proposal.agreed:
        players = {seats[f.name].player.id for f in session.board.fighters if f.side == side}
        known += players if len(players) == 1 else ()
    return known


def granted(session: Session, proposal: Proposal) -> bool:
    """True if nobody but its proposer has to agree. Otherwise it goes on the table."""
    proposal = with_vote(session, proposal, proposal.by)
    if is_carried(session, proposal, proposal.by):
        return True
    table(session, proposal)
    return False


def table(session: Session, proposal: Proposal) -> None:
    if earlier := session.fight.proposals.get(proposal.place):
        close(session, earlier, say("proposal_replaced"))
    put(session, proposal.but(id=session.fight.next_revision()))


def put(session: Session, proposal: Proposal) -> None:
    session.fight.proposals[proposal.place] = proposal
    awaited = () if proposal.motion == "handover" else tuple(undecided(session, proposal))
    session.events.append(ProposalChanged(proposal, proposal.text, open=True, awaited=awaited))


def close(session: Session, proposal: Proposal, text: str) -> None:
    del session.fight.proposals[proposal.place]
    session.events.append(ProposalChanged(proposal, text, open=False))
