"""The steps of building a sheet by buttons. What is built so far waits in a memo."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.models.desk import Desk
from bot.models.outgoing import Outgoing
from bot.storage import sheets
from bot.telegram.commands import ask
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import desks, entry, roster
from bot.views import sheet as views
from bot.views.layout import Row
from bot.views.presses import SheetPress
from bot.words import say
from models.base import Frozen
from rules.engine import lobby
from rules.engine.session import Session
from rules.engine.words import say as engine_say
from rules.kit.fields import SheetRefusal, is_nothing
from rules.kit.names import look, visible
from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.sheets import MAX_NAME, Sheet
from rules.kit.typed import closest, split_outside_brackets

_KEPT_FOR = 24 * 3600
_NAME = re.compile(r"[А-ЯЁA-Z][\w'’-]+(?: (?:де |фон |ван |из )?[А-ЯЁA-Z\d][\w'’-]*){0,2}")


class HalfBuilt(Frozen):
    fight: int  # 0 for a hero who is made outside any
    sheet: Sheet
    place: int | None = None  # the field whose choices are on show
    rulebook: str = ""
    hero: str = ""  # the one who is being changed


def live_fight(context: UpdateContext, number: int = 0) -> Session:
    if not context.fight(number).live:
        raise engine_say.refusal("fight_over")
    return context.fight()


async def building(context: UpdateContext, within: float = _KEPT_FOR) -> HalfBuilt | None:
    memo = await context.recall(HalfBuilt, within)
    open_to = (0, context.live.fight.id) if context.live else (0,)
    return memo if memo and memo.fight in open_to else None


async def desk_of(context: UpdateContext, memo: HalfBuilt) -> Desk:
    if memo.fight:
        return Desk.of(context.fight())
    return await desks.desk_for(context, memo.rulebook, memo.hero)


def _blank(context: UpdateContext, desk: Desk) -> Sheet:
    words = visible(context.user.name).replace(":", "").split()
    name = words[0][: MAX_NAME - 3] if words else say("default_name")
    taken = {look(sheet.name) for sheet in desk.seated}
    names = (name, *(f"{name} {number}" for number in range(2, 99)))
    return Sheet(name=next(name for name in names if look(name) not in taken))


def _is_nameless(context: UpdateContext, desk: Desk, memo: HalfBuilt) -> bool:
    return not memo.hero and memo.sheet.name == _blank(context, desk).name


def _builder(
    context: UpdateContext, desk: Desk, memo: HalfBuilt, problems: Sequence[Row] = ()
) -> Outgoing:
    context.keep(memo)
    asks_name = _is_nameless(context, desk, memo)
    return views.builder_message(
        desk, context.user.id, memo.sheet, memo.place, problems, asks_name=asks_name
    )


def _begun(desk: Desk, sheet: Sheet) -> HalfBuilt:
    return HalfBuilt(fight=desk.fight, sheet=sheet, rulebook=desk.rulebook)


def fresh_builder(context: UpdateContext, desk: Desk) -> Outgoing:
    """A fight that takes nobody more says so now, and not after the whole sheet is built."""
    sheet = _blank(context, desk)
    if desk.fight:
        with suppress(SheetRefusal):
            lobby.entering(context.fight(), context.fight().board, sheet)
    return _builder(context, desk, _begun(desk, sheet).but(place=_next_essential(desk, -1)))


def editor(context: UpdateContext, desk: Desk, sheet: Sheet) -> Outgoing:
    return _builder(context, desk, _begun(desk, sheet).but(hero=sheet.name))


def _next_essential(desk: Desk, after: int) -> int | None:
    form = views.form(desk)
    return next((n for n, field in enumerate(form) if n > after and field.essential), None)


async def completed(context: UpdateContext, typed: Sheet) -> Sheet:
    """A typed sheet adds to the one that is half built, and a bare name recalls a hero.

    With no name, it adds to the user's own fighter.
    """
    fight, memo = context.fight().fight, await building(context)
    played = (fight.seats[name].sheet for name in fight.characters(context.user))
    own = [sheet for sheet in played if not sheet.npc]
    sheet, unfinished = typed, memo.sheet if memo and memo.fight else None
    if unfinished and fold(sheet.name) in ("", fold(unfinished.name)):
        sheet = unfinished.updated(sheet)
    elif own and not sheet.name:
        if len(own) > 1:
            raise say.refusal("whose_sheet", name=own[0].name)
        sheet = own[0].updated(sheet)
    elif sheet.name:
        sheet = await _recalled(context, sheet, own)
    return sheet.but(name=sheet.name or _blank(context, Desk.of(context.fight())).name)


async def _recalled(context: UpdateContext, typed: Sheet, seated: Sequence[Sheet]) -> Sheet:
    """Typed fields replace the hero's, but for those that every rulebook shares."""
    name = typed.name if typed.fields else await roster.own_name(context, typed.name)
    namesakes = (sheet for sheet in seated if fold(sheet.name) == fold(name))
    old = await roster.sheet_of(context, name, context.fight().fight.rulebook)
    old = old or next(namesakes, Sheet())
    if typed.has_figures:
        old = roster.in_person(Sheet(), old)
    return old.updated(typed.but(name=name))


