"""Joining with a sheet: typed, saved from an earlier fight, or built by buttons."""

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Message

from bot.models.desk import Desk
from bot.telegram import wizard
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.heroes import roster
from bot.telegram.speed import When
from bot.views import sheet as views
from bot.views.presses import SheetPress
from bot.words import say
from rules.kit.sheet_parser import parse_sheet

router = Router()

_LONGEST_CHOICE = 40
_HEARD_FOR = 600  # seconds; with no fight to end it, a builder must not listen to a chat all day


@command("join")
async def join(context: UpdateContext, typed: str) -> None:
    desk = Desk.of(wizard.live_fight(context))
    if not typed:
        saved = await roster.recent(context, desk.rulebook)
        fresh = not saved and wizard.fresh_builder(context, desk)
        return context.reply(fresh or views.saved_message(desk, context.user.id, saved))
    parsed = parse_sheet(typed, desk.book.form)
    sheet = await wizard.completed(context, parsed.sheet)
    context.reply(await wizard.entered(context, sheet, views.unknown_rows(desk, parsed.unknown)))


@command("field")
async def typed_field(context: UpdateContext, typed: str) -> None:
    """The answer to «Вписать своё»: the field's place in the form, then its value."""
    place, _, value = typed.partition(" ")
    await wizard.write_in(context, int(place) if place.isdecimal() else None, value)


@router.callback_query(SheetPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: SheetPress) -> None:
    press = callback_data
    if press.fight:
        wizard.live_fight(context, press.fight)
    if press.user not in (0, context.user.id):
        raise say.refusal("others_sheet")
    if press.op in ("saved", "new"):
        show = context.turn_page if press.user else context.reply  # the lobby itself stays
        return show(await wizard.start(context, press))
    await wizard.press(context, press)


async def _newcomers_sheet(context: UpdateContext) -> wizard.HalfBuilt | None:
    """What a fighter types is a post, even while they build a second character."""
    session = context.live
    if session and session.fight.characters(context.user):
        return None
    memo = await wizard.building(context)
    return memo if not memo or memo.fight else await wizard.building(context, _HEARD_FOR)


@router.message(When(F.text.regexp(r"[;|]|:.*\n|\n.*:", mode="search")))
async def typed_beside_builder(message: Message, context: UpdateContext) -> None:
    """Asked for a sheet, people also answer by typing or pasting it."""
    if not (memo := await _newcomers_sheet(context)):
        raise SkipHandler
    if memo.fight:
        return await join(context, message.text or "")
    desk = await wizard.desk_of(context, memo)
    parsed = parse_sheet(message.text or "", desk.book.form)
    if not parsed.sheet.fields:
        raise SkipHandler
    memo = memo.but(sheet=memo.sheet.updated(parsed.sheet))
    context.reply(
        await wizard.finished(context, desk, memo, views.unknown_rows(desk, parsed.unknown))
    )


@router.message(When(F.text.len() <= _LONGEST_CHOICE))
async def typed_choice(message: Message, context: UpdateContext) -> None:
    """Asked «Уровень?», people also type «4». Anything but a choice or the name is chatter."""
    memo = await _newcomers_sheet(context)
    if not memo or not await wizard.take_answer(context, memo, (message.text or "").strip()):
        raise SkipHandler
