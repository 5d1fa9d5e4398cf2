"""aiogram routers, in the order in which they see an update."""

from aiogram import Dispatcher

from bot.telegram.speed import keep_filters_on_the_loop

# The order of these imports is the order of the command menu.
# isort: off
from bot.telegram.routers import lobby, sheets, posts, dice, controls, dials, about, records
from bot.telegram.routers import teach, house, erase, cards, dispatch, membership
# isort: on

__all__ = [
    "about",
    "dice",
    "dispatcher",
    "lobby",
    "records",
]  # the modules that only register commands

dispatcher = Dispatcher(disable_fsm=True)
dispatcher.include_routers(
    membership.router,
    house.router,  # a rules file is neither a command nor an answer, whatever its caption
    dispatch.router,
    cards.router,
    teach.router,
    erase.router,
    controls.router,
    dials.router,
    sheets.router,
    posts.router,  # takes any message, so it goes last
)
keep_filters_on_the_loop(dispatcher)
