"""Which slots a command's events fill.

A turn is two new messages, the card and the call to the next player, and two edits: the card into
its result, and the status.
"""

from collections.abc import Iterator
from dataclasses import replace

from bot.storage import fights, outbox
from bot.storage.database import Place, Statement
from bot.storage.outbox import SlotContent
from bot.views import results
from bot.views.calls import call_message
from bot.views.card import draft_card
from bot.views.dice import roll_message
from bot.views.layout import Row, compose
from bot.views.status import lobby_message, status_message
from bot.words import say
from rules.engine.events import (
    Announced,
    Called,
    DisputeChanged,
    DraftDropped,
    DraftShown,
    Event,
    MovedOn,
    Opened,
    PauseChanged,
    PostHeld,
    ProposalChanged,
    Recorded,
    RefereeChanged,
    Rolled,
)
from rules.engine.session import Session

_SHOWN_ON_THE_CARD = (DraftShown, PauseChanged, DisputeChanged, RefereeChanged)


def card_slot(fight: int, draft: int) -> str:
    return f"draft:{fight}:{draft}"


def status_content(session: Session, *, anew: bool = False) -> SlotContent:
    number = session.fight.id
    if session.board.phase == "lobby":
        return SlotContent(
            f"lobby:{number}", lobby_message(session), background=not anew, anew=anew
        )
    return SlotContent(f"status:{number}", status_message(session), background=not anew, anew=anew)


def fight_changes(
    place: Place, session: Session, key: str, reply_to: int | None = None, user: int = 0
) -> Iterator[Statement]:
    """Store a fight, and show its events."""
    yield from fights.save(place, session)
    urgent = is_urgent(session)
    for content in _contents(session, key, reply_to, user):
        yield outbox.put(place, replace(content, urgent=urgent), session.world.now)


def is_urgent(session: Session) -> bool:
    """Anybody can ask for remarks and rolls without end, so those wait."""
    return any(not isinstance(event, Announced | Rolled) for event in session.events)


def _contents(session: Session, key: str, reply_to: int | None, user: int) -> Iterator[SlotContent]:
    for place, event in enumerate(session.events):
        yield from _own_message(session, event, f"event:{key}:{place}", reply_to)
    moved_on = _happened(session, MovedOn, PauseChanged)
    yield from _outcome(session, f"outcome:{key}", user, moved_on=moved_on)
    yield from _open_card(session, key)
    for place, call in enumerate(each for each in session.events if isinstance(each, Called)):
        yield SlotContent(f"call:{key}:{place}", call_message(session, call), last=True)
    yield from _lobby_and_status(session)


def _happened(session: Session, *kinds: type[Event]) -> bool:
    return any(isinstance(event, kinds) for event in session.events)


def _is_changed(session: Session) -> bool:
    """A remark alone changes nothing."""
    return any(not isinstance(event, Announced) for event in session.events)


def _open_card(session: Session, key: str) -> Iterator[SlotContent]:
    draft = session.fight.draft
    if not draft or not _happened(session, *_SHOWN_ON_THE_CARD):
        return
    message = draft_card(session, session.card(draft))
    yield SlotContent(card_slot(session.fight.id, draft.id), message, revision=draft.revision)
    is_thrown = DraftShown(newly_locked=True) in session.events and session.book.ruleset.notify
    if is_thrown and (call := results.ready_message(session, draft.actor)):
        yield SlotContent(f"ready:{key}", call, last=True)


def _lobby_and_status(session: Session) -> Iterator[SlotContent]:
    number, phase = session.fight.id, session.board.phase
    was = next((e.from_phase for e in session.events if isinstance(e, MovedOn)), phase)
    left_lobby = was == "lobby" and phase != "lobby"
    if left_lobby:
        yield SlotContent(f"lobby:{number}", lobby_message(session), last=True, background=True)
    if phase == "lobby" and was != "lobby":
        yield SlotContent(f"status:{number}", compose([say("start_undone")]), last=True)
    cancelled = left_lobby and not session.live and not session.board.serial
    if _is_changed(session) and not cancelled:
        yield status_content(session, anew=_happened(session, Opened))


def _own_message(
    session: Session, event: Event, slot: str, reply_to: int | None
) -> Iterator[SlotContent]:
    number = session.fight.id
    match event:
        case Announced(note):
            yield SlotContent(slot, compose([note], reply_to=reply_to), last=True)
        case Rolled(rolls, remark):
            yield SlotContent(slot, roll_message(rolls, remark).but(reply_to=reply_to), last=True)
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
