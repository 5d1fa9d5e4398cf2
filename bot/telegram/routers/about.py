"""Commands that only show something."""

from bot.telegram.commands import command
from bot.telegram.routers.lobby import find_rulebook, offer_rulebooks
from bot.telegram.routers.membership import is_blind
from bot.telegram.shows import status_show
from bot.telegram.visit import Visit
from bot.views.help import greeting, help_message
from bot.views.rules import article_about, rules_message
from bot.views.status import menu_message
from rules import library


@command("status", "статус", "табло", menu="табло боя")
async def status(visit: Visit, typed: str) -> None:
    visit.show(status_show(visit.fight(), anew=True))


@command("menu", "меню", menu="все действия кнопками")
async def menu(visit: Visit, typed: str) -> None:
    visit.reply(menu_message(visit.session) if visit.session else help_message())


@command("rules", "правила", menu="правила")
async def rules(visit: Visit, typed: str) -> None:
    words = typed.split()
    page = int(words.pop()) if words and words[-1].isdecimal() and len(words[-1]) < 3 else 0
    current = visit.live.fight.rulebook if visit.live else None
    asked = " ".join(words)
    named = find_rulebook(visit, asked)
    name = named or current or visit.settings.rulebook
    if not name:
        return offer_rulebooks(visit, asked, "rules")
    book = library.open_rulebook(name, visit.settings.house.get(name))
    if visit.live and name == current:
        book = visit.live.book
    if asked and not named:
        topic = article_about(book, asked)
        if topic is None:
            return offer_rulebooks(visit, asked, "rules")
        page = topic + 1
    show = visit.turn_page if page else visit.reply
    show(rules_message(name, book, max(page - 1, 0)))


@command("help", "помощь", menu="как играть")
async def help_(visit: Visit, typed: str) -> None:
    visit.reply(help_message())


@command("start", "старт")
async def start(visit: Visit, typed: str) -> None:
    visit.reply(greeting(private=visit.private, blind=await is_blind(visit)))