async def entered(context: UpdateContext, sheet: Sheet, remarks: Sequence[Row] = ()) -> Outgoing:
    """Join, and echo the sheet; or keep what was understood, and offer to mend the rest."""
    desk = Desk.of(context.fight())
    try:
        message = await entry.join(context, roster.inflected(sheet), remarks)
    except SheetRefusal as refusal:
        return _mending(context, desk, _begun(desk, sheet), refusal, remarks)
    context.drop(HalfBuilt)
    return message


async def saved(
    context: UpdateContext, written: Sequence[tuple[Desk, Sheet]], remarks: Sequence[Row] = ()
) -> Outgoing:
    """The same for a hero who joins no fight."""
    desk, sheet = written[0]
    try:
        whole = [(each, roster.inflected(its_sheet)) for each, its_sheet in written]
        return await entry.save(context, whole, remarks)
    except SheetRefusal as refusal:
        return _mending(context, desk, _begun(desk, sheet).but(hero=sheet.name), refusal, remarks)


def _mending(
    context: UpdateContext,
    desk: Desk,
    memo: HalfBuilt,
    refusal: SheetRefusal,
    remarks: Sequence[Row],
) -> Outgoing:
    place, problems = _problem(desk, refusal)
    memo = memo.but(sheet=memo.sheet.with_value(refusal.field, ""), place=place)
    return _builder(context, desk, memo, [*problems, *remarks])


def _problem(desk: Desk, refusal: SheetRefusal) -> tuple[int | None, list[Row]]:
    for place, field in enumerate(views.form(desk)):
        if field.key == refusal.field:
            return place, views.field_problem(field, refusal.note)
    return None, [refusal.note]


async def finished(
    context: UpdateContext, desk: Desk, memo: HalfBuilt, remarks: Sequence[Row] = ()
) -> Outgoing:
    """A new hero never takes the place of a namesake."""
    name = memo.sheet.name
    if desk.fight:
        return await entered(context, memo.sheet, remarks)
    known = await sheets.of_hero(context.db, context.user.id, name)
    if fold(name) != fold(memo.hero) and desk.rulebook in known:
        return _builder(context, desk, memo.but(place=None), [say("hero_exists", name=name)])
    context.drop(HalfBuilt)
    return await saved(context, [(desk, memo.sheet)], remarks)


def _fill(context: UpdateContext, desk: Desk, memo: HalfBuilt, place: int, value: str) -> None:
    field = views.form(desk)[place]
    filled = memo.sheet.with_value(field.key, value)
    try:
        desk.book.admit(filled.fields)
    except SheetRefusal as refusal:
        problems = _problem(desk, refusal)[1]
        return context.turn_page(_builder(context, desk, memo.but(place=place), problems))
    following = place if field.many and field.choices else _following(desk, memo, place)
    context.turn_page(_builder(context, desk, memo.but(sheet=filled, place=following)))


