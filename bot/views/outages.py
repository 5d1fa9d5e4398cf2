"""What the bot says once it can hear and speak again."""

from collections.abc import Collection

from bot.models.outgoing import Outgoing
from bot.views.layout import compose
from bot.views.results import outcome_message
from bot.words import say
from rules.engine.session import Session
from rules.engine.state import Outage


def voice_back() -> Outgoing:
    return compose([say("voice_back")])


def over(session: Session, outages: Collection[Outage]) -> Outgoing:
    """It calls whoever is to move, since their time runs again."""
    phrase = (
        "sight_back"
        if "blind" in outages
        else "topic_back"
        if "closed" in outages
        else "voice_back"
    )
    return outcome_message(session, [say(phrase)], moved_on=not session.fight.draft)
