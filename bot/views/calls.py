"""A message of its own to whoever must act, since an edit notifies nobody."""

from aiogram.utils.formatting import Text

from bot.models.outgoing import Outgoing
from bot.views.layout import button, compose, fitted
from bot.views.mentions import mentions
from bot.views.presses import CommandPress
from rules.engine.events import Called
from rules.engine.session import Session
from rules.kit.phrases import capital


def call_message(session: Session, call: Called) -> Outgoing:
    """An old button would skip some later turn for a referee, so it dies with the next entry."""
    fight = session.fight
    buttons = (
        button(
            label,
            CommandPress(
                name=name, arguments=typed, fight=fight.id, head=fight.head * (name == "skip")
            ),
        )
        for label, name, typed in call.offers
    )
    text = Text(mentions(call.users), ", ", call.text) if call.users else capital(call.text)
    return compose([text], fitted(buttons))
