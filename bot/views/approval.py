"""Asking a master about a sheet."""

from collections.abc import Sequence

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold, Text

from bot.models.chat import ChatSettings
from bot.models.desk import Desk
from bot.models.hero import Hero
from bot.models.outgoing import Outgoing
from bot.views.heroes import approval_buttons, described
from bot.views.layout import Row, button, clip, compose
from bot.views.mentions import mentions
from bot.words import say
from rules.engine.state import User
from rules.kit.sheets import Sheet

_MOST_CALLED = 4


class AmendPress(CallbackData, prefix="hm"):
    """Approves a rulebook's own change to a sheet, in a fight."""

    fight: int
    move: int
    result: int  # a checksum of the sheet that the master was shown


def _call(settings: ChatSettings) -> Row:
    masters = [User(id=user, name=name) for user, name in settings.masters.items()]
    called = (mentions(masters[:_MOST_CALLED]), ": ") if masters else ()
    return Text(*called, say("approval_call" if masters else "approval_call_admins"))


def _in_words(desk: Desk, sheet: Sheet) -> str:
    also = say("approval_nicknames", nicknames=", ".join(sheet.nicknames))
    return described(desk, sheet.fields) + (clip(also, 200) if sheet.nicknames else "")


def request_message(
    hero: Hero, desk: Desk, settings: ChatSettings, remarks: Sequence[Row] = ()
) -> Outgoing:
    request, old = hero.request_under(desk.rulebook), hero.accepted.get(desk.rulebook)
    if not request or request.declined:
        return compose([say("sheet_declined", name=hero.name), *remarks])
    rows: list[Row] = [
        Text(say("approval_title"), Bold(hero.name), f" ({clip(hero.owner.name, 64)})"),
        say("approval_was", sheet=_in_words(desk, old)) if old else "",
        say("approval_now" if old else "approval_new", sheet=_in_words(desk, request.sheet)),
        "" if settings.approves_sheets else say("approval_for_wear"),
    ]
    rows = [*filter(None, rows), *remarks, "", _call(settings)]
    return compose(rows, [approval_buttons(hero, request.number)])


def amend_message(name: str, sheet: str, settings: ChatSettings, press: AmendPress) -> Outgoing:
    rows: list[Row] = [
        Text(say("approval_title"), Bold(name)),
        say("approval_now", sheet=clip(sheet, 1200)),
    ]
    approve = button(say("approve_button"), press, "success")
    return compose([*rows, "", _call(settings)], [[approve]])
