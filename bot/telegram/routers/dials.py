"""/set: changing any figure by hand, typed or by buttons."""

from aiogram import Router
from aiogram.types import CallbackQuery

from bot.telegram.commands import ask, command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.dials import leading_dial, leading_fighter, value_and_reason
from bot.views import dials as views
from bot.views.layout import clip, compose
from bot.views.presses import DialPress
from bot.words import say
from models.flow import Dial
from models.note import Refusal
from rules.engine import proposals
from rules.engine.roles import Denied, Right, require
from rules.engine.words import say as engine_say

router = Router()


@command("set")
async def set_figure(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    require(session.fight, context.user, Right.PROPOSE)
    names = [fighter.name for fighter in session.board.fighters]
    if not names:
        raise engine_say.refusal("too_few")
    who, rest = leading_fighter(typed, names)
    if not who:
        unknown = say("unknown_fighter", name=clip(typed.split()[0], 40)) if typed else ""
        return context.reply(views.fighters_menu(session, unknown))
    dials = session.book.dials(session.board, who)
    place, value = leading_dial(rest, dials)
    if place is None:
        unknown = say("unknown_dial", name=clip(rest.split()[0], 40)) if rest else ""
        return context.reply(views.dials_menu(session, names.index(who), unknown))
    if not value:
        return context.reply(views.values_menu(session, names.index(who), place))
    await _change(context, who, dials[place], value)


async def _change(context: UpdateContext, who: str, dial: Dial, typed: str) -> None:
    value, reason = value_and_reason(dial, typed)
    try:
        await context.act(proposals.ask_adjust, who, dial.key, value[:200], clip(reason, 200))
    except Denied:
        raise
    except Refusal as refusal:
        example = dial.options[0].label if dial.options else dial.value
        hint = say("bad_value", who=who, label=dial.label, refusal=refusal, example=example)
        raise Refusal(hint) from refusal


@router.callback_query(DialPress.filter())
async def pressed(query: CallbackQuery, context: UpdateContext, callback_data: DialPress) -> None:
    press, session = callback_data, context.fight(callback_data.fight)
    require(session.fight, context.user, Right.PROPOSE)
    fighters = dict(enumerate(session.board.fighters))
    if press.fighter not in fighters:
        raise engine_say.refusal("move_gone")
    who = fighters[press.fighter].name
    dial = dict(enumerate(session.book.dials(session.board, who))).get(press.dial)
    if not dial or press.head != session.fight.head:  # the list may have changed under the menu
        context.turn_page(views.dials_menu(session, press.fighter))
    elif 0 <= press.option < len(dial.options):
        value = dial.options[press.option].value
        await context.act(proposals.ask_adjust, who, dial.key, value, "")
        context.turn_page(compose([f"{who}, {dial.label}: {dial.options[press.option].label}."]))
    elif press.option == views.TYPED or not dial.options:
        question = say("ask_value", who=who, label=dial.label)
        ask(context, "set", question, prefix=f"{who} {dial.label} ")
    else:
        context.turn_page(views.values_menu(session, press.fighter, press.dial))
