"""/campaign, and what a master does to heroes: /rest, /give, and taking either back."""

from collections.abc import Sequence

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.models.hero import Change, ChangeKind, Fortune, Hero, less
from bot.storage import fights, hero_changes, heroes
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import desks, roster, seats
from bot.telegram.parsing.gifts import MOST_EXPERIENCE, Gifts, parse_gifts
from bot.telegram.parsing.switches import parse_switch
from bot.views import campaign as views
from bot.views.heroes import LogPress, namesakes
from bot.views.layout import Row, clip
from bot.words import say
from rules import library
from rules.engine.roles import Right
from rules.kit.carrying import with_gift
from rules.kit.phrases import counted, fold
from rules.kit.typed import closest, mentions, split_outside_brackets

router = Router()

_MOST_RESTED = 20  # at once: each gets a line and a button
_MOST_THINGS = 20
_LONGEST_NAME = 6  # words
_EVERYONE = ("all", "все", "всем", "всех")


@command("campaign")
async def campaign(context: UpdateContext, typed: str) -> None:
    if not typed:
        return context.reply(views.switches(context.settings))
    wanted = parse_switch(typed, "campaign")
    await context.require(Right.CONFIGURE)
    is_news = wanted != context.settings.campaign
    context.change_settings(campaign=wanted)
    await seats.refresh_lobbies(context)
    remarks = [say("campaign_spares_begun")] if is_news and await _has_begun_fight(context) else []
    context.turn_page(views.switches(context.settings, remarks))


async def _has_begun_fight(context: UpdateContext) -> bool:
    places = await fights.live_places(context.db, context.place.chat)
    sessions = [await fights.latest(context.db, place, context.world) for place in places]
    return any(session and session.board.phase != "lobby" for session in sessions)


async def _apply(
    context: UpdateContext,
    kind: ChangeKind,
    fortunes: Sequence[tuple[Hero, Fortune]],
    remarks: Sequence[Row] = (),
) -> None:
    now, master = context.world.now, context.user
    changes = [hero.changed(kind, fortune, now, master) for hero, fortune in fortunes]
    for hero, change in changes:
        context.writes += (heroes.update(hero), hero_changes.add(hero, change))
    context.reply(views.change_message(changes, remarks))
    await seats.refresh_lobbies(context, (hero for hero, _ in changes))


@command("rest")
async def rest(context: UpdateContext, typed: str) -> None:
    await context.require(Right.CONFIGURE)
    if not typed or fold(typed) in _EVERYONE:
        return await _rest_everyone(context, confirmed=bool(typed))
    chosen: dict[int, Hero] = {}
    for name in split_outside_brackets(typed, ",;\n")[:_MOST_RESTED] or [typed]:
        hero, *others = await _named(context, name)
        if others:
            return context.reply(namesakes([hero, *others], "rest"))
        await seats.require_resting(context, hero)
        chosen[hero.id] = hero
    await _rest(context, [hero for hero in chosen.values() if hero.fortune.wear])


async def _named(context: UpdateContext, name: str) -> list[Hero]:
    if not (found := await roster.found(context, name)):
        raise say.refusal("hero_unknown", name=clip(name, 32))
    return found


async def _rest_everyone(context: UpdateContext, *, confirmed: bool) -> None:
    worn = await heroes.worn(context.db, context.place.chat, 2 * _MOST_RESTED)
    free = [hero for hero in worn if not await seats.is_fighting(context, hero)][:_MOST_RESTED]
    if worn and not free:
        raise say.refusal("hero_fighting", name=worn[0].name)
    if free and not confirmed:
        return context.reply(views.rest_menu(free))
    await _rest(context, free, [say("rest_not_all")] * (len(free) < len(worn)))


async def _rest(context: UpdateContext, worn: Sequence[Hero], remarks: Sequence[Row] = ()) -> None:
    if not worn:
        raise say.refusal("rest_needless")
    await _apply(context, "rest", [(hero, hero.fortune.but(wear={})) for hero in worn], remarks)


@command("give")
async def give(context: UpdateContext, typed: str) -> None:
    await context.require(Right.CONFIGURE)
    if not typed:
        raise say.refusal("give_usage")
    (hero, *others), what = await _receivers(context, typed)
    if others:
        return context.reply(namesakes([hero, *others], "give"))
    if what == "?":
        return ask(context, "give", say("give_question"), prefix=f"#{hero.id} ")
    pressed = [thing for thing in hero.fortune.things if views.taking(thing) == what][:1]
    gifts = Gifts(taken=tuple(pressed)) if what.startswith("-#") else parse_gifts(what)
    if gifts == Gifts():
        return context.reply(views.give_menu(hero))
    await _require_readable(context, gifts.given)
    remarks = [say("gifts_need_campaign")] * bool(gifts.given and not context.settings.campaign)
    await _apply(context, "gift", [(hero, _rewarded(hero, gifts))], remarks)


async def _receivers(context: UpdateContext, typed: str) -> tuple[list[Hero], str]:
    """The heroes whom the longest run of first words names, and the rest of the text."""
    for count in range(_LONGEST_NAME, 1, -1):
        words = typed.split(maxsplit=count)
        if found := await roster.found(context, " ".join(words[:count])):
            return found, "".join(words[count:])
    name, *what = typed.split(maxsplit=1)
    return await _named(context, name), "".join(what)


async def _require_readable(context: UpdateContext, things: Sequence[str]) -> None:
    book = (await desks.desk_for(context, desks.played(context) or library.DEFAULT)).book
    for thing in things:
        with_gift(book, book.admit({}), thing)


def _rewarded(hero: Hero, gifts: Gifts) -> Fortune:
    things, experience = hero.fortune.things, hero.experience + gifts.experience
    for typed in gifts.taken:
        things = less(things, [_meant(things, typed)])
    if len(things) + len(gifts.given) > _MOST_THINGS:
        raise say.refusal("give_too_many", n=_MOST_THINGS)
    if not 0 <= experience <= MOST_EXPERIENCE:
        raise say.refusal("experience_bounds", n=hero.experience, most=MOST_EXPERIENCE)
    return hero.fortune.but(experience=experience, things=(*things, *gifts.given))


def _meant(things: Sequence[str], typed: str) -> str:
    exact = closest(typed, things, cutoff=1)
    fitting = {exact} if exact else {thing for thing in things if mentions(thing, [typed])}
    if len(fitting) != 1:
        raise say.refusal("take_which", things=clip(counted(things), 500) or say("no"))
    return fitting.pop()


@router.callback_query(LogPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: LogPress) -> None:
    hero, number = await roster.by_id(context, callback_data.hero), callback_data.number
    if callback_data.op == "page":
        changes = await hero_changes.latest(context.db, hero, number, views.CHANGES_A_PAGE + 1)
        return context.turn_page(views.log_message(hero, changes))
    await context.require(Right.CONFIGURE)
    change = await hero_changes.numbered(context.db, hero, number)
    if not change or not change.is_reversible:
        raise say.refusal("already_taken_back")
    fortune = await _without(context, hero, change)
    context.writes.append(hero_changes.take_back(hero, change))
    await _apply(context, "back", [(hero, fortune)])


async def _without(context: UpdateContext, hero: Hero, change: Change) -> Fortune:
    fortune, is_rest = hero.fortune.without(change), change.kind == "rest"
    if is_rest:
        await seats.require_resting(context, hero)
    if not fortune or (is_rest and await hero_changes.has_fought_since(context.db, hero, change)):
        raise say.refusal("cannot_take_back", name=hero.name)
    return fortune