def _following(desk: Desk, memo: HalfBuilt, place: int) -> int | None:
    """A new sheet is led through the essential fields."""
    is_led = views.form(desk)[place].essential and not memo.hero
    return _next_essential(desk, place) if is_led else None


def _toggled(sheet: Sheet, field: SheetField, choice: str) -> str:
    if not field.many:
        return choice
    items = split_outside_brackets(sheet.value(field.key))
    others = [item for item in items if fold(item) != fold(choice)]
    return ", ".join(others if others != items else [*items, choice])


async def start(context: UpdateContext, press: SheetPress) -> Outgoing:
    """«Вступить» takes the hero played last, if there is one."""
    fight = context.fight().fight
    if press.op == "new":
        return fresh_builder(context, Desk.of(context.fight()))
    if not press.user and fight.characters(context.user):
        raise say.refusal("already_joined")
    chosen = await sheets.by_id(context.db, context.user.id, press.field)
    recent = (await roster.recent(context, fight.rulebook)).values()
    free = (sheet for sheet in recent if press.user or sheet.name not in fight.seats)
    if not (hero := chosen or next(free, None)):
        return fresh_builder(context, Desk.of(context.fight()))
    return await entered(context, await roster.sheet_of(context, hero.name, fight.rulebook) or hero)


async def press(context: UpdateContext, pressed: SheetPress) -> None:
    """A button of the builder itself."""
    memo, place = await building(context), pressed.field
    desk = await desk_of(context, memo) if memo and memo.fight == pressed.fight else None
    if not memo or not desk or place >= len(views.form(desk)):
        raise say.refusal("sheet_wizard_closed" if pressed.fight else "hero_wizard_closed")
    field = views.form(desk)[place]
    if pressed.op == "done":
        context.turn_page(await finished(context, desk, memo))
    elif pressed.op == "choose" and pressed.choice < len(field.choices):
        value = _toggled(memo.sheet, field, field.choices[pressed.choice])
        _fill(context, desk, memo, place, value)
    elif pressed.op == "next":
        context.turn_page(_builder(context, desk, memo.but(place=_following(desk, memo, place))))
    elif pressed.op == "field" and field.choices:
        context.turn_page(_builder(context, desk, memo.but(place=place)))
    else:
        example = field.example.rpartition(": ")[2].removeprefix(field.label).strip()
        question = say("write_field", label=field.label, example=example)
        ask(context, "field", question, prefix=f"{place} ")


async def write_in(context: UpdateContext, place: int | None, value: str) -> None:
    """A value of the user's own for the field at this place in the form."""
    memo = await building(context)
    desk = await desk_of(context, memo) if memo else None
    if not memo or not desk or place is None or place >= len(views.form(desk)):
        raise say.refusal("sheet_not_started")
    field = views.form(desk)[place]
    earlier = memo.sheet.value(field.key) if field.many and not is_nothing(value) else ""
    _fill(context, desk, memo, place, f"{earlier}, {value}" if earlier else value)


async def take_answer(context: UpdateContext, memo: HalfBuilt, typed: str) -> bool:
    """False unless it is a choice on show, a list with one, or the name that was asked for."""
    desk = await desk_of(context, memo)
    if memo.place is None:
        is_name = _is_nameless(context, desk, memo) and bool(_NAME.fullmatch(typed))
        if is_name:
            _fill(context, desk, memo, 0, typed)
        return is_name
    field = views.form(desk)[memo.place]
    if choice := closest(typed, field.choices, cutoff=1):
        _fill(context, desk, memo, memo.place, _toggled(memo.sheet, field, choice))
        return True
    items = split_outside_brackets(typed) if field.many else []
    if is_list := any(closest(item, field.choices, cutoff=1) for item in items):
        await write_in(context, memo.place, typed)
    return is_list
