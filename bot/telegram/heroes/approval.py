"""Which sheets wait for a master."""

from bot.models.desk import Desk
from bot.models.hero import Hero, Request
from bot.telegram.context import UpdateContext
from models.note import Refusal
from rules.engine.roles import Right
from rules.kit.carrying import makes_up_for
from rules.kit.sheets import Sheet


def accepted(hero: Hero, desk: Desk) -> Sheet | None:
    """Unless the chat's rules have changed since, and it no longer fits them."""
    sheet = hero.accepted.get(desk.rulebook)
    try:
        desk.book.admit(sheet.fields if sheet else {})
    except Refusal:
        return None
    return sheet


def _is_questionable(context: UpdateContext, hero: Hero, desk: Desk, sheet: Sheet) -> bool:
    old = accepted(hero, desk)
    if context.settings.approves_sheets:
        return not old or old.fields != sheet.fields
    wear = hero.wear(desk.rulebook)
    return bool(context.settings.campaign and old and makes_up_for(desk.book, old, sheet, wear))


async def submitted(context: UpdateContext, hero: Hero, desk: Desk, sheet: Sheet) -> Hero:
    """With this sheet either accepted, or as their request."""
    if not _is_questionable(context, hero, desk, sheet) or await context.may(Right.CONFIGURE):
        return hero.accepting(desk.rulebook, sheet)
    asked = hero.request_under(desk.rulebook)
    fight = asked.fight if asked and not desk.fight else desk.fight
    if asked and asked.sheet.fields == sheet.fields:
        return hero.but(request=asked.but(sheet=sheet, fight=fight))
    number = hero.revision + 1
    request = Request(number=number, rulebook=desk.rulebook, sheet=sheet, fight=fight)
    return hero.but(request=request, revision=number)
