"""/master: who, beside the admins, may change the chat's rules and words."""

from collections.abc import Mapping

from aiogram.filters.callback_data import CallbackData
from aiogram.utils.formatting import Bold

from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, compose, fitted
from bot.words import say


class MasterPress(CallbackData, prefix="ms"):
    user: int
    appoint: bool


def masters_message(
    masters: Mapping[int, str], candidates: Mapping[int, str], news: str = ""
) -> Outgoing:
    rows: list[Row] = [news, ""] if news else []
    rows += [Bold(say("masters_title" if masters else "masters_none")), *masters.values()]
    rows += ["", say("masters_explained")]
    dismissals = (button(f"✕ {n}", MasterPress(user=u, appoint=False)) for u, n in masters.items())
    offers = (button(f"+ {n}", MasterPress(user=u, appoint=True)) for u, n in candidates.items())
    return compose(rows, [*fitted(dismissals), *fitted(offers)])
