"""Joining with a sheet: typed, saved from an earlier fight, or built by buttons."""

import re
from collections.abc import Sequence
from contextlib import suppress

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Message

import nlp
from bot.models.outgoing import Outgoing
from bot.storage import sheets
from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.speed import When
from bot.views import sheet as views
from bot.views.layout import Row
from bot.views.presses import SheetPress
from models.base import Frozen
from models.note import Refusal
from rules.engine import lobby
from rules.engine.session import Session
from rules.engine.words import say
from rules.kit.phrases import fold
from rules.kit.rulebook import SheetRefusal
from rules.kit.ruleset import SheetField
from rules.kit.sheets import MAX_NAME, Sheet, TypedSheet, parse_sheet
from rules.kit.typed import closest, split_outside_brackets

router = Router()

_KEPT_FOR = 24 * 3600
_LONGEST_CHOICE = 40
_NAME = re.compile(r"[А-ЯЁA-Z][\w'’-]+(?: (?:де |фон |ван |из )?[А-ЯЁA-Z\d][\w'’-]*){0,2}")
_NAME_THEN_FIELDS = re.compile(r"((?:[А-ЯЁA-Z][\w-]* +)+)([а-яё][^;,\n]*)(.*)", re.DOTALL)


class HalfBuilt(Frozen):
    fight: int
    sheet: Sheet
    place: int | None = None  # the field whose choices are on show


def _open_fight(context: UpdateContext, number: int = 0) -> Session:
    if not context.fight(number).live:
        raise say.refusal("fight_over")
    return context.fight()


async def _building(context: UpdateContext) -> HalfBuilt | None:
    memo = await context.recall(HalfBuilt, _KEPT_FOR)
    return memo if memo and context.live and memo.fight == context.live.fight.id else None


async def _half_built(context: UpdateContext) -> Sheet | None:
    memo = await _building(context)
    return memo.sheet if memo else None


def _blank(context: UpdateContext) -> Sheet:
    name = context.user.name.split()[0].replace(":", "")[: MAX_NAME - 3] or "Боец"
    taken = set(map(fold, context.fight().fight.seats))
    names = (name, *(f"{name} {number}" for number in range(2, 99)))
    return Sheet(name=next(name for name in names if fold(name) not in taken))


def _builder(
    context: UpdateContext, sheet: Sheet, place: int | None = None, problems: Sequence[Row] = ()
) -> Outgoing:
    context.keep(HalfBuilt(fight=context.fight().fight.id, sheet=sheet, place=place))
    asks_name = sheet.name == _blank(context).name
    return views.builder_message(
        context.fight(), context.user.id, sheet, place, problems, asks_name=asks_name
    )


def _fresh_builder(context: UpdateContext) -> Outgoing:
    """A fight that takes nobody more says so now, and not after the whole sheet is built."""
    session, sheet = context.fight(), _blank(context)
    with suppress(SheetRefusal):
        lobby.entering(session, session.board, sheet)
    return _builder(context, sheet, _next_essential(context, -1))


def _next_essential(context: UpdateContext, after: int) -> int | None:
    form = views.form(context.fight())
    return next((n for n, field in enumerate(form) if n > after and field.essential), None)


@command("join", "вступить", "анкета", menu="вступить в бой")
async def join(context: UpdateContext, typed: str) -> None:
    session = _open_fight(context)
    saved = await sheets.saved(context.db, context.user.id, session.fight.rulebook)
    if not typed:
        fresh = not saved and _fresh_builder(context)
        return context.reply(fresh or views.saved_message(session, context.user.id, saved))
    parsed = _parsed(typed, session.book.form)
    sheet, unfinished = parsed.sheet, await _half_built(context)
    if unfinished and fold(sheet.name) in ("", fold(unfinished.name)):
        sheet = unfinished.updated(sheet)
    elif not sheet.fields:
        namesakes = (old for old in saved.values() if fold(old.name) == fold(sheet.name))
        sheet = next(namesakes, Sheet()).updated(sheet)
    sheet = sheet.but(name=sheet.name or _blank(context).name)
    context.reply(await _entered(context, sheet, views.unknown_rows(session, parsed.unknown)))


