"""/reader: whether this chat's posts go to the operator's language model."""

from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.switches import parse_switch
from bot.views import reader as views
from bot.words import say
from rules.engine.roles import Right


@command("reader")
async def reader(context: UpdateContext, typed: str) -> None:
    if not context.services.second:
        return context.tell(say("reader_absent"))
    if typed:
        wanted = parse_switch(typed, "reader")
        await context.require(Right.ADMINISTER)
        context.change_settings(uses_reader=wanted, told_of_reader=True)
    page = views.state(is_on=context.settings.uses_reader, private=context.private)
    (context.turn_page if typed else context.reply)(page)
