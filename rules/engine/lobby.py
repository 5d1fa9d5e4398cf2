"""Opening a fight, joining it and starting it."""

from contextlib import suppress
from typing import Any

from models.board import AnyBoard, Fighter
from models.flow import Cause, Step
from models.note import Refusal
from rules import library
from rules.dice import draw_lot
from rules.engine import flow
from rules.engine.events import Opened, SettingsChanged
from rules.engine.journal import Entry
from rules.engine.roles import Right, require
from rules.engine.session import Session, World
from rules.engine.state import Fight, Seat, User
from rules.engine.words import say
from rules.kit.names import look
from rules.kit.phrases import fold
from rules.kit.rulebook import AnyRulebook
from rules.kit.ruleset import Switch
from rules.kit.sheets import Sheet

MAX_FIGHTERS = 12  # a status card must fit one message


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
        lot=lot,
        own=book.admit(sheet.fields),
    )
    fighters = {**{f.name: f for f in board.fighters}, sheet.name: fighter}
    return book.board_type(**{**dict(board), "fighters": [dict(f) for f in fighters.values()]})


def entering(session: Session, board: AnyBoard, sheet: Sheet) -> Step[Any]:
    lot = draw_lot(session.fight.seeds[0], sheet.name)
    board = seated(session.book, board, sheet, lot)
    if board.phase == "lobby":
        return Step(board)
    return flow.advanced(session, board, Cause(kind="joined", who=sheet.name))


def reseated(session: Session, board: AnyBoard, sheet: Sheet) -> AnyBoard:
    """The lobby with this fighter's sheet read anew, and the rulings on them kept."""
    board = entering(session, board, sheet).board
    for key, value in session.fight.seats[sheet.name].rulings:
        with suppress(Refusal):  # such as the clip of a gun that is gone
            board = session.book.adjust(board, sheet.name, key, value)
    return board


def join(session: Session, user: User, sheet: Sheet) -> str:
    """Returns the name. In the lobby, joining again replaces the sheet and keeps any ruling."""
    fight = session.fight
    require(fight, user, Right.JOIN)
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
    sheet = sheet.but(name=namesake or sheet.name)
    ruled = fight.seats[namesake].rulings if namesake else ()
    if namesake:
        step = Step(reseated(session, session.board, sheet))
    else:
        step = entering(session, session.board, sheet)
    fight.seats[sheet.name] = Seat(player=user, sheet=sheet, rulings=ruled)
    flow.write(session, Entry(kind="join", actor=sheet.name, by=user.name), step)
    return sheet.name


def withdraw(session: Session, name: str) -> None:
    """Take a character out of the lobby."""
    board, who = session.board, session.board.fighter(name)
    del session.fight.seats[name]
    session.fight.held.pop(name, None)
    board = board.but(fighters=tuple(f for f in board.fighters if f.name != name))
    flow.write(session, Entry(kind="ruling", notes=(say.note("withdrew", who=who),)), Step(board))


def require_two_sides(session: Session) -> None:
    if len({fighter.side for fighter in session.board.fighters}) < 2:
        raise say.refusal("one_side" if len(session.board.fighters) > 1 else "too_few")


def begin(session: Session, user: User) -> None:
    require(session.fight, user, Right.BEGIN)
    start(session, user)


def start(session: Session, user: User) -> None:
    _require_lobby(session)
    require_two_sides(session)
    step = flow.advanced(session, session.board, Cause(kind="begin"))
    flow.write(session, Entry(kind="begin", by=user.name), step)


def _require_lobby(session: Session) -> None:
    if session.board.phase != "lobby":
        raise say.refusal("already_begun" if session.live else "fight_over")


def flip(session: Session, user: User, switch: Switch) -> None:
    """Step a setting on, for this fight alone."""
    fight = session.fight
    require(fight, user, Right.SWITCH)
    _require_lobby(session)
    settings = library.merged(fight.settings, switch.stepped(fight.settings))
    try:
        session.book = library.open_rulebook(fight.rulebook, settings)
    except ValueError as error:
        raise Refusal(say("switch_unfit", label=switch.label)) from error
    fight.settings = settings
    session.events.append(SettingsChanged())
    if fight.draft:
        session.show(fight.draft)