def _parsed(typed: str, form: Sequence[SheetField]) -> TypedSheet:
    """«Антон маг» is a name and a field, while «Анна де Бейль» is a name."""
    if found := _NAME_THEN_FIELDS.fullmatch(typed):
        # «с ножом» is asked for again: cards would repeat it in the wrong case.
        first, *carried = re.split(r" (?=со? )", found[2])
        head = f"{found[1]}; {first}"
        if parse_sheet(head, form).sheet.fields:
            parsed = parse_sheet(head + found[3], form)
            return parsed.but(unknown=(*carried, *parsed.unknown))
    return parse_sheet(typed, form)


async def _entered(context: UpdateContext, sheet: Sheet, remarks: Sequence[Row] = ()) -> Outgoing:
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
    return views.joined_message(session, name, remarks)


def _problem(session: Session, refusal: SheetRefusal) -> tuple[int | None, list[Row]]:
    for place, field in enumerate(views.form(session)):
        if field.key == refusal.field:
            return place, views.field_problem(field, refusal.note)
    return None, [refusal.note]


@command("field")
async def typed_field(context: UpdateContext, typed: str) -> None:
    """The answer to «Вписать своё»: the field's place in the form, then its value."""
    sheet, form = await _half_built(context), views.form(_open_fight(context))
    place, _, value = typed.partition(" ")
    if not sheet or not place.isdigit() or int(place) >= len(form):
        raise Refusal("Анкета не начата: /join")
    field = form[int(place)]
    earlier = sheet.value(field.key) if field.many else ""
    _fill(context, sheet, int(place), f"{earlier}, {value}" if earlier else value)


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


@router.callback_query(SheetPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: SheetPress) -> None:
    press, session = callback_data, _open_fight(context, callback_data.fight)
    if press.user not in (0, context.user.id):
        raise Refusal("Это чужая анкета. Своя: /join")
    if press.op in ("saved", "new"):
        show = context.turn_page if press.user else context.reply  # the lobby itself stays
        return show(await _start(context, press))
    sheet, form = await _half_built(context), views.form(session)
    if not sheet or press.field >= len(form):
        raise Refusal("Эта анкета уже закрыта. Новая: /join")
    field = form[press.field]
    if press.op == "done":
        context.turn_page(await _entered(context, sheet))
    elif press.op == "choose" and press.choice < len(field.choices):
        _fill(context, sheet, press.field, _toggled(sheet, field, field.choices[press.choice]))
    elif press.op == "next":
        following = _next_essential(context, press.field) if field.essential else None
        context.turn_page(_builder(context, sheet, following))
    elif press.op == "field" and field.choices:
        context.turn_page(_builder(context, sheet, press.field))
    else:
        example = field.example.rpartition(": ")[2].removeprefix(field.label).strip()
        question = f"впишите поле «{field.label}». Например: {example}"
        ask(context, "field", question, prefix=f"{press.field} ")


async def _start(context: UpdateContext, press: SheetPress) -> Outgoing:
    """«Вступить» takes the character played last, if there is one."""
    fight = context.fight().fight
    saved = await sheets.saved(context.db, context.user.id, fight.rulebook)
    free = {n: sheet for n, sheet in saved.items() if press.user or sheet.name not in fight.seats}
    if press.op == "saved" and not press.user and fight.characters(context.user):
        raise Refusal("Вы уже в бою. Ещё один персонаж — «Новый герой».")
    if press.op == "saved" and free:
        return await _entered(context, free.get(press.field) or next(iter(free.values())))
    return _fresh_builder(context)


@router.message(When(F.text.contains(";")))
async def typed_beside_builder(message: Message, context: UpdateContext) -> None:
    """Asked for a sheet, people also answer by typing it."""
    session = context.live
    if not session or session.fight.characters(context.user) or not await _half_built(context):
        raise SkipHandler
    await join(context, message.text or "")


@router.message(When(F.text.len() <= _LONGEST_CHOICE))
async def typed_choice(message: Message, context: UpdateContext) -> None:
    """Asked «Уровень?», people also type «4». Anything but a choice or the name is chatter."""
    session = context.live
    memo = (
        await _building(context) if session and not session.fight.characters(context.user) else None
    )
    typed = (message.text or "").strip()
    if (
        memo
        and memo.place is None
        and memo.sheet.name == _blank(context).name
        and _NAME.fullmatch(typed)
    ):
        return _fill(context, memo.sheet, 0, typed)
    if not memo or memo.place is None:
        raise SkipHandler
    field = views.form(context.fight())[memo.place]
    choice = closest(typed, field.choices, cutoff=1)
    if not choice:
        raise SkipHandler
    _fill(context, memo.sheet, memo.place, _toggled(memo.sheet, field, choice))
