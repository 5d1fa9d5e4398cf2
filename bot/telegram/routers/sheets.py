"""Joining with a sheet: typed, saved from an earlier fight, or built by buttons."""

import re
from collections.abc import Sequence
from contextlib import suppress

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Message

import nlp
from bot.storage import sheets
from bot.telegram.commands import ask, command
from bot.telegram.visit import Visit
from bot.views import sheet as views
from bot.views.outgoing import Outgoing, Row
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


def _open_fight(visit: Visit, number: int = 0) -> Session:
    if not visit.fight(number).live:
        raise say.refusal("fight_over")
    return visit.fight()


async def _building(visit: Visit) -> HalfBuilt | None:
    memo = await visit.recall(HalfBuilt, _KEPT_FOR)
    return memo if memo and visit.live and memo.fight == visit.live.fight.id else None


async def _half_built(visit: Visit) -> Sheet | None:
    memo = await _building(visit)
    return memo.sheet if memo else None


def _blank(visit: Visit) -> Sheet:
    name = visit.user.name.split()[0].replace(":", "")[: MAX_NAME - 3] or "Боец"
    taken = set(map(fold, visit.fight().fight.seats))
    names = (name, *(f"{name} {number}" for number in range(2, 99)))
    return Sheet(name=next(name for name in names if fold(name) not in taken))


def _builder(
    visit: Visit, sheet: Sheet, place: int | None = None, problems: Sequence[Row] = ()
) -> Outgoing:
    visit.keep(HalfBuilt(fight=visit.fight().fight.id, sheet=sheet, place=place))
    asks_name = sheet.name == _blank(visit).name
    return views.builder_message(
        visit.fight(), visit.user.id, sheet, place, problems, asks_name=asks_name
    )


def _fresh_builder(visit: Visit) -> Outgoing:
    """A fight that takes nobody more says so now, and not after the whole sheet is built."""
    session, sheet = visit.fight(), _blank(visit)
    with suppress(SheetRefusal):
        lobby.entering(session, session.board, sheet)
    return _builder(visit, sheet, _next_essential(visit, -1))


def _next_essential(visit: Visit, after: int) -> int | None:
    form = views.form(visit.fight())
    return next((n for n, field in enumerate(form) if n > after and field.essential), None)


@command("join", "вступить", "анкета", menu="вступить в бой")
async def join(visit: Visit, typed: str) -> None:
    session = _open_fight(visit)
    saved = await sheets.saved(visit.db, visit.user.id, session.fight.rulebook)
    if not typed:
        fresh = not saved and _fresh_builder(visit)
        return visit.reply(fresh or views.saved_message(session, visit.user.id, saved))
    parsed = _parsed(typed, session.book.form)
    sheet, unfinished = parsed.sheet, await _half_built(visit)
    if unfinished and fold(sheet.name) in ("", fold(unfinished.name)):
        sheet = unfinished.updated(sheet)
    elif not sheet.fields:
        namesakes = (old for old in saved.values() if fold(old.name) == fold(sheet.name))
        sheet = next(namesakes, Sheet()).updated(sheet)
    sheet = sheet.but(name=sheet.name or _blank(visit).name)
    visit.reply(await _entered(visit, sheet, views.unknown_rows(session, parsed.unknown)))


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


async def _entered(visit: Visit, sheet: Sheet, remarks: Sequence[Row] = ()) -> Outgoing:
    """Join, and echo the sheet; or keep what was understood, and offer to mend the rest."""
    session = visit.fight()
    gender = sheet.gender or nlp.guess_gender(sheet.name)
    whole = sheet.but(gender=gender, cases=nlp.decline(sheet.name, gender))
    try:
        name = await visit.act(lobby.join, whole)
    except SheetRefusal as refusal:
        place, problems = _problem(session, refusal)
        return _builder(visit, sheet.with_value(refusal.field, ""), place, [*problems, *remarks])
    visit.drop(HalfBuilt)
    visit.writes.append(sheets.save(visit.user.id, session.fight.rulebook, whole, visit.world.now))
    return views.joined_message(session, name, remarks)


def _problem(session: Session, refusal: SheetRefusal) -> tuple[int | None, list[Row]]:
    for place, field in enumerate(views.form(session)):
        if field.key == refusal.field:
            return place, views.field_problem(field, refusal.note)
    return None, [refusal.note]


