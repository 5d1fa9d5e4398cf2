"""What a change to a campaign fight does to its heroes, for the transaction that stores it."""

from bot.models.hero import Hero
from bot.storage import hero_changes, hero_seats, heroes, outbox
from bot.storage.database import Database, Place, Statement
from bot.storage.outbox import SlotContent
from bot.telegram.heroes import seats
from bot.telegram.slots import fight_changes
from bot.views import campaign as views
from bot.words import say
from rules.engine.events import MovedOn
from rules.engine.session import Session
from rules.engine.state import Fight
from rules.kit.baggage import Baggage, Wear
from rules.kit.carrying import carried_out, has_fallen


async def stored(db: Database, place: Place, session: Session, key: str) -> list[Statement]:
    """For a fight that moves on by itself, and may end so."""
    return [*fight_changes(place, session, key), *await hero_writes(db, place, session, key)]


async def hero_writes(db: Database, place: Place, session: Session, key: str) -> list[Statement]:
    """Refuses a joining, a start or an undo of the ending that a hero's state forbids."""
    brought = {n: s.sheet.baggage for n, s in session.fight.seats.items() if s.sheet.baggage}
    if not brought:
        return []
    left = [event.from_phase for event in session.events if isinstance(event, MovedOn)]
    was_live = left[:1] != ["over"]
    if not left or was_live == session.live:
        return await _entries(db, place, session, brought)
    if was_live and set(left) == {"lobby"} and not session.board.serial:  # cancelled
        return []
    return await _settled(db, place, session, key, brought)


async def _settled(
    db: Database, place: Place, session: Session, key: str, brought: dict[str, Baggage]
) -> list[Statement]:
    """The fight has just ended, or its ending has been undone."""
    seated = await hero_seats.of_fight(db, session.fight.id)
    writes, after = [], {}
    for name in (name for name in brought if name in seated):
        hero, baggage = seated[name], brought[name]
        if session.live:
            after[name], statements = await _reopened(db, session, hero, baggage)
        else:
            after[name], statements = _ended(session, name, hero, baggage)
        writes += statements
    if writes:
        news = SlotContent(f"heroes:{key}", views.ending_message(session, after), last=True)
        writes.append(outbox.put(place, news, session.world.now))
    return writes


async def _entries(
    db: Database, place: Place, session: Session, brought: dict[str, Baggage]
) -> list[Statement]:
    writes = []
    for entry, board in session.entries:
        if entry.kind == "join" and entry.actor in brought:
            writes.append(await _seated(db, place, session, entry.actor))
        for who in board.fighters if entry.kind == "begin" else ():
            # The rules may have changed since they joined.
            if who.name in brought and has_fallen(session.book, who.own, Wear(damage=who.damage)):
                raise say.refusal("hero_fallen", name=who.name)
    return writes


async def _seated(db: Database, place: Place, session: Session, name: str) -> Statement:
    """A latecomer's request may have waited for long."""
    seat = session.fight.seats[name]
    if hero := await heroes.owned(db, place.chat, seat.player.id, name):
        await seats.require_free(db, session, hero)
        if hero.baggage(session.fight.rulebook) != seat.sheet.baggage:
            raise say.refusal("hero_changed_since_request", name=name)
    return hero_seats.take(place.chat, session.fight.id, name, seat.player.id)


def _is_unwitnessed(fight: Fight, name: str) -> bool:
    """Whoever referees, or plays every side with no referee, could mend their hero at will."""
    people, player = {seat.player.id for seat in fight.seats.values()}, fight.seats[name].player
    return player.id in fight.referees or (len(people) == 1 and not fight.referee)


def _ended(
    session: Session, name: str, hero: Hero, brought: Baggage
) -> tuple[Hero, list[Statement]]:
    fight = session.fight
    left = carried_out(session.book, fight.seats[name].sheet, session.board.fighter(name))
    if fight.seats[name].player.id in fight.unasked:
        left = brought
    elif _is_unwitnessed(fight, name):
        left = left.but(wear=left.wear.no_better_than(brought.wear))
    fortune = hero.fortune.after_fight(fight.rulebook, brought, left)
    hero, change = hero.changed("fight", fortune, session.world.now, fight=fight.id)
    return hero, [heroes.update(hero), hero_changes.add(hero, change)]


async def _reopened(
    db: Database, session: Session, hero: Hero, brought: Baggage
) -> tuple[Hero, list[Statement]]:
    """As if the ending had not been, provided that nothing since rests on it."""
    await seats.require_free(db, session, hero)
    written = await hero_changes.of_ending(db, hero, session.fight.id)
    fortune = hero.fortune.without(written) if written else hero.fortune
    went_on = written and await hero_changes.has_fought_since(db, hero, written)
    if went_on or not fortune or fortune.wear.get(session.fight.rulebook, Wear()) != brought.wear:
        raise say.refusal("hero_went_on", name=hero.name)
    hero = hero.but(fortune=fortune)
    return hero, [heroes.update(hero), hero_changes.take_back(hero, written)] if written else []
