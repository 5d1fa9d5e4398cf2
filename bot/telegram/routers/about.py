"""Commands that only show something."""

from bot.storage import outbox
from bot.telegram.commands import command
from bot.telegram.context import UpdateContext
from bot.telegram.parsing.numbers import split_page
from bot.telegram.routers.lobby import find_rulebook, offer_rulebooks
from bot.telegram.slots import status_content
from bot.views.help import greeting, help_message
from bot.views.menu import menu_message
from bot.views.rules import article_about, rules_message
from rules import library


@command("status")
async def status(context: UpdateContext, typed: str) -> None:
    session = context.fight()
    context.writes += [
        outbox.unpark(*context.place),
        outbox.recheck(context.place.chat, session.fight.id),
    ]
    context.show(status_content(session, anew=True))


@command("menu")
async def menu(context: UpdateContext, typed: str) -> None:
    context.reply(menu_message(context.session) if context.session else help_message())


@command("rules")
async def rules(context: UpdateContext, typed: str) -> None:
    asked, page = split_page(typed)
    current = context.live.fight.rulebook if context.live else None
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


@command("help")
async def help_(context: UpdateContext, typed: str) -> None:
    context.reply(help_message())


@command("start")
async def start(context: UpdateContext, typed: str) -> None:
    context.reply(greeting(private=context.private, blind=context.is_blind()))
