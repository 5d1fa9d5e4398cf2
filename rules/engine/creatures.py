"""A referee brings creatures into a fight."""

from collections.abc import Iterator, Sequence
from itertools import count, islice

from models.flow import Step
from rules.engine import flow, lobby
from rules.engine.journal import Entry
from rules.engine.roles import Right, require
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say
from rules.kit.names import look
from rules.kit.sheets import Sheet


def names_for(session: Session, kind: str, how_many: int) -> list[str]:
    """«Огр» by itself, else «Скелет 1», «Скелет 2» and on from the last that is there."""
    taken = set(map(look, session.fight.seats))
    if how_many == 1 and taken.isdisjoint((look(kind), look(f"{kind} 1"))):
        return [kind]
    numbered: Iterator[str] = (f"{kind} {n}" for n in count(1 + (look(kind) in taken)))
    return list(islice((name for name in numbered if look(name) not in taken), how_many))


def bring(session: Session, user: User, sheets: Sequence[Sheet]) -> None:
    if not session.fight.referee:
        raise say.refusal("creatures_need_referee")
    require(session.fight, user, Right.ORDER)
    is_first = not any(fighter.npc for fighter in session.board.fighters)
    for sheet in sheets:
        lobby.join(session, user, sheet.but(npc=True, side=sheet.side or say("creatures_side")))
    if is_first and session.board.phase == "lobby" and _is_raid(session):
        set_party(session, user, is_united=True)


def _require_master_in_lobby(session: Session, user: User) -> None:
    require(session.fight, user, Right.ORDER)
    if session.board.phase != "lobby":
        raise say.refusal("already_begun")


def take_out(session: Session, user: User, names: Sequence[str]) -> None:
    _require_master_in_lobby(session, user)
    if not names:
        raise say.refusal("move_gone")
    for name in names:
        lobby.withdraw(session, name)


def _is_raid(session: Session) -> bool:
    """No hero has named a side, and the creatures are not on any hero's."""
    heroes = [seat.sheet for seat in session.fight.seats.values() if not seat.sheet.npc]
    return not any(hero.side or len(session.board.friends(hero.name)) > 1 for hero in heroes)


def set_party(session: Session, user: User, is_united: bool) -> None:
    """Whether the heroes who name no side stand together, those who have yet to join too."""
    _require_master_in_lobby(session, user)
    fight, board = session.fight, session.board
    was, fight.party = fight.party, say("party_side") if is_united else ""
    for name, seat in fight.seats.items():
        if seat.sheet.side == was:
            fight.seats[name] = seat.but(sheet=seat.sheet.but(side=fight.party))
            board = board.with_fighter(name, side=fight.party or name)
    note = say.note("united" if is_united else "divided")
    flow.write(session, Entry(kind="ruling", by=user.name, notes=(note,)), Step(board))
