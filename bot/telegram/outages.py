"""While the bot cannot hear or speak in a place, the clock of the fight there stands."""

from collections.abc import Collection, Iterator

from bot.storage import outbox
from bot.storage.database import Place, Statement
from bot.storage.outbox import SlotContent
from bot.telegram.slots import fight_changes, status_content
from bot.telegram.voice import PROBE
from bot.views import outages as views
from rules.engine import choices
from rules.engine.session import Session
from rules.engine.state import Outage


def changed(
    place: Place,
    session: Session,
    key: str,
    *,
    begun: Collection[Outage] = (),
    ended: Collection[Outage] = (),
    announce: bool = True,
) -> Iterator[Statement]:
    """Store the change. When the last outage ends, say so and show what is open."""
    before, now = set(session.fight.outages), session.world.now
    after = (before | set(begun)) - set(ended)
    if after == before:
        return
    choices.set_outages(session, after)
    yield from fight_changes(place, session, key)
    session.events.clear()  # they are shown, and are not the doing of whoever wrote
    if "mute" not in after:
        yield outbox.forget(place.chat, _probe_slot(session))
        yield outbox.unpark(place.chat, place.topic)
    if after:
        return
    yield outbox.recheck(place.chat, session.fight.id)
    if announce:
        news = SlotContent(f"outage:{key}", views.over(session, before), last=True, urgent=True)
        yield outbox.put(place, news, now)
    yield outbox.put(place, status_content(session, anew=True), now)


def probe(place: Place, session: Session) -> list[Statement]:
    """A mute may end with no update. Then this gets through, and the sender reports it."""
    content = SlotContent(_probe_slot(session), views.voice_back(), urgent=True)
    return [outbox.put(place, content, session.world.now), outbox.retry(place.chat, content.slot)]


def _probe_slot(session: Session) -> str:
    return f"{PROBE}{session.fight.id}"
