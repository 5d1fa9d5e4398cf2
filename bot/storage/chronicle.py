"""Gathering one part of a campaign's page."""

from bot.models.chronicle import Chronicle, RatingChange
from bot.models.skill import points
from bot.storage import heroes, past_fights, standings
from bot.storage.database import Database

_A_PART = 20  # heroes, and as many fights
_LEADERS = 10


async def read(db: Database, chat: int, part: int) -> Chronicle:
    """A part past the end is the last."""
    hero_count, fight_count = await heroes.count(db, chat), await past_fights.count(db, chat)
    parts = max(1, -(-max(hero_count, fight_count) // _A_PART))
    part = min(part, parts)
    skip = (part - 1) * _A_PART
    roster, last = await heroes.page(db, chat, skip, _A_PART), fight_count - skip
    records = await standings.records_of(db, chat, [(hero.owner.id, hero.name) for hero in roster])
    return Chronicle(
        part=part,
        parts=parts,
        hero_count=hero_count,
        fight_count=fight_count,
        roster=list(zip(roster, records, strict=True)),
        fights=await past_fights.up_to(db, chat, last, _A_PART),
        changes=await _changes(db, chat, last - _A_PART + 1, last),
        leaders=await standings.ranked(db, chat, _LEADERS),
    )


async def _changes(db: Database, chat: int, first: int, last: int) -> list[RatingChange]:
    rows = await db.rows(
        "SELECT number, user, shown_name, mu_before, a.mu"
        " FROM appearances a CROSS JOIN hero_records USING (chat, user, name)"
        " WHERE chat = ? AND number BETWEEN ? AND ? AND a.rated ORDER BY number, seat",
        *(chat, first, last),
    )
    return [
        RatingChange(n, user, name, points(was), points(now)) for n, user, name, was, now in rows
    ]
