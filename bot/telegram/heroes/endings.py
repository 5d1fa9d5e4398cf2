"""What a change to a campaign fight does to its heroes, for the transaction that stores it."""

from collections.abc import Iterator

from bot.models.hero import Change, Fortune, Hero
from bot.storage import hero_changes, hero_seats, heroes, outbox
from bot.storage.database import Database, Place, Statement
from bot.storage.outbox import SlotContent
from bot.telegram.heroes import seats
from bot.telegram.slots import fight_changes
from bot.views import campaign as views
from bot.words import say
from rules.engine.events import MovedOn
from rules.engine.session import Session
from rules.kit.carrying import carried_out


async def stored(db: Database, place: Place, session: Session, key: str) -> list[Statement]:
    """For a fight that moves on by itself, and may end so."""
    return [*fight_changes(place, session, key), *await hero_writes(db, place, session, key)]


async def hero_writes(db: Database, place: Place, session: Session, key: str) -> list[Statement]:
    """Refuses a joining, or an undo of the ending, that a hero's life since then forbids."""
    if not session.entries or not any(s.sheet.baggage for s in session.fight.seats.values()):
        return []
    writes = [await _seated(db, place, session, name) for name in _newcomers(session)]
    if session.live and not _was_over(session):
        return writes
    changed = []
    for name, hero in (await hero_seats.of_fight(db, session.fight.id)).items():
        seat = session.fight.seats.get(name)
        if seat and seat.sheet.baggage and (settled := await _settled(db, session, name, hero)):
            changed.append(settled[0])
            writes += settled[1]
    if changed:
        news = SlotContent(f"heroes:{key}", views.ending_message(session, changed), last=True)
        writes.append(outbox.put(place, news, session.world.now))
    return writes


def _newcomers(session: Session) -> Iterator[str]:
    joined = (entry.actor for entry, _ in session.entries if entry.kind == "join")
    return (name for name in joined if session.fight.seats[name].sheet.baggage)


async def _seated(db: Database, place: Place, session: Session, name: str) -> Statement:
    """A latecomer's request may have waited for long."""
    seat = session.fight.seats[name]
    if hero := await heroes.owned(db, place.chat, seat.player.id, name):
        await seats.require_free(db, session, hero)
        if hero.baggage(session.fight.rulebook) != seat.sheet.baggage:
            raise say.refusal("hero_changed_since_request", name=name)
    return hero_seats.take(place.chat, session.fight.id, name, seat.player.id)


def _phases_left(session: Session) -> list[str]:
    return [event.from_phase for event in session.events if isinstance(event, MovedOn)]


def _was_over(session: Session) -> bool:
    return next(iter(_phases_left(session)), session.board.phase) == "over"


async def _settled(
    db: Database, session: Session, name: str, hero: Hero
) -> tuple[Hero, list[Statement]] | None:
    """The hero as the fight now leaves them, in place of what an earlier ending wrote."""
    was_over = _was_over(session)
    written = await hero_changes.of_ending(db, hero, session.fight.id) if was_over else None
    if session.live:
        return await _reopened(db, session, name, hero, written)
    if written:
        return await _amended(db, session, name, hero, written)
    is_cancelled = not session.board.serial and set(_phases_left(session)) <= {"lobby"}
    return None if was_over or is_cancelled else _ended(session, name, hero)


def _outcome(session: Session, name: str, before: Fortune) -> Fortune:
    sheet = session.fight.seats[name].sheet
    baggage = carried_out(session.book, sheet, session.board.fighter(name))
    return before.after_fight(session.fight.rulebook, sheet.baggage or baggage, baggage)


def _ended(session: Session, name: str, hero: Hero) -> tuple[Hero, list[Statement]]:
    after = _outcome(session, name, hero.fortune)
    hero, change = hero.changed("fight", after, session.world.now, fight=session.fight.id)
    return hero, [heroes.update(hero), hero_changes.add(hero, change)]


async def _without(db: Database, session: Session, hero: Hero, written: Change | None) -> Hero:
    """As if the ending had not been, provided that nothing since rests on it."""
    await seats.require_free(db, session, hero)
    if not written:
        return hero
    fortune = hero.fortune.without(written)
    if not fortune or await hero_changes.has_fought_since(db, hero, written):
        raise say.refusal("hero_went_on", name=hero.name)
    return hero.but(fortune=fortune)


async def _reopened(
    db: Database, session: Session, name: str, hero: Hero, written: Change | None
) -> tuple[Hero, list[Statement]] | None:
    hero, brought = await _without(db, session, hero, written), session.fight.seats[name].sheet
    if brought.baggage and brought.baggage.wear != hero.wear(session.fight.rulebook):
        raise say.refusal("hero_went_on", name=hero.name)
    return (hero, [heroes.update(hero), hero_changes.take_back(hero, written)]) if written else None


async def _amended(
    db: Database, session: Session, name: str, hero: Hero, written: Change
) -> tuple[Hero, list[Statement]] | None:
    """A figure may be set right after the end."""
    if _outcome(session, name, written.before) == written.after:
        return None
    hero, writes = _ended(session, name, await _without(db, session, hero, written))
    return hero, [hero_changes.take_back(hero, written), *writes]
