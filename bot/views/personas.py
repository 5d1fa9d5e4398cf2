"""Asking who wrote under the name of a channel or of the group."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

from bot.models.outgoing import Outgoing
from bot.views.layout import button, compose
from bot.words import say

Asking = Literal["post", "channel", "anonymous", "rights"]


class PersonaPress(CallbackData, prefix="who"):
    sender: int
    message: int


def question(asking: Asking, press: PersonaPress, name: str) -> Outgoing:
    """`name` is the channel's, or its owner's once it has one."""
    texts = {
        "post": say("whose_post", name=name),
        "channel": say("whose_channel", name=name),
        "anonymous": say("whose_anonymous"),
        "rights": say("whose_rights", name=name),
    }
    return compose([texts[asking]], [[button(say("it_is_me_button"), press, "primary")]])
