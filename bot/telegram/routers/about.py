"""Commands that only show something."""

from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.routers.lobby import find_rulebook, offer_rulebooks
from bot.telegram.routers.membership import is_blind
from bot.telegram.slots import status_content
from bot.views.help import greeting, help_message
from bot.views.rules import article_about, rules_message
from bot.views.status import menu_message
from rules import library


@command("status", "статус", "табло", menu="табло боя")
async def status(context: UpdateContext, typed: str) -> None:
    context.show(status_content(context.fight(), anew=True))


@command("menu", "меню", menu="все действия кнопками")
async def menu(context: UpdateContext, typed: str) -> None:
    context.reply(menu_message(context.session) if context.session else help_message())


@command("rules", "правила", menu="правила")
async def rules(context: UpdateContext, typed: str) -> None:
    words = typed.split()
    page = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 3 else 0
    current = context.live.fight.rulebook if context.live else None
    asked = " ".join(words)
    named = find_rulebook(context, asked)
    name = named or current or context.settings.rulebook
    if not name:
        return offer_rulebooks(context, asked, "rules")
    book = library.open_rulebook(name, context.settings.house.get(name))
    if context.live and name == current:
        book = context.live.book
    if asked and not named:
        topic = article_about(book, asked)
        if topic is None:
            return offer_rulebooks(context, asked, "rules")
        page = topic + 1
    show = context.turn_page if page else context.reply
    show(rules_message(name, book, max(page - 1, 0)))


@command("help", "помощь", menu="как играть")
async def help_(context: UpdateContext, typed: str) -> None:
    context.reply(help_message())


@command("start", "старт")
async def start(context: UpdateContext, typed: str) -> None:
    context.reply(greeting(private=context.private, blind=await is_blind(context)))
