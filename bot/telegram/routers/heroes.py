"""/hero and /heroes: making, changing and showing heroes outside any fight."""

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.models.hero import Hero
from bot.storage import heroes, sheets
from bot.telegram import wizard
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import desks, entry, roster, seats
from bot.telegram.parsing.numbers import parse_page
from bot.views import heroes as views
from bot.views.heroes import HEROES_A_PAGE, HeroPress
from bot.views.layout import clip, compose
from bot.views.sheet import unknown_rows
from bot.words import say
from rules import library
from rules.engine.roles import Right
from rules.kit.sheets import Sheet

router = Router()


@command("heroes")
async def show_roster(context: UpdateContext, typed: str) -> None:
    if typed and not typed.isdecimal():
        return await _show_named(context, typed)
    chat, total = context.place.chat, await heroes.count(context.db, context.place.chat)
    page = max(1, min(parse_page(typed), -(-total // HEROES_A_PAGE)))
    listed = await heroes.page(context.db, chat, (page - 1) * HEROES_A_PAGE, HEROES_A_PAGE)
    desk = await desks.desk_for(context, desks.played(context) or library.DEFAULT)
    show = context.turn_page if typed else context.reply
    show(views.roster(listed, total, page, desk, private=context.private))


async def _show_named(context: UpdateContext, name: str) -> None:
    found = await roster.found(context, name)
    if not found:
        raise say.refusal("hero_unknown", name=clip(name, 32))
    several = found[1:] and views.namesakes(found, "heroes")
    context.reply(several or await entry.card(context, found[0]))


@command("hero")
async def hero(context: UpdateContext, typed: str) -> None:
    if not typed:
        own = await heroes.of_player(context.db, context.place.chat, context.user.id, HEROES_A_PAGE)
        return (
            context.reply(views.own_heroes(own))
            if own
            else await _build(context, HeroPress(op="new"))
        )
    found = await roster.found(context, typed)
    own = [each for each in found if each.owner.id == context.user.id]
    if len(own) == 1 and await _is_outdated(context, own[0]):
        return await _write(context, own[0].name)
    if len(own) == 1:
        return context.reply(await entry.card(context, own[0]))
    is_elsewhere = await sheets.of_hero(context.db, context.user.id, typed)
    await (_show_named if found and not is_elsewhere else _write)(context, typed)


async def _is_outdated(context: UpdateContext, own: Hero) -> bool:
    """Its player has changed the sheet elsewhere, or sent one that waits for a master."""
    rulebook = desks.played(context) or next(iter(own.accepted), "")
    newest = (await sheets.of_hero(context.db, context.user.id, own.name)).get(rulebook)
    known = own.accepted.get(rulebook)
    return bool(newest and not context.private and (not known or known.fields != newest.fields))


async def _write(context: UpdateContext, typed: str) -> None:
    """Typed fields add to the hero's. A bare name brings the player's sheet into this chat."""
    readings = await desks.read(context, typed)
    written = [(desk, await _completed(context, desk.rulebook, t.sheet)) for desk, t in readings]
    remarks = unknown_rows(readings[0].desk, readings[0].typed.unknown)
    context.reply(await wizard.saved(context, written, remarks))


async def _completed(context: UpdateContext, rulebook: str, typed: Sheet) -> Sheet:
    name = await roster.own_name(context, typed.name) or await _only_hero(context)
    old = await roster.sheet_of(context, name, rulebook)
    if not old and not any(map(str.isalnum, name)):
        raise say.refusal("hero_nameless")
    return old.updated(typed).but(name=old.name) if old else typed.but(name=name)


async def _only_hero(context: UpdateContext) -> str:
    own = await heroes.of_player(context.db, context.place.chat, context.user.id, 2)
    if len(own) != 1:
        raise say.refusal("hero_nameless")
    return own[0].name


@router.callback_query(HeroPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: HeroPress) -> None:
    if callback_data.op == "new":
        return await _build(context, callback_data)
    found = await roster.by_id(context, callback_data.hero)
    match callback_data.op:
        case "card":
            context.turn_page(await entry.card(context, found))
        case "edit":
            await _build(context, callback_data, found)
        case "removing":
            await _require_removable(context, found)
            context.turn_page(views.removal_question(found))
        case "remove":
            await _require_removable(context, found)
            await _remove(context, found)


async def _build(context: UpdateContext, press: HeroPress, known: Hero | None = None) -> None:
    """A group's own rulebook needs no asking."""
    if known and known.owner.id != context.user.id:
        raise say.refusal("others_hero", name=known.name)
    rulebook = press.rulebook or (None if context.private else desks.played(context))
    if not rulebook or rulebook not in library.names():
        return context.reply(views.rulebook_choice(press, context.settings))
    sheet = known and await roster.sheet_of(context, known.name, rulebook)
    desk = await desks.desk_for(context, rulebook, known.name if known else "")
    show = context.turn_page if press.rulebook else context.reply
    show(wizard.editor(context, desk, sheet) if sheet else wizard.fresh_builder(context, desk))


async def _require_removable(context: UpdateContext, found: Hero) -> None:
    """A hero who is made anew has no wounds, so a player may not remove one who has."""
    if found.owner.id != context.user.id or found.fortune.wear:
        await context.require(Right.CONFIGURE)
    if await seats.fight_of(context.db, context.world, found):
        raise say.refusal("hero_fighting", name=found.name)


async def _remove(context: UpdateContext, found: Hero) -> None:
    """A player's sheets go with the last roster that has them, or with their own."""
    user = context.user.id
    context.writes.append(heroes.remove(found))
    groups = await heroes.groups_of(context.db, user, found.name)
    if found.owner.id == user and (context.private or groups == [found.chat]):
        private = await heroes.owned(context.db, user, user, found.name)
        context.writes += (sheets.forget(user, found.name), heroes.remove(private or found))
    context.turn_page(compose([say("hero_removed", name=found.name)]))
