"""/log and /stats."""

import asyncio

from bot.models.outgoing import Attachment
from bot.storage import fights, past_fights, standings
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.numbers import LogRequest, parse_log_request
from bot.views.layout import compose
from bot.views.log import fight_log
from bot.views.report import report
from bot.views.stats import MOST_PLAYERS, stats_message
from bot.words import say
from rules.engine.session import Session


async def _asked_for(context: UpdateContext, asked: LogRequest) -> Session:
    if asked.number is not None:
        return await _by_id(context, await _id_of(context, asked.number))
    if asked.fight is not None:
        return await _by_id(context, asked.fight)
    session = context.fight()
    if session.board.phase != "lobby" or session.fight.rolls:
        return session
    # A lobby has nothing to tell yet.
    earlier = await fights.latest(context.db, context.place, context.world, session.fight.id - 1)
    return earlier or session


async def _id_of(context: UpdateContext, number: int) -> int:
    found = await past_fights.up_to(context.db, context.place.chat, number, 1)
    if not found or found[0].number != number:
        raise say.refusal("no_such_fight")
    return found[0].fight


async def _by_id(context: UpdateContext, fight: int) -> Session:
    place = await past_fights.place_of(context.db, context.place.chat, fight)
    session = place and await fights.latest(context.db, place, context.world, fight)
    if not session:
        raise say.refusal("no_such_fight")
    return session


@command("log")
async def log(context: UpdateContext, typed: str) -> None:
    asked = parse_log_request(typed)
    if not asked:
        raise say.refusal("log_syntax")
    as_json, session = asked.as_json, await _asked_for(context, asked)
    history = await fights.history(context.db, session.fight)
    rolls = await fights.rolls(context.db, session.fight)

    def written() -> str:
        whole = fight_log(session, history, rolls)
        return whole.model_dump_json(indent=1) if as_json else report(whole)

    name = f"fight-{session.fight.id}.{'json' if as_json else 'html'}"
    caption = say("log_caption") if as_json else say("report_caption")
    context.reply(
        compose([caption], file=Attachment(name=name, text=await asyncio.to_thread(written)))
    )


@command("stats")
async def stats(context: UpdateContext, typed: str) -> None:
    db, chat = context.db, context.place.chat
    best = await standings.best_players(db, chat, MOST_PLAYERS)
    context.reply(stats_message(await past_fights.count_decided(db, chat), best))
