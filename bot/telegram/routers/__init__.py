"""aiogram routers, in the order in which they see an update."""

from aiogram import Dispatcher

from bot.telegram.routers import (
    about,
    approvals,
    campaign,
    cards,
    challenge,
    controls,
    creatures,
    dials,
    dice,
    dispatch,
    erase,
    forwards,
    heroes,
    history,
    house,
    lobby,
    masters,
    membership,
    personas,
    posts,
    presence,
    reader,
    records,
    rule,
    sheets,
    teach,
)

__all__ = [
    "about",
    "creatures",
    "dispatcher",
    "history",
    "lobby",
    "reader",
    "records",
]  # the modules that only register commands

dispatcher = Dispatcher(disable_fsm=True)
dispatcher.include_routers(
    presence.router,
    membership.router,
    personas.router,
    house.router,  # a rules file is neither a command nor an answer, whatever its caption
    dice.router,
    forwards.router,
    dispatch.router,
    cards.router,
    teach.router,
    rule.router,
    masters.router,
    erase.router,
    heroes.router,
    campaign.router,
    challenge.router,
    approvals.router,  # before the controls, which make any move that it lets by
    controls.router,
    dials.router,
    sheets.router,
    posts.router,  # takes any message, so it goes last
)
