"""The lobby and the pinned status card."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from aiogram.utils.formatting import Bold, Code, DateTime, ExpandableBlockQuote, Text

from bot.models.outgoing import Button, Outgoing
from bot.views.layout import MAX_TEXT, Row, button, clip, compose, fitted
from bot.views.presses import CommandPress, FightPress, SheetPress
from bot.views.results import next_buttons, verdict
from bot.views.rules import switch_label
from bot.words import say
from models.board import Fighter
from rules.dice import seal
from rules.engine import flow
from rules.engine.packs import moving
from rules.engine.session import Session
from rules.kit.phrases import capital, fill, listed
from rules.kit.rulebook import MOSCOW

_ROOM_FOR_FIGHTERS = MAX_TEXT - 1400


def command_button(session: Session, label: str, name: str, arguments: str = "") -> Button:
    return button(label, CommandPress(name=name, arguments=arguments, fight=session.fight.id))


def _name(fighter: Fighter[Any]) -> Text:
    status = fill(say.tables["statuses"][fighter.status], who=fighter)
    side = f" ({fighter.side})" if fighter.side != fighter.name else ""
    return Text(Bold(fighter.name), side, f" — {status}" if status else "")


def _referee(session: Session) -> str:
    referee = session.fight.referee
    return say("referee_named", name=referee.name) if referee else say("referee_absent")


def lobby_message(session: Session) -> Outgoing:
    board, book, fight = session.board, session.book, session.fight
    room = _ROOM_FOR_FIGHTERS // max(1, len(board.fighters))
    roster = [Text("• ", _name(f), ": ", clip(book.describe(f.own), room)) for f in board.fighters]
    rows: list[Row] = [Bold(f"⚔️ {book.ruleset.title}"), _referee(session)]
    if fight.amended:
        rows.append(say("amended_for_fight"))
    rows += ["", *roster, ""]
    # A folded quotation shows its first three lines.
    sealed = ExpandableBlockQuote(
        say("dice_checkable"),
        say("dice_seal", seal=seal(fight.seeds[0])),
    )
    if board.phase != "lobby":
        return compose([*rows, sealed])
    example = Text(say("how_to_join"), Code(f"/join {book.wording.sheet_example}"))
    switches = [
        [button(switch_label(s, fight.settings), FightPress(fight=fight.id, op="switch", number=n))]
        for n, s in enumerate(book.wording.switches)
        if s.lobby
    ]
    keyboard = [
        [
            button(say("join_button"), SheetPress(fight=fight.id, user=0, op="saved"), "primary"),
            button(say("new_hero_button"), SheetPress(fight=fight.id, user=0, op="new")),
        ],
        [
            command_button(session, say("referee_button"), "referee"),
            command_button(session, say("begin_button"), "begin"),
        ],
        *switches,
        [
            command_button(session, say("rules_button"), "rules"),
            command_button(session, say("menu_button"), "menu"),
        ],
    ]
    return compose([*rows, example, "", sealed], keyboard)


def status_message(session: Session) -> Outgoing:
    board, book = session.board, session.book
    stage = say("round", n=board.round) if board.phase != "intro" else ""
    rows: list[Row] = [Bold(f"{book.ruleset.title}{stage}"), *_situation(session)]
    rows += [f"{capital(f.label)}: {clip(f.value, 300)}" for f in book.overview(board)]
    room = _ROOM_FOR_FIGHTERS // max(1, len(board.fighters))
    for fighter in board.fighters:
        figures = (f"{capital(f.label)}: {f.value}" for f in book.figures(board, fighter.name))
        text = "\n".join(figures)
        rows += ["", _name(fighter), text if len(text) <= room else text[:room] + "…"]
    buttons = [*next_buttons(session), command_button(session, say("menu_button"), "menu")]
    return compose([*rows, "", _referee(session)], fitted(buttons), pin=session.live)


def _situation(session: Session) -> Iterator[Row]:
    fight, board = session.fight, session.board
    if not session.live:
        yield f"🏁 {verdict(board.winners)}"
    elif board.turn:
        yield say("status_pack" if moving(board) else "status_turn", name=board.turn)
    elif awaited := session.book.awaited(board):
        yield say("status_awaiting", names=listed(awaited))
    if fight.dispute:
        yield say("status_dispute")
    if fight.pause:
        until = fight.pause.until
        yield Text(
            say("status_paused"),
            *((say("status_pause_ends"), _moment(session, until)) if until else ()),
        )
    if fight.outages:
        yield say("status_outage")
    for deadline in [] if fight.clock_stands else flow.waiting_deadlines(session):
        if deadline.shown_as:
            when = _moment(session, fight.origin + deadline.at)
            yield Text(f"⏳ {capital(deadline.shown_as)}: ", when)


def _moment(session: Session, uptime: float) -> Text:
    """Clients count down to it themselves, so the card needs no ticking edits."""
    unix = round(session.world.now - session.world.uptime + uptime)
    offset = session.book.utc_offset
    zone = say("moscow_time") + (f"{offset - MOSCOW:+g}" if offset != MOSCOW else "")
    local = datetime.fromtimestamp(unix + offset * 3600, UTC)
    fallback = say("moment", day=f"{local:%d.%m}", time=f"{local:%H:%M}", zone=zone)
    return DateTime(fallback, unix_time=unix, date_time_format="r")
