"""Opening a fight, joining it and starting it."""

import json
from contextlib import suppress
from typing import Any

from models.board import AnyBoard, Fighter
from models.flow import Cause, Step
from models.note import Refusal
from rules import library
from rules.dice import Request, draw_lot
from rules.engine import agreement, flow
from rules.engine.events import Opened, SettingsChanged
from rules.engine.journal import Entry
from rules.engine.roles import Right, may, require
from rules.engine.session import Session, World
from rules.engine.state import Fight, Proposal, Rulings, Seat, User
from rules.engine.words import say
from rules.kit.baggage import Baggage
from rules.kit.carrying import carried_in
from rules.kit.clocks import HOUR
from rules.kit.names import look
from rules.kit.phrases import fold
from rules.kit.rulebook import AnyRulebook
from rules.kit.ruleset import Switch
from rules.kit.sheets import Sheet

MAX_FIGHTERS = 12  # a status card must fit one message
_LONGEST_SHEET = 600  # characters, in a request to join


def open_fight(
    world: World, number: int, rulebook: str, house: library.Settings, opener: User
) -> Session:
    require(None, opener, Right.OPEN)
    book = library.open_rulebook(rulebook, house)
    fight = Fight(
        id=number,
        rulebook=rulebook,
        settings=book.ruleset.model_dump(mode="json"),
        opener=opener,
        origin=world.uptime,
        seeds=[world.fresh_seed],
    )
    session = Session(world, fight, book.empty_board())
    session.append(Entry(kind="open", by=opener.name), session.board)
    session.events.append(Opened())
    return session


def seated(book: AnyRulebook, board: AnyBoard, sheet: Sheet, lot: int) -> AnyBoard:
    """The board with this fighter on it, in their old place if they had one."""
    allies = (fighter.side for fighter in board.fighters if fold(fighter.side) == sheet.team)
    fighter: Fighter[Any] = Fighter(
        name=sheet.name,
        gender=sheet.gender or "m",
        side=next(allies, sheet.side or sheet.name),
        cases=sheet.cases,
        nicknames=sheet.nicknames,
        npc=sheet.npc,
        lot=lot,
        damage=sheet.baggage.wear.damage if sheet.baggage else 0,
        own=carried_in(book, sheet),
    )
    fighters = {**{f.name: f for f in board.fighters}, sheet.name: fighter}
    return book.board_type(**{**dict(board), "fighters": [dict(f) for f in fighters.values()]})


def entering(session: Session, board: AnyBoard, sheet: Sheet) -> Step[Any]:
    lot = draw_lot(session.fight.seeds[0], sheet.name)
    board = seated(session.book, board, sheet, lot)
    if board.phase == "lobby":
        return Step(board)
    cause = Cause(kind="joined", who=sheet.name, dice=session.fight.entry_dice)
    return flow.advanced(session, board, cause)


def _throw_entry_dice(session: Session, board: AnyBoard, who: str) -> None:
    thrown = session.fight.entry_dice
    for throw in session.book.entry_throws(board, who):
        if throw.key not in thrown:
            thrown[throw.key] = session.roll(Request(throw.expression, throw.comment), who).total


def reseated(session: Session, board: AnyBoard, sheet: Sheet) -> AnyBoard:
    """The lobby with this fighter's sheet read anew, and the rulings on them kept."""
    board = entering(session, board, sheet).board
    for key, value in _rulings(session.fight, sheet.name):
        with suppress(Refusal):  # such as the clip of a gun that is gone
            board = session.book.adjust(board, sheet.name, key, value)
    return board


def _rulings(fight: Fight, name: str) -> Rulings:
    """Leaving the lobby and coming back wipes none."""
    seat = fight.seats.get(name)
    return seat.rulings if seat else fight.withdrawn.get(look(name), ())


def join(session: Session, user: User, sheet: Sheet) -> str | None:
    """Returns the name, or None while a latecomer waits to be admitted.

    In the lobby, joining again replaces the sheet and keeps any ruling.
    """
    fight = session.fight
    require(fight, user, Right.JOIN)
    sheet = named(session, user, sheet)
    is_welcome = session.book.admits_outsiders and not fight.characters(user)
    if session.board.phase == "lobby" or is_welcome:
        return admit(session, user, sheet)
    who = entering(session, session.board, sheet).board.fighter(sheet.name)
    side = say("on_side", side=who.side) if who.side != who.name else ""
    figures = session.book.describe(who.own)[:_LONGEST_SHEET]
    text = say("propose_join", by=user.name, who=who, side=side, sheet=figures)
    request = Proposal(motion="join", by=user, sheet=sheet, text=text)
    return admit(session, user, sheet) if agreement.granted(session, request) else None