@command("field")
async def typed_field(visit: Visit, typed: str) -> None:
    """The answer to «Вписать своё»: the field's place in the form, then its value."""
    sheet, form = await _half_built(visit), views.form(_open_fight(visit))
    place, _, value = typed.partition(" ")
    if not sheet or not place.isdigit() or int(place) >= len(form):
        raise Refusal("Анкета не начата: /join")
    field = form[int(place)]
    earlier = sheet.value(field.key) if field.many else ""
    _fill(visit, sheet, int(place), f"{earlier}, {value}" if earlier else value)


def _fill(visit: Visit, sheet: Sheet, place: int, value: str) -> None:
    session = visit.fight()
    field = views.form(session)[place]
    filled = sheet.with_value(field.key, value)
    try:
        session.book.admit(filled.fields)
    except SheetRefusal as refusal:
        return visit.turn_page(_builder(visit, sheet, place, _problem(session, refusal)[1]))
    following = _next_essential(visit, place) if field.essential else None
    visit.turn_page(_builder(visit, filled, place if field.many else following))


def _toggled(sheet: Sheet, field: SheetField, choice: str) -> str:
    if not field.many:
        return choice
    items = split_outside_brackets(sheet.value(field.key))
    others = [item for item in items if fold(item) != fold(choice)]
    return ", ".join(others if others != items else [*items, choice])


@router.callback_query(SheetPress.filter())
async def pressed(query: CallbackQuery, visit: Visit, callback_data: SheetPress) -> None:
    press, session = callback_data, _open_fight(visit, callback_data.fight)
    if press.user not in (0, visit.user.id):
        raise Refusal("Это чужая анкета. Своя: /join")
    if press.op in ("saved", "new"):
        show = visit.turn_page if press.user else visit.reply  # the lobby itself stays
        return show(await _start(visit, press))
    sheet, form = await _half_built(visit), views.form(session)
    if not sheet or press.field >= len(form):
        raise Refusal("Эта анкета уже закрыта. Новая: /join")
    field = form[press.field]
    if press.op == "done":
        visit.turn_page(await _entered(visit, sheet))
    elif press.op == "choose" and press.choice < len(field.choices):
        _fill(visit, sheet, press.field, _toggled(sheet, field, field.choices[press.choice]))
    elif press.op == "next":
        following = _next_essential(visit, press.field) if field.essential else None
        visit.turn_page(_builder(visit, sheet, following))
    elif press.op == "field" and field.choices:
        visit.turn_page(_builder(visit, sheet, press.field))
    else:
        example = field.example.rpartition(": ")[2].removeprefix(field.label).strip()
        question = f"впишите поле «{field.label}». Например: {example}"
        ask(visit, "field", question, prefix=f"{press.field} ")


async def _start(visit: Visit, press: SheetPress) -> Outgoing:
    """«Вступить» takes the character played last, if there is one."""
    fight = visit.fight().fight
    saved = await sheets.saved(visit.db, visit.user.id, fight.rulebook)
    free = {n: sheet for n, sheet in saved.items() if press.user or sheet.name not in fight.seats}
    if press.op == "saved" and not press.user and fight.characters(visit.user):
        raise Refusal("Вы уже в бою. Ещё один персонаж — «Новый герой».")
    if press.op == "saved" and free:
        return await _entered(visit, free.get(press.field) or next(iter(free.values())))
    return _fresh_builder(visit)


@router.message(F.text.contains(";"))
async def typed_beside_builder(message: Message, visit: Visit) -> None:
    """Asked for a sheet, people also answer by typing it."""
    session = visit.live
    if not session or session.fight.characters(visit.user) or not await _half_built(visit):
        raise SkipHandler
    await join(visit, message.text or "")


@router.message(F.text.len() <= _LONGEST_CHOICE)
async def typed_choice(message: Message, visit: Visit) -> None:
    """Asked «Уровень?», people also type «4». Anything but a choice or the name is chatter."""
    session = visit.live
    memo = await _building(visit) if session and not session.fight.characters(visit.user) else None
    typed = (message.text or "").strip()
    if (
        memo
        and memo.place is None
        and memo.sheet.name == _blank(visit).name
        and _NAME.fullmatch(typed)
    ):
        return _fill(visit, memo.sheet, 0, typed)
    if not memo or memo.place is None:
        raise SkipHandler
    field = views.form(visit.fight())[memo.place]
    choice = closest(typed, field.choices, cutoff=1)
    if not choice:
        raise SkipHandler
    _fill(visit, memo.sheet, memo.place, _toggled(memo.sheet, field, choice))
