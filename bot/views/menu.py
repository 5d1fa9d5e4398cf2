"""/menu: a button for all that can be done in the fight now."""

from bot.models.command import DECLARED, Circumstance, MenuButton
from bot.models.outgoing import Button, Outgoing
from bot.views.layout import button, compose, fitted
from bot.views.presses import CommandPress
from bot.views.results import move_button
from bot.words import say
from rules.engine.session import Session


def menu_message(session: Session) -> Outgoing:
    now = _circumstances(session)
    offered = [(c.name, each) for c in DECLARED.values() for each in c.buttons if each.when <= now]
    offered.sort(key=lambda pair: pair[1].rank)
    commands = (_button(session, name, each) for name, each in offered)
    moves = (move_button(session, move) for move in session.book.moves(session.board))
    return compose([say("menu_prompt")], [*fitted(moves), *fitted(commands)])


def _circumstances(session: Session) -> set[Circumstance]:
    fight, begun = session.fight, session.board.phase != "lobby"
    facts: dict[Circumstance, bool] = {
        "lobby": not begun,
        "begun": begun,
        "fighting": begun and session.live,
        "over": not session.live,
        "paused": bool(fight.pause),
        "unpaused": not fight.pause,
        "refereed": bool(fight.referee),
        "unrefereed": not fight.referee,
        "redoable": bool(fight.redoable),
    }
    return {circumstance for circumstance, holds in facts.items() if holds}


def _button(session: Session, name: str, declared: MenuButton) -> Button:
    head = session.fight.head if declared.once else 0
    press = CommandPress(name=name, arguments=declared.arguments, fight=session.fight.id, head=head)
    return button(declared.label, press)
