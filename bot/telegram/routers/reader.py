"""/reader: whether this chat's posts go to the operator's language model."""

from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.views import reader as views
from bot.words import say
from rules.engine.roles import Right
from rules.kit.phrases import fold

_WORDS = dict.fromkeys(("on", "вкл", "включить", "включи", "да"), True)
_WORDS |= dict.fromkeys(("off", "выкл", "выключить", "выключи", "отключить", "нет"), False)


@command("reader")
async def reader(context: UpdateContext, typed: str) -> None:
    if not context.services.second:
        return context.tell(say("reader_absent"))
    if typed:
        if (wanted := _WORDS.get(fold(typed).strip(" .!"))) is None:
            raise say.refusal("reader_usage")
        await context.require(Right.ADMINISTER)
        context.change_settings(uses_reader=wanted, told_of_reader=True)
    page = views.state(is_on=context.settings.uses_reader, private=context.private)
    (context.turn_page if typed else context.reply)(page)
