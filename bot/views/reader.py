"""What a chat is told about the second reader."""

from aiogram.utils.formatting import Bold

from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, compose
from bot.views.presses import CommandPress
from bot.words import say


def state(*, is_on: bool, private: bool) -> Outgoing:
    now, other = ("on", "off") if is_on else ("off", "on")
    who = "" if private else say("reader_admin_decides")
    rows: list[Row] = [
        Bold(say("reader_title")),
        say(f"reader_{now}"),
        f"{who} {say(f'reader_to_{other}')}".strip(),
    ]
    switch = button(say(f"reader_{other}_button"), CommandPress(name="reader", arguments=other))
    return compose(rows, [[switch]])
