"""One update or alarm, from the inbox to the single transaction that holds all its effects."""

import asyncio
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from aiogram.types import Update

from bot import metrics
from bot.storage import fights, inbox, outbox, participants
from bot.storage.database import Place, Statement
from bot.storage.inbox import Letter
from bot.telegram import incoming, salvage
from bot.telegram.routers import dispatcher, erase
from bot.telegram.routers.membership import forget_message_ids
from bot.telegram.shows import Before, fight_changes
from bot.telegram.visit import Services, Visit
from bot.views.outgoing import clip
from models.note import Refusal
from rules.engine import choices

_LONGEST_TOAST = 190


class Handled(NamedTuple):
    toast: str = ""  # for a press
    errands_in: Collection[int] = ()


def _source(update: Update) -> str:
    if update.callback_query:
        return f"press:{update.callback_query.id}"
    message = update.message or update.edited_message
    return f"message:{message.message_id}" if message else ""


async def handle_letter(services: Services, letter: Letter) -> Handled:
    if erase.ERRAND in letter.payload or incoming.migration_of(letter.payload):
        chore = erase.run_errand if erase.ERRAND in letter.payload else forget_message_ids
        await services.db.commit([*await chore(services, letter), inbox.done(letter)])
        return Handled()
    update = salvage.parse(letter.payload, services.bot)
    place = Place(letter.chat, incoming.topic_of(letter.payload))
    visit = await Visit.open(services, place, str(update.update_id), _source(update))
    _identify(visit, update)
    before = Before.of(visit.session)
    try:
        await dispatcher.feed_update(services.bot, update, visit=visit)
    except Refusal as refusal:
        _refuse(visit, refusal)
    await services.db.commit([*_changes(visit, before), inbox.done(letter)])
    _count_cards(visit)
    return Handled(clip(visit.toast, _LONGEST_TOAST), visit.errands_in)


def _count_cards(visit: Visit) -> None:
    for entry, _ in visit.session.entries if visit.session else ():
        if entry.turn and entry.turn.kind == "post":
            metrics.CARDS_ACCEPTED.inc()
            metrics.CARDS_UNCHANGED.inc(not entry.turn.corrections)


def _identify(visit: Visit, update: Update) -> None:
    event: Any = update.event
    if event.from_user:
        visit.user = incoming.user_of(event.from_user)
    visit.message = update.message or update.edited_message
    if update.callback_query and update.callback_query.message:
        visit.pressed = update.callback_query.message.message_id


def _refuse(visit: Visit, refusal: Refusal) -> None:
    """Nothing that the handler had begun is kept, except that a question has been answered."""
    visit.session = None
    visit.shows.clear()
    visit.writes.clear()
    if visit.pressed is None:
        visit.say(refusal.note)
    else:
        visit.toast = refusal.note.text


async def handle_alarm(services: Services, place: Place) -> None:
    visit = await Visit.open(
        services, place, f"alarm:{place.topic}:{services.clock.now()}", "alarm"
    )
    session, before = visit.fight(), Before.of(visit.session)
    visit.key += f":{session.fight.head}"
    await asyncio.to_thread(choices.wake, session)
    # Clearing first silences any earlier fight here; saving sets this one's next alarm.
    saved = fights.save(place, session) if Before.of(session) == before else ()
    await services.db.commit([fights.set_alarm(place, None), *saved, *_changes(visit, before)])


def _changes(visit: Visit, before: Before) -> Iterator[Statement]:
    yield from visit.regardless
    yield from visit.writes
    menus = [show for show in visit.shows if show.revision]  # they outrank the plain card
    for show in (show for show in visit.shows if not show.revision):
        yield outbox.put(visit.place, show, visit.world.now)
    if session := visit.session:
        reply_to = visit.message.message_id if visit.message else None
        changes = list(
            fight_changes(visit.place, session, before, visit.key, reply_to, visit.user.id)
        )
        yield from changes
        if changes and visit.user.id > 0:
            yield participants.add(session.fight.id, visit.user)
    yield from (outbox.put(visit.place, show, visit.world.now) for show in menus)
