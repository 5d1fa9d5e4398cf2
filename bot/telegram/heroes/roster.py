"""Finding a chat's hero, and keeping a player's sheet as one."""

import re
from collections.abc import Iterable

import nlp
from bot.models.hero import Hero
from bot.storage import heroes, sheets
from bot.telegram.context import UpdateContext
from bot.words import say
from rules.kit.phrases import fold
from rules.kit.sheets import NICKNAMES, Sheet

_BY_ID = re.compile(r"#(\d{1,18})")  # as a button names a hero


async def by_id(context: UpdateContext, number: int) -> Hero:
    if not (hero := await heroes.by_id(context.db, context.place.chat, number)):
        raise say.refusal("hero_gone")
    return hero


async def found(context: UpdateContext, typed: str) -> list[Hero]:
    if number := _BY_ID.fullmatch(typed):
        return [await by_id(context, int(number[1]))]
    return await heroes.named(context.db, context.place.chat, typed.strip(' .,:;!«»"'))


async def own(context: UpdateContext, name: str) -> Hero:
    """The user's hero in this chat, who may be new to it."""
    return await _own_in(context, context.place.chat, name)


async def _own_in(context: UpdateContext, chat: int, name: str) -> Hero:
    known = await heroes.owned(context.db, chat, context.user.id, name)
    return (known or Hero(chat=chat, owner=context.user, name=name)).but(owner=context.user)


async def own_name(context: UpdateContext, typed: str) -> str:
    """The name of the user's hero whom this nickname means; any other text as it is."""
    if await sheets.of_hero(context.db, context.user.id, typed):
        return typed
    for hero in await heroes.named(context.db, context.user.id, typed):
        if any(fold(typed) in map(fold, s.nicknames) for s in await _sheets(context, hero)):
            return hero.name
    return typed


async def _sheets(context: UpdateContext, hero: Hero) -> Iterable[Sheet]:
    return (await sheets.of_hero(context.db, hero.owner.id, hero.name)).values()


async def recent(context: UpdateContext, rulebook: str) -> dict[int, Sheet]:
    """A sheet of each of the user's latest heroes, by id. Those with one for this rulebook lead."""
    latest = [await sheets.recent(context.db, context.user.id, each) for each in (rulebook, None)]
    by_name: dict[str, tuple[int, Sheet]] = {}
    for number, sheet in (latest[0] | latest[1]).items():
        by_name.setdefault(fold(sheet.name), (number, sheet))
    return dict(by_name.values())


async def sheet_of(context: UpdateContext, name: str, rulebook: str) -> Sheet | None:
    """Of the user's own hero. One from another rulebook brings only what every sheet has."""
    known = await sheets.of_hero(context.db, context.user.id, name)
    if not known:  # struck off in private, and still on this chat's roster
        known = (await own(context, name)).accepted
    if rulebook in known:
        return known[rulebook]
    return next((in_person(Sheet(name=old.name), old) for old in known.values()), None)


def in_person(sheet: Sheet, other: Sheet) -> Sheet:
    """With the other's gender and nicknames, which are the same under every rulebook."""
    sheet = sheet.but(gender=other.gender, cases=other.cases)
    return sheet.with_value(NICKNAMES.key, other.value(NICKNAMES.key))


def inflected(sheet: Sheet) -> Sheet:
    gender = sheet.gender or nlp.guess_gender(sheet.name)
    return sheet.but(gender=gender, cases=nlp.decline(sheet.name, gender))


async def keep(context: UpdateContext, hero: Hero, written: dict[str, Sheet]) -> None:
    """Put the hero on this chat's roster and their player's, with these sheets by rulebook."""
    user, sheet = context.user.id, next(iter(written.values()))
    for rulebook, old in (await sheets.of_hero(context.db, user, hero.name)).items():
        context.writes.append(sheets.amend(user, rulebook, in_person(old, sheet)))
    for rulebook in reversed(written):
        context.writes.append(sheets.save(user, rulebook, written[rulebook], context.world.now))
    for each in (hero,) if context.private else (hero, await _own_in(context, user, hero.name)):
        context.writes += (heroes.add(each), *heroes.set_aliases(each, _aliases(sheet)))
    context.writes.append(heroes.update(hero))


def _aliases(sheet: Sheet) -> list[str]:
    """«Лира Серая» is also «Лире Серой» and «Лире»."""
    forms = (sheet.name, *sheet.cases.values())
    return [*sheet.nicknames, *forms, *(form.partition(" ")[0] for form in forms)]
