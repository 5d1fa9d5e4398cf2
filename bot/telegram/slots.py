"""Which slots a command's events fill.

A turn is two new messages, the card and the call to the next player, and two edits: the card into
its result, and the status.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.storage import fights, outbox
from bot.storage.database import Place, Statement
from bot.storage.outbox import SlotContent
from bot.views import results
from bot.views.card import draft_card
from bot.views.dice import roll_message
from bot.views.layout import Row, compose
from bot.views.status import lobby_message, status_message
from rules.engine.events import (
    Announced,
    DisputeChanged,
    DraftDropped,
    Event,
    PostHeld,
    ProposalChanged,
    Recorded,
    Rolled,
)
from rules.engine.session import Session


def card_slot(fight: int, draft: int) -> str:
    return f"draft:{fight}:{draft}"


def status_content(session: Session, *, anew: bool = False) -> SlotContent:
    number = session.fight.id
    if session.board.phase == "lobby":
        return SlotContent(
            f"lobby:{number}", lobby_message(session), background=not anew, anew=anew
        )
    return SlotContent(f"status:{number}", status_message(session), background=not anew, anew=anew)


@dataclass(frozen=True)
class Before:
    """A fight as an update found it."""

    fight: int = 0
    state: str = ""
    in_lobby: bool = True
    turn: tuple[object, ...] = ()
    card: tuple[object, ...] = ()
    locked: bool = False

    @classmethod
    def of(cls, session: Session | None) -> "Before":
        if not session:
            return cls()
        fight, board = session.fight, session.board
        return cls(
            fight=fight.id,
            state=fight.model_dump_json(),
            in_lobby=board.phase == "lobby",
            turn=(board.phase, board.serial, bool(fight.pause)),
            card=(fight.draft and fight.draft.revision, fight.frozen, bool(fight.referee)),
            locked=bool(fight.draft and fight.draft.locked),
        )


def fight_changes(
    place: Place,
    session: Session,
    before: Before,
    key: str,
    reply_to: int | None = None,
    user: int = 0,
) -> Iterator[Statement]:
    """Store and show whatever has happened to a fight since `before`."""
    after = Before.of(session)
    if after != before:
        yield from fights.save(place, session)
    for show in _shows(session, before, after, key, reply_to, user):
        yield outbox.put(place, show, session.world.now)


def _shows(
    session: Session, before: Before, after: Before, key: str, reply_to: int | None, user: int
) -> Iterator[SlotContent]:
    number = session.fight.id
    for place, event in enumerate(session.events):
        yield from _own_message(session, event, f"event:{key}:{place}", reply_to)
    yield from _outcome(session, f"outcome:{key}", user, moved_on=before.turn != after.turn)
    if (draft := session.fight.draft) and before.card != after.card:
        message = draft_card(session, session.card(draft))
        yield SlotContent(card_slot(number, draft.id), message, revision=draft.revision)
        is_thrown = after.locked and not before.locked and session.book.ruleset.notify
        if is_thrown and (call := results.ready_message(session, draft.actor)):
            yield SlotContent(f"ready:{key}", call, last=True)
    if before.fight == number and before.in_lobby and not after.in_lobby:
        yield SlotContent(f"lobby:{number}", lobby_message(session), last=True, background=True)
    if before.fight == number and after.in_lobby and not before.in_lobby:
        yield SlotContent(f"status:{number}", compose(["Начало боя отменено."]), last=True)
    cancelled = not session.live and before.in_lobby and not session.board.serial
    if before.state != after.state and not cancelled:
        yield status_content(session, anew=before.fight != number)


def _own_message(
    session: Session, event: Event, slot: str, reply_to: int | None
) -> Iterator[SlotContent]:
    number = session.fight.id
    match event:
        case Announced(note):
            yield SlotContent(slot, compose([note], reply_to=reply_to), last=True)
        case Rolled(roll, remark):
            yield SlotContent(slot, roll_message(roll, remark).but(reply_to=reply_to), last=True)
        case PostHeld():
            yield SlotContent(
                slot, results.held_message(session, event).but(reply_to=reply_to), last=True
            )
        case DraftDropped(draft, why):
            yield SlotContent(card_slot(number, draft.id), compose([f"↩️ {why}"]), last=True)
        case ProposalChanged(proposal):
            message = results.proposal_message(session, event)
            yield SlotContent(f"proposal:{number}:{proposal.id}", message, last=not event.open)
        case DisputeChanged(dispute):
            message = results.dispute_message(session, event)
            yield SlotContent(f"dispute:{number}:{dispute.id}", message, last=not event.open)


def _outcome(session: Session, slot: str, user: int, *, moved_on: bool) -> Iterator[SlotContent]:
    """All that was recorded, in one message: the card itself, if a card was confirmed."""
    recorded = [event for event in session.events if isinstance(event, Recorded)]
    rows: list[Row] = [row for e in recorded for row in results.entry_rows(session, e.entry)]
    card = next((event.card for event in recorded if event.card), None)
    home = card_slot(session.fight.id, card) if card else slot
    if card and moved_on and _is_called(session, user):
        yield SlotContent(home, compose(rows), last=True)
        yield SlotContent(slot, results.outcome_message(session, [], moved_on=True), last=True)
    elif rows or (recorded and moved_on and session.board.phase != "lobby"):
        yield SlotContent(
            home, results.outcome_message(session, rows, moved_on=moved_on), last=True
        )


def _is_called(session: Session, user: int) -> bool:
    """Whoever has just pressed the button needs no call."""
    fight, turn = session.fight, session.board.turn
    is_away = bool(turn) and fight.seats[turn or ""].player.id != user
    return is_away and session.book.ruleset.notify and not fight.frozen and not fight.draft
