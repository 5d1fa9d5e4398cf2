"""/log and /stats."""

import asyncio
import re

from bot.models.outgoing import Attachment
from bot.storage import fights, records
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.views.layout import compose
from bot.views.log import fight_log
from bot.views.report import report
from bot.views.stats import stats_message
from models.note import Refusal

_REQUEST = re.compile(r"(?P<form>html|json)?\s*(?:#(?P<fight>\d{1,15}))?")


@command("log", "лог", "отчет")
async def log(context: UpdateContext, typed: str) -> None:
    asked = _REQUEST.fullmatch(typed.lower())
    if not asked:
        raise Refusal("Отчёт бывает двух видов: /log — страница, /log json — данные.")
    as_json, session = asked["form"] == "json", context.fight()
    if asked["fight"] or session.board.phase == "lobby":  # a lobby has nothing to tell yet
        up_to = int(asked["fight"] or session.fight.id - 1)
        earlier = await fights.latest(context.db, context.place, context.world, up_to)
        session = earlier if earlier and (asked["fight"] or not session.fight.rolls) else session
    history = await fights.history(context.db, session.fight)
    rolls = await fights.rolls(context.db, session.fight)

    def written() -> str:
        whole = fight_log(session, history, rolls)
        return whole.model_dump_json(indent=1) if as_json else report(whole)

    name = f"fight-{session.fight.id}.{'json' if as_json else 'html'}"
    caption = "Журнал боя." if as_json else "Отчёт о бое. Откройте файл в браузере."
    context.reply(
        compose([caption], file=Attachment(name=name, text=await asyncio.to_thread(written)))
    )


@command("stats", "статистика")
async def stats(context: UpdateContext, typed: str) -> None:
    context.reply(stats_message(*await records.standings(context.db, context.place.chat)))
