from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.views.dice import roll_message
from rules.dice import throw
from rules.engine import drafts


@command("roll")
async def roll(context: UpdateContext, typed: str) -> None:
    if context.live:
        return await context.act(drafts.roll, typed)
    world = context.world
    thrown = throw(typed, world.fresh_seed, 0, world.source, world.rig)
    context.reply(roll_message(thrown.but(by=context.user.name)))
