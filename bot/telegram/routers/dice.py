from bot.telegram.commands import command
from bot.telegram.visit import Visit
from bot.views.dice import roll_message
from rules.dice import throw
from rules.engine import drafts


@command("roll", "r", "бросок", "кубик", "ролл", menu="бросить кубики")
async def roll(visit: Visit, typed: str) -> None:
    if visit.live:
        return await visit.act(drafts.roll, typed)
    world = visit.world
    thrown = throw(typed, world.fresh_seed, 0, world.source, world.rig)
    visit.reply(roll_message(thrown.but(by=visit.user.name)))
