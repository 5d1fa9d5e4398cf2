"""What the chat is told once something is recorded."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from aiogram.utils.formatting import Bold, Code, Text

from bot.models.outgoing import Button, Outgoing
from bot.views.card import few, tally
from bot.views.layout import Row, button, compose, fitted
from bot.views.mentions import confirmers, mention, mentions, players_of
from bot.views.presses import CommandPress, FightPress
from bot.words import say
from models.flow import Move
from rules.engine import packs
from rules.engine.events import DisputeChanged, PostHeld, ProposalChanged
from rules.engine.journal import Entry, RecordedTurn
from rules.engine.session import Session
from rules.kit.phrases import listed, number

CONFIRMATIONS: dict[str, str] = say.tables["confirmations"]


def entry_rows(session: Session, entry: Entry) -> Iterator[Row]:
    if entry.turn:
        yield _turn_line(session, entry.actor, entry.turn)
    elif entry.kind == "begin" and session.board.phase == "combat":
        yield Bold(say("fight_begins"))
    yield from few(entry.notes, 12)


def _turn_line(session: Session, actor: str, turn: RecordedTurn) -> Text:
    sums = tally(turn.total, turn.budget, session.book.unit)
    what = {"post": sums, "pass": say("turn_passed"), "skip": say("turn_skipped")}[turn.kind]
    how = say("by_leave") if turn.allowed_by else CONFIRMATIONS.get(turn.confirmation, "")
    parts = filter(None, (say("turn_number", n=turn.number) if turn.number else "", what, how))
    return Text(
        "✓ ",
        Bold(actor if turn.kind == "skip" else packs.title(session.board, actor)),
        " · ",
        " · ".join(parts),
    )


def verdict(winners: Sequence[str]) -> str:
    if not winners:
        return say("no_winner")
    return say("won_by_one" if len(winners) == 1 else "won_by_several", names=listed(winners))


def what_next(session: Session) -> Iterator[Row]:
    board, fight = session.board, session.fight
    if not session.live and (board.serial or board.winners or fight.rolls):
        yield Bold(f"🏁 {verdict(board.winners)}")
        yield Text(say("dice_key"), Code(fight.seeds[-1]))
        if fight.rolls:
            count = say("rolls", n=fight.rolls)
            yield Text(say("rolls_signed", count=count), Code(fight.last_link))
    elif board.turn and not fight.frozen and (pack := packs.moving(board)):
        called = mention(fight.seats[board.turn].player)
        yield Text(say("next_pack", names=listed(pack)), called, ".")
    elif board.turn and not fight.frozen:
        budget, unit = session.book.standing(board, board.turn).budget, session.book.unit
        # Only an abbreviation follows any number without changing its form.
        points = f" ({number(budget)} {unit})" if unit.isupper() else ""
        held = say("has_held_post") if board.turn in fight.held else ""
        yield Text(say("next_turn"), players_of(session, [board.turn]), f"{points}.", held)
    elif board.phase == "intro" and (awaited := session.book.awaited(board)):
        yield Text(say("next_awaiting"), players_of(session, awaited), ".")


def move_mark(move: Move) -> int:
    return crc32(f"{move.key}:{move.who}".encode())


def move_button(session: Session, move: Move) -> Button:
    return button(move.label, FightPress(fight=session.fight.id, op="move", number=move_mark(move)))


def _held_button(session: Session, held: int) -> Button:
    return button(
        say("play_held_button"),
        FightPress(fight=session.fight.id, op="held", number=held),
        "primary",
    )


def next_buttons(session: Session) -> Iterator[Button]:
    held = session.fight.held.get(session.board.turn or "")
    if held and not session.fight.frozen:
        yield _held_button(session, held.id)
    urgent = {move.label: move for move in session.book.moves(session.board) if move.urgent}
    yield from (move_button(session, move) for move in urgent.values())
    if not session.live and session.board.serial:
        yield button(
            say("report_button"), CommandPress(name="log", arguments=f"#{session.fight.id}")
        )
        yield button(say("new_fight_button"), CommandPress(name="fight"))


def outcome_message(session: Session, rows: Sequence[Row], *, moved_on: bool) -> Outgoing:
    ahead = what_next(session) if moved_on else ()
    return compose([*rows, *ahead], fitted(next_buttons(session)))


def ready_message(session: Session, actor: str) -> Outgoing | None:
    called = confirmers(session, actor)
    return compose([Text(say("die_thrown"), called, ".")]) if called else None


def held_message(session: Session, event: PostHeld) -> Outgoing:
    return compose([event.why], [[_held_button(session, event.held.id)]])


def proposal_message(session: Session, event: ProposalChanged) -> Outgoing:
    fight, number = session.fight.id, event.proposal.id
    yes = say("take_over_button") if event.proposal.motion == "handover" else say("agree_button")
    buttons = [
        button(yes, FightPress(fight=fight, op="agree", number=number), "success"),
        button(say("decline_button"), FightPress(fight=fight, op="decline", number=number)),
    ]
    awaited = Text(say("consent_awaited"), mentions(event.awaited), ".") if event.awaited else ""
    return compose([event.text, awaited], [buttons] if event.open else [])


def dispute_message(session: Session, event: DisputeChanged) -> Outgoing:
    fight, number = session.fight.id, event.dispute.id
    buttons = [
        button(say("uphold_button"), FightPress(fight=fight, op="uphold", number=number)),
        button(say("overturn_button"), FightPress(fight=fight, op="overturn", number=number)),
    ]
    return compose([f"⚖️ {event.text}"], [buttons] if event.open else [])
