"""The steps of building a sheet by buttons. What is built so far waits in a memo."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import nlp
from bot.models.outgoing import Outgoing
from bot.storage import sheets
from bot.telegram.commands import ask
from bot.telegram.context import UpdateContext
from bot.views import sheet as views
from bot.views.layout import Row, compose
from bot.views.presses import SheetPress
from bot.words import say
from models.base import Frozen
from rules.engine import lobby
from rules.engine.session import Session
from rules.engine.words import say as engine_say
from rules.kit.fields import SheetRefusal
from rules.kit.names import look, visible
from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.sheets import MAX_NAME, Sheet
from rules.kit.typed import closest, split_outside_brackets

_KEPT_FOR = 24 * 3600
_NAME = re.compile(r"[А-ЯЁA-Z][\w'’-]+(?: (?:де |фон |ван |из )?[А-ЯЁA-Z\d][\w'’-]*){0,2}")


class HalfBuilt(Frozen):
    fight: int
    sheet: Sheet
    place: int | None = None  # the field whose choices are on show


def live_fight(context: UpdateContext, number: int = 0) -> Session:
    if not context.fight(number).live:
        raise engine_say.refusal("fight_over")
    return context.fight()


async def building(context: UpdateContext) -> HalfBuilt | None:
    memo = await context.recall(HalfBuilt, _KEPT_FOR)
    return memo if memo and context.live and memo.fight == context.live.fight.id else None


async def _half_built(context: UpdateContext) -> Sheet | None:
    memo = await building(context)
    return memo.sheet if memo else None


def _blank(context: UpdateContext) -> Sheet:
    words = visible(context.user.name).replace(":", "").split()
    name = words[0][: MAX_NAME - 3] if words else say("default_name")
    taken = set(map(look, context.fight().fight.seats))
    names = (name, *(f"{name} {number}" for number in range(2, 99)))
    return Sheet(name=next(name for name in names if look(name) not in taken))


def _builder(
    context: UpdateContext, sheet: Sheet, place: int | None = None, problems: Sequence[Row] = ()
) -> Outgoing:
    context.keep(HalfBuilt(fight=context.fight().fight.id, sheet=sheet, place=place))
    asks_name = sheet.name == _blank(context).name
    return views.builder_message(
        context.fight(), context.user.id, sheet, place, problems, asks_name=asks_name
    )


def fresh_builder(context: UpdateContext) -> Outgoing:
    """A fight that takes nobody more says so now, and not after the whole sheet is built."""
    session, sheet = context.fight(), _blank(context)
    with suppress(SheetRefusal):
        lobby.entering(session, session.board, sheet)
    return _builder(context, sheet, _next_essential(context, -1))


def _next_essential(context: UpdateContext, after: int) -> int | None:
    form = views.form(context.fight())
    return next((n for n, field in enumerate(form) if n > after and field.essential), None)


async def completed(context: UpdateContext, typed: Sheet, saved: Iterable[Sheet]) -> Sheet:
    """A typed sheet adds to the one that is half built, and a bare name recalls a saved one.

    With no name, it adds to the user's own fighter.
    """
    fight = context.fight().fight
    own = [fight.seats[name].sheet for name in fight.characters(context.user)]
    sheet, unfinished = typed, await _half_built(context)
    if unfinished and fold(sheet.name) in ("", fold(unfinished.name)):
        sheet = unfinished.updated(sheet)
    elif own and not sheet.name:
        if len(own) > 1:
            raise say.refusal("whose_sheet", name=own[0].name)
        sheet = own[0].updated(sheet)
    elif not sheet.fields:
        namesakes = (old for old in (*own, *saved) if fold(old.name) == fold(sheet.name))
        sheet = next(namesakes, Sheet()).updated(sheet)
    return sheet.but(name=sheet.name or _blank(context).name)


async def entered(context: UpdateContext, sheet: Sheet, remarks: Sequence[Row] = ()) -> Outgoing:
    """Join, and echo the sheet; or keep what was understood, and offer to mend the rest."""
    session = context.fight()
    gender = sheet.gender or nlp.guess_gender(sheet.name)
    whole = sheet.but(gender=gender, cases=nlp.decline(sheet.name, gender))
    try:
        name = await context.act(lobby.join, whole)
    except SheetRefusal as refusal:
        place, problems = _problem(session, refusal)
        return _builder(context, sheet.with_value(refusal.field, ""), place, [*problems, *remarks])
    context.drop(HalfBuilt)
    context.writes.append(
        sheets.save(context.user.id, session.fight.rulebook, whole, context.world.now)
    )
    if name is None:
        return compose([say("join_requested"), *remarks])
    return views.joined_message(session, name, remarks)


def _problem(session: Session, refusal: SheetRefusal) -> tuple[int | None, list[Row]]:
    for place, field in enumerate(views.form(session)):
        if field.key == refusal.field:
            return place, views.field_problem(field, refusal.note)
    return None, [refusal.note]


def _fill(context: UpdateContext, sheet: Sheet, place: int, value: str) -> None:
    session = context.fight()
    field = views.form(session)[place]
    filled = sheet.with_value(field.key, value)
    try:
        session.book.admit(filled.fields)
    except SheetRefusal as refusal:
        return context.turn_page(_builder(context, sheet, place, _problem(session, refusal)[1]))
    following = _next_essential(context, place) if field.essential else None
    context.turn_page(_builder(context, filled, place if field.many else following))


def _toggled(sheet: Sheet, field: SheetField, choice: str) -> str:
    if not field.many:
        return choice
    items = split_outside_brackets(sheet.value(field.key))
    others = [item for item in items if fold(item) != fold(choice)]
    return ", ".join(others if others != items else [*items, choice])


async def start(context: UpdateContext, press: SheetPress) -> Outgoing:
    """«Вступить» takes the character played last, if there is one."""
    fight = context.fight().fight
    saved = await sheets.saved(context.db, context.user.id, fight.rulebook)
    free = {n: sheet for n, sheet in saved.items() if press.user or sheet.name not in fight.seats}
    if press.op == "saved" and not press.user and fight.characters(context.user):
        raise say.refusal("already_joined")
    if press.op == "saved" and free:
        return await entered(context, free.get(press.field) or next(iter(free.values())))
    return fresh_builder(context)


async def press(context: UpdateContext, pressed: SheetPress) -> None:
    """A button of the builder itself."""
    sheet, form = await _half_built(context), views.form(context.fight())
    if not sheet or pressed.field >= len(form):
        raise say.refusal("sheet_wizard_closed")
    field = form[pressed.field]
    if pressed.op == "done":
        context.turn_page(await entered(context, sheet))
    elif pressed.op == "choose" and pressed.choice < len(field.choices):
        _fill(context, sheet, pressed.field, _toggled(sheet, field, field.choices[pressed.choice]))
    elif pressed.op == "next":
        following = _next_essential(context, pressed.field) if field.essential else None
        context.turn_page(_builder(context, sheet, following))
    elif pressed.op == "field" and field.choices:
        context.turn_page(_builder(context, sheet, pressed.field))
    else:
        example = field.example.rpartition(": ")[2].removeprefix(field.label).strip()
        question = say("write_field", label=field.label, example=example)
        ask(context, "field", question, prefix=f"{pressed.field} ")


async def write_in(context: UpdateContext, place: int | None, value: str) -> None:
    """A value of the user's own for the field at this place in the form."""
    sheet, form = await _half_built(context), views.form(live_fight(context))
    if not sheet or place is None or place >= len(form):
        raise say.refusal("sheet_not_started")
    earlier = sheet.value(form[place].key) if form[place].many else ""
    _fill(context, sheet, place, f"{earlier}, {value}" if earlier else value)


def take_answer(context: UpdateContext, memo: HalfBuilt, typed: str) -> bool:
    """False if it is neither one of the choices on show nor the name that was asked for."""
    sheet, place = memo.sheet, memo.place
    if place is None:
        is_name = sheet.name == _blank(context).name and bool(_NAME.fullmatch(typed))
        if is_name:
            _fill(context, sheet, 0, typed)
        return is_name
    field = views.form(context.fight())[place]
    if choice := closest(typed, field.choices, cutoff=1):
        _fill(context, sheet, place, _toggled(sheet, field, choice))
    return bool(choice)