def named(session: Session, user: User, sheet: Sheet) -> Sheet:
    """Under the name that it will go by, if there is a place for it."""
    fight = session.fight
    if not session.live:
        raise say.refusal("fight_over")
    sheet = sheet.with_value("name", sheet.name)  # a saved one may be invisible
    namesake = next((name for name in fight.seats if look(name) == look(sheet.name)), None)
    if namesake and fight.seats[namesake].player.id != user.id:
        raise say.refusal("name_taken", "sheet", name=namesake)
    if namesake and session.board.phase != "lobby":
        raise say.refusal("sheet_closed", "sheet", name=namesake)
    if not namesake and len(fight.seats) >= MAX_FIGHTERS:
        raise say.refusal("crowded", "limit", n=MAX_FIGHTERS)
    return sheet.but(name=namesake or sheet.name, side=sheet.side or fight.party)


def admit(session: Session, user: User, sheet: Sheet) -> str:
    fight, sheet = session.fight, named(session, user, sheet)
    if session.board.phase == "lobby":
        step = Step(reseated(session, session.board, sheet))
    else:
        _throw_entry_dice(session, entering(session, session.board, sheet).board, sheet.name)
        step = entering(session, session.board, sheet)
    fight.seat(sheet.name, Seat(player=user, sheet=sheet, rulings=_rulings(fight, sheet.name)))
    flow.write(session, Entry(kind="join", actor=sheet.name, by=user.name), step)
    if sheet.name in session.book.awaited(session.board):
        session.wait_anew()
    return sheet.name


def repack(session: Session, name: str, baggage: Baggage | None) -> None:
    """A master has changed what this hero brings, while they wait in the lobby."""
    fight, seat = session.fight, session.fight.seats[name]
    seat = fight.seats[name] = seat.but(sheet=seat.sheet.but(baggage=baggage))
    fight.redoable = ()  # those boards hold the old baggage
    flow.write(session, Entry(kind="ruling"), Step(reseated(session, session.board, seat.sheet)))


def withdraw(session: Session, name: str) -> None:
    """Take a character out of the lobby."""
    fight, board, who = session.fight, session.board, session.board.fighter(name)
    if rulings := fight.seats.pop(name).rulings:
        fight.withdrawn[look(name)] = rulings
    fight.held.pop(name, None)
    board = board.but(fighters=tuple(f for f in board.fighters if f.name != name))
    flow.write(session, Entry(kind="ruling", notes=(say.note("withdrew", who=who),)), Step(board))


def is_hosted_by(session: Session, user: User) -> bool:
    """The lobby is its opener's to arrange, unless they play against somebody in it."""
    fight = session.fight
    if session.board.phase != "lobby" or fight.opener.id != user.id:
        return False
    is_alone = all(seat.player.id == user.id for seat in fight.seats.values())
    return is_alone or not fight.has_played(user)


def is_abandoned(session: Session) -> bool:
    """Nothing has happened in the lobby for so long that anybody may close or start it."""
    limit = session.book.ruleset.silence.skip_hours * HOUR
    is_idle = 0 < limit <= session.time - (session.fight.wait.since or 0)
    return session.board.phase == "lobby" and is_idle


def require_two_sides(session: Session) -> None:
    if len({fighter.side for fighter in session.board.fighters}) < 2:
        raise say.refusal("one_side" if len(session.board.fighters) > 1 else "too_few")


def begin(session: Session, user: User) -> None:
    if not (is_abandoned(session) and session.fight.characters(user)):
        require(session.fight, user, Right.BEGIN)
    start(session, user)


def start(session: Session, user: User) -> None:
    _require_lobby(session)
    require_two_sides(session)
    for fighter in session.board.fighters:
        _throw_entry_dice(session, session.board, fighter.name)
    step = flow.advanced(session, session.board, Cause(kind="begin", dice=session.fight.entry_dice))
    flow.write(session, Entry(kind="begin", by=user.name), step)


def _require_lobby(session: Session) -> None:
    if session.board.phase != "lobby":
        raise say.refusal("already_begun" if session.live else "fight_over")


def flip(session: Session, user: User, switch: Switch) -> None:
    """Step a setting on, for this fight alone. A proposal to do so is stepped on in its turn."""
    fight = session.fight
    require(fight, user, Right.SWITCH)
    _require_lobby(session)
    is_free = is_hosted_by(session, user) or may(fight, user, Right.ORDER)
    tabled = None if is_free else fight.proposals.get("switch")
    change = switch.stepped(
        library.merged(fight.settings, json.loads(tabled.value) if tabled else {})
    )
    value = switch.value(change)
    names = dict(zip(switch.values, switch.names, strict=False))
    shown = names.get(value, say("on" if value else "off") if isinstance(value, bool) else value)
    text = say("propose_switch", by=user.name, label=switch.label, value=shown)
    proposal = Proposal(
        motion="switch", by=user, key=switch.label, value=json.dumps(change), text=text
    )
    if is_free or agreement.granted(session, proposal):
        switch_over(session, proposal)


def switch_over(session: Session, proposal: Proposal) -> None:
    fight = session.fight
    settings = library.merged(fight.settings, json.loads(proposal.value))
    try:
        session.book = library.open_rulebook(fight.rulebook, settings)
    except ValueError as error:
        raise Refusal(say("switch_unfit", label=proposal.key)) from error
    fight.settings = settings
    session.events.append(SettingsChanged())
    if fight.draft:
        session.show(fight.draft)
