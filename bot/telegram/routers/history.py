"""/history, /rating and /chronicle."""

import asyncio

from bot.models.outgoing import Outgoing
from bot.storage import chronicle, past_fights, standings
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.numbers import parse_page
from bot.views.history import FIGHTS_A_PAGE, HEROES_A_PAGE, history_message, rating_message
from bot.views.report.campaign import chronicle_message
from bot.words import say


def _page(typed: str, items: int, per_page: int) -> int:
    """One past the end is the last."""
    return min(parse_page(typed), max(1, -(-items // per_page)))


def _show(context: UpdateContext, message: Outgoing, typed: str) -> None:
    """A button that names no page is on some other menu, which stays."""
    (context.turn_page if typed else context.reply)(message)


@command("history")
async def history(context: UpdateContext, typed: str) -> None:
    db, chat = context.db, context.place.chat
    total = await past_fights.count(db, chat)
    page = _page(typed, total, FIGHTS_A_PAGE)
    fights = await past_fights.up_to(db, chat, total - (page - 1) * FIGHTS_A_PAGE, FIGHTS_A_PAGE)
    _show(context, history_message(fights, total, page), typed)


@command("rating")
async def rating(context: UpdateContext, typed: str) -> None:
    db, chat = context.db, context.place.chat
    total = await standings.count_ranked(db, chat)
    page = _page(typed, total, HEROES_A_PAGE)
    heroes = await standings.ranked(db, chat, HEROES_A_PAGE, (page - 1) * HEROES_A_PAGE)
    _show(context, rating_message(heroes, page, more=page * HEROES_A_PAGE < total), typed)


@command("chronicle")
async def campaign_page(context: UpdateContext, typed: str) -> None:
    part = await chronicle.read(context.db, context.place.chat, parse_page(typed))
    if not part.hero_count and not part.fight_count:
        raise say.refusal("no_stats")
    context.reply(await asyncio.to_thread(chronicle_message, part))
