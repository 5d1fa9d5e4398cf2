"""Where a finished sheet goes: into a fight, or only onto the roster."""

from collections.abc import Sequence

from bot.models.desk import Desk
from bot.models.hero import Hero
from bot.models.outgoing import Outgoing
from bot.storage import sheets, standings
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import approval, desks, roster, seats
from bot.views import approval as approval_views
from bot.views import heroes as views
from bot.views.layout import Row, compose
from bot.views.sheet import joined_message
from bot.words import say
from rules import library
from rules.engine import lobby
from rules.kit.names import look
from rules.kit.phrases import fold
from rules.kit.sheets import Sheet


async def join(context: UpdateContext, sheet: Sheet, remarks: Sequence[Row]) -> Outgoing:
    """While a changed sheet waits for a master, its hero fights by the old one."""
    session = context.fight()
    desk, sheet = Desk.of(session), sheet.but(name=lobby.named(session, context.user, sheet).name)
    session.book.admit(sheet.fields)
    hero = await approval.submitted(context, await roster.own(context, sheet.name), desk, sheet)
    allowed = approval.accepted(hero, desk)
    remarks = [*await _first_time_remarks(context, desk, sheet), *remarks]
    if not allowed:
        await roster.keep(context, hero, {desk.rulebook: sheet})
        return approval_views.request_message(hero, desk, context.settings, remarks)
    allowed = await seats.packed(context, session, hero, allowed.but(side=sheet.side))
    name = await context.act(lobby.join, allowed)
    await roster.keep(context, hero, {desk.rulebook: sheet})
    if hero.request_under(desk.rulebook):
        context.reply(approval_views.request_message(hero, desk, context.settings))
        remarks = [say("joined_by_old_sheet"), *remarks]
    if name is None:
        return compose([say("join_requested"), *remarks])
    return joined_message(session, name, remarks)


async def _first_time_remarks(context: UpdateContext, desk: Desk, sheet: Sheet) -> list[str]:
    """The hero has figures under another rulebook, and they do not count here."""
    known = await sheets.of_hero(context.db, context.user.id, sheet.name)
    has_figures = any(each.has_figures for each in known.values())
    is_first_time = has_figures and desk.rulebook not in known and not sheet.has_figures
    command = "join" if desk.fight else "hero"
    return [say("hero_from_other_rules", command=command, name=sheet.name)] * is_first_time


async def save(
    context: UpdateContext, written: Sequence[tuple[Desk, Sheet]], remarks: Sequence[Row] = ()
) -> Outgoing:
    """One hero's sheets under several rulebooks, the likeliest first."""
    desk, sheet = written[0]
    hero = before = await roster.own(context, sheet.name)
    if is_new := not await roster.sheet_of(context, sheet.name, desk.rulebook):
        await _require_unclaimed(context, hero)
    remarks = [*await _first_time_remarks(context, desk, sheet), *remarks]
    for each, its_sheet in reversed(written):
        each.book.admit(its_sheet.fields)
        hero = await approval.submitted(context, hero, each, its_sheet)
    await roster.keep(context, hero, {each.rulebook: its_sheet for each, its_sheet in written})
    if hero.revision != before.revision and hero.request_under(desk.rulebook):
        return approval_views.request_message(hero, desk, context.settings, remarks)
    remarks = [*[say("hero_made")] * is_new, *remarks]
    if len(written) > 1:
        remarks = [views.saved_under([each.book for each, _ in written]), *remarks]
    if _is_seated_otherwise(context, sheet):
        remarks = [say("hero_seated_as_before", name=hero.name), *remarks]
    return await card(context, hero, desk.rulebook, remarks)


async def _require_unclaimed(context: UpdateContext, hero: Hero) -> None:
    """Whoever writes fields for another's hero means to change them, and not to make a twin."""
    for other in await roster.found(context, hero.name):
        if other.owner.id != hero.owner.id and fold(other.name) == fold(hero.name):
            raise say.refusal("others_hero", name=other.name)


def _is_seated_otherwise(context: UpdateContext, sheet: Sheet) -> bool:
    seated = Desk.of(context.live).seated if context.live else ()
    return any(look(s.name) == look(sheet.name) and s.fields != sheet.fields for s in seated)


async def card(
    context: UpdateContext, hero: Hero, rulebook: str = "", remarks: Sequence[Row] = ()
) -> Outgoing:
    """A group is shown the sheets that it has let in, and a player all their own.

    `rulebook` is that of a sheet which this update has just accepted.
    """
    if context.private and not rulebook:
        hero = hero.but(accepted=await sheets.of_hero(context.db, context.user.id, hero.name))
    usual = desks.played(context)
    known = [hero.request.rulebook] if hero.request else list(hero.accepted)
    rulebook = (
        rulebook or (usual if usual in known else next(iter(known), usual)) or library.DEFAULT
    )
    desk = await desks.desk_for(context, rulebook, hero.name)
    record = await standings.record_of(context.db, hero.chat, hero.owner.id, hero.name)
    return views.card(hero, desk, record, context.settings, remarks)
