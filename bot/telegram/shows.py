"""Which slots a command's events fill. A turn costs three messages: card, result, status."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.storage import fights, outbox
from bot.storage.database import Place, Statement
from bot.storage.outbox import Show
from bot.views import results
from bot.views.card import draft_card
from bot.views.dice import roll_message
from bot.views.outgoing import Row, compose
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


def status_show(session: Session, *, anew: bool = False) -> Show:
    number = session.fight.id
    if session.board.phase == "lobby":
        return Show(f"lobby:{number}", lobby_message(session), background=not anew, anew=anew)
    return Show(f"status:{number}", status_message(session), background=not anew, anew=anew)


@dataclass(frozen=True)
class Before:
    """A fight as an update found it."""

    fight: int = 0
    state: str = ""
    in_lobby: bool = True
    turn: tuple[object, ...] = ()
    card: tuple[object, ...] = ()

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
        )


def fight_changes(
    place: Place, session: Session, before: Before, key: str, reply_to: int | None = None
) -> Iterator[Statement]:
    """Store and show whatever has happened to a fight since `before`."""
    after = Before.of(session)
    if after != before:
        yield from fights.save(place, session)
    for show in _shows(session, before, after, key, reply_to):
        yield outbox.put(place, show, session.world.now)


def _shows(
    session: Session, before: Before, after: Before, key: str, reply_to: int | None
) -> Iterator[Show]:
    number = session.fight.id
    for place, event in enumerate(session.events):
        yield from _own_message(session, event, f"event:{key}:{place}", reply_to)
    yield from _outcome(session, f"outcome:{key}", moved_on=before.turn != after.turn)
    if (draft := session.fight.draft) and before.card != after.card:
        message = draft_card(session, session.card(draft))
        yield Show(card_slot(number, draft.id), message, revision=draft.revision)
    if before.fight == number and before.in_lobby and not after.in_lobby:
        yield Show(f"lobby:{number}", lobby_message(session), last=True, background=True)
    if before.fight == number and after.in_lobby and not before.in_lobby:
        yield Show(f"status:{number}", compose(["Начало боя отменено."]), last=True)
    cancelled = not session.live and before.in_lobby and not session.board.serial
    if before.state != after.state and not cancelled:
        yield status_show(session, anew=before.fight != number)


def _own_message(session: Session, event: Event, slot: str, reply_to: int | None) -> Iterator[Show]:
    number = session.fight.id
    match event:
        case Announced(note):
            yield Show(slot, compose([note], reply_to=reply_to), last=True)
        case Rolled(roll, remark):
            yield Show(slot, roll_message(roll, remark).but(reply_to=reply_to), last=True)
        case PostHeld():
            yield Show(slot, results.held_message(session, event).but(reply_to=reply_to), last=True)
        case DraftDropped(draft, why):
            yield Show(card_slot(number, draft.id), compose([f"↩️ {why}"]), last=True)
        case ProposalChanged(proposal):
            message = results.proposal_message(session, event)
            yield Show(f"proposal:{number}:{proposal.id}", message, last=not event.open)
        case DisputeChanged(dispute):
            message = results.dispute_message(session, event)
            yield Show(f"dispute:{number}:{dispute.id}", message, last=not event.open)


def _outcome(session: Session, slot: str, *, moved_on: bool) -> Iterator[Show]:
    """All that was recorded, in one message: the card itself, if a card was confirmed."""
    recorded = [event for event in session.events if isinstance(event, Recorded)]
    rows: list[Row] = [row for e in recorded for row in results.entry_rows(session, e.entry)]
    if card := next((event.card for event in recorded if event.card), None):
        slot = card_slot(session.fight.id, card)
    if rows or (recorded and moved_on and session.board.phase != "lobby"):
        yield Show(slot, results.outcome_message(session, rows, moved_on=moved_on), last=True)
