"""A campaign's heroes in its open fights: one fight each, entered with all that they carry."""

from collections.abc import Iterable

from bot.models.hero import Hero
from bot.storage import fights, hero_seats, heroes
from bot.storage.database import Database, Place
from bot.telegram.context import UpdateContext
from bot.telegram.slots import fight_changes
from bot.words import say
from models.note import Refusal
from rules.engine import lobby
from rules.engine.session import Session, World
from rules.kit.carrying import has_fallen
from rules.kit.sheets import Sheet


async def fight_of(db: Database, world: World, hero: Hero) -> Session | None:
    """The unfinished campaign fight that has this hero, in any topic."""
    for place, name in await hero_seats.live(db, hero):
        session = await fights.latest(db, place, world)
        if session and (seat := session.fight.seats.get(name)) and seat.sheet.baggage:
            return session
    return None


async def require_free(db: Database, session: Session, hero: Hero) -> None:
    other = await fight_of(db, session.world, hero)
    if other and other.fight.id != session.fight.id:
        raise say.refusal("hero_busy", name=hero.name)


async def is_fighting(context: UpdateContext, hero: Hero) -> bool:
    session = await fight_of(context.db, context.world, hero)
    return bool(session and session.board.phase != "lobby")


async def require_resting(context: UpdateContext, hero: Hero) -> None:
    """A fight's ending would write over whatever was done to the wounds while it ran."""
    if await is_fighting(context, hero):
        raise say.refusal("hero_fighting", name=hero.name)


async def packed(context: UpdateContext, session: Session, hero: Hero, sheet: Sheet) -> Sheet:
    """The sheet as it enters this fight."""
    if not context.settings.campaign:
        return sheet.but(baggage=None)
    baggage = hero.baggage(session.fight.rulebook)
    await require_free(context.db, session, hero)
    if has_fallen(session.book, session.book.admit(sheet.fields), baggage.wear):
        raise say.refusal("hero_fallen", name=hero.name)
    return sheet.but(baggage=baggage)


async def refresh_lobbies(context: UpdateContext, changed: Iterable[Hero] = ()) -> None:
    """Bring those who wait in any lobby in line with what this update has done to the campaign."""
    fresh = {hero.id: hero for hero in changed}
    seated: set[int] = set()
    for place in await fights.live_places(context.db, context.place.chat):
        is_here = place == context.place
        session = context.live if is_here else await fights.latest(context.db, place, context.world)
        if not session or session.board.phase != "lobby":
            continue
        for name, hero in (await _heroes_in(context.db, place, session)).items():
            await _reseat(context, session, name, fresh.get(hero.id, hero), seated)
        if session.events and not is_here:
            context.writes += fight_changes(place, session, f"{context.key}:{place.topic}")


async def _heroes_in(db: Database, place: Place, session: Session) -> dict[str, Hero]:
    linked, found = await hero_seats.of_fight(db, session.fight.id), {}
    for name, seat in session.fight.seats.items():
        own = None if seat.sheet.npc else await heroes.owned(db, place.chat, seat.player.id, name)
        if hero := linked.get(name) if seat.sheet.baggage else own:
            found[name] = hero
    return found


async def _reseat(
    context: UpdateContext, session: Session, name: str, hero: Hero, seated: set[int]
) -> None:
    """`seated` are those whom this update has already left in another lobby."""
    sheet = session.fight.seats[name].sheet
    try:
        if hero.id in seated and context.settings.campaign:
            raise say.refusal("hero_busy", name=hero.name)
        baggage = (await packed(context, session, hero, sheet)).baggage
    except Refusal as refusal:
        session.announce(refusal.note)
        return lobby.withdraw(session, name)
    seated.add(hero.id)
    if baggage != sheet.baggage:
        lobby.repack(session, name, baggage)
        context.writes.append(hero_seats.take(hero.chat, session.fight.id, name, hero.owner.id))
