"""/set by buttons: a fighter, a figure, a value."""

from aiogram.utils.formatting import Code, Text

from bot.models.outgoing import Button, Outgoing
from bot.views.layout import button, clip, compose, fitted
from bot.views.presses import DialPress
from bot.words import say
from rules.engine.session import Session

TYPED = -2


def _press(session: Session, label: str, fighter: int, dial: int = -1, option: int = -1) -> Button:
    fight = session.fight
    press = DialPress(fight=fight.id, head=fight.head, fighter=fighter, dial=dial, option=option)
    return button(label, press)


def example(session: Session, who: str) -> Text:
    dial = session.book.dials(session.board, who)[0]
    return Text(say("example"), Code(say("set_example", who=who, label=dial.label)))


def fighters_menu(session: Session, problem: str = "") -> Outgoing:
    fighters = session.board.fighters
    buttons = (_press(session, fighter.name, place) for place, fighter in enumerate(fighters))
    return compose(
        [problem, say("whose_figures"), example(session, fighters[0].name)], fitted(buttons)
    )


def dials_menu(session: Session, fighter: int, problem: str = "") -> Outgoing:
    who = session.board.fighters[fighter].name
    buttons = (
        _press(session, f"{dial.label}: {clip(dial.value, 16)}", fighter, place)
        for place, dial in enumerate(session.book.dials(session.board, who))
    )
    return compose([problem, say("which_figure", who=who), example(session, who)], fitted(buttons))


def values_menu(session: Session, fighter: int, place: int) -> Outgoing:
    who = session.board.fighters[fighter].name
    dial = session.book.dials(session.board, who)[place]
    values = (_press(session, o.label, fighter, place, n) for n, o in enumerate(dial.options))
    ways = [
        _press(session, say("write_own_button"), fighter, place, TYPED),
        _press(session, say("back_button"), fighter),
    ]
    return compose(
        [say("current_value", who=who, label=dial.label, value=dial.value)], [*fitted(values), ways]
    )
