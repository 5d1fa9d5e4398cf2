"""/log and /stats."""

import asyncio

from bot.models.outgoing import Attachment
from bot.storage import fights, past_fights, standings
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.numbers import parse_log_request
from bot.views.layout import compose
from bot.views.log import fight_log
from bot.views.report import report
from bot.views.stats import MOST_PLAYERS, stats_message
from bot.words import say


@command("log")
async def log(context: UpdateContext, typed: str) -> None:
    asked = parse_log_request(typed)
    if not asked:
        raise say.refusal("log_syntax")
    as_json, session = asked.as_json, context.fight()
    is_named = asked.fight is not None
    if is_named or session.board.phase == "lobby":  # a lobby has nothing to tell yet
        up_to = session.fight.id - 1 if asked.fight is None else asked.fight
        earlier = await fights.latest(context.db, context.place, context.world, up_to)
        session = earlier if earlier and (is_named or not session.fight.rolls) else session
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
