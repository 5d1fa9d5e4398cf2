"""Joining with a sheet: typed, saved from an earlier fight, or built by buttons."""

from aiogram import F, Router
from aiogram.dispatcher.event.bases import SkipHandler
from aiogram.types import CallbackQuery, Message

from bot.storage import sheets
from bot.telegram import wizard
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.speed import When
from bot.views import sheet as views
from bot.views.presses import SheetPress
from bot.words import say
from rules.kit.sheet_parser import parse_sheet

router = Router()

_LONGEST_CHOICE = 40


@command("join")
async def join(context: UpdateContext, typed: str) -> None:
    session = wizard.live_fight(context)
    saved = await sheets.saved(context.db, context.user.id, session.fight.rulebook)
    if not typed:
        fresh = not saved and wizard.fresh_builder(context)
        return context.reply(fresh or views.saved_message(session, context.user.id, saved))
    parsed = parse_sheet(typed, session.book.form)
    sheet = await wizard.completed(context, parsed.sheet, saved.values())
    context.reply(await wizard.entered(context, sheet, views.unknown_rows(session, parsed.unknown)))


@command("field")
async def typed_field(context: UpdateContext, typed: str) -> None:
    """The answer to «Вписать своё»: the field's place in the form, then its value."""
    place, _, value = typed.partition(" ")
    await wizard.write_in(context, int(place) if place.isdecimal() else None, value)


@router.callback_query(SheetPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: SheetPress) -> None:
    press = callback_data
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
    is_newcomer = session and not session.fight.characters(context.user)
    return await wizard.building(context) if is_newcomer else None


@router.message(When(F.text.regexp(r"[;|]|:.*\n|\n.*:", mode="search")))
async def typed_beside_builder(message: Message, context: UpdateContext) -> None:
    """Asked for a sheet, people also answer by typing or pasting it."""
    if not await _newcomers_sheet(context):
        raise SkipHandler
    await join(context, message.text or "")


@router.message(When(F.text.len() <= _LONGEST_CHOICE))
async def typed_choice(message: Message, context: UpdateContext) -> None:
    """Asked «Уровень?», people also type «4». Anything but a choice or the name is chatter."""
    memo = await _newcomers_sheet(context)
    if not memo or not wizard.take_answer(context, memo, (message.text or "").strip()):
        raise SkipHandler
