from aiogram.utils.formatting import Bold

from bot.models.command import DECLARED, Section
from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, compose
from bot.views.presses import CommandPress
from bot.words import say

_FIGHT = button(say("new_fight_button"), CommandPress(name="fight"), "primary")
_HEROES = button(say("roster_button"), CommandPress(name="heroes"))
_KEYBOARD = [
    [_FIGHT],
    [
        button(say("rules_button"), CommandPress(name="rules")),
        _HEROES,
        button(say("help_button"), CommandPress(name="help")),
    ],
]


def greeting(*, private: bool, blind: bool = False) -> Outgoing:
    about = say("greeting")
    invitation = say("greeting_private")
    return compose(
        [about, "", invitation if private else "", say("blind") if blind else ""], _KEYBOARD
    )


def _help_lines(section: Section) -> list[str]:
    lines: list[str] = []
    for entry in (each.help for each in DECLARED.values()):
        if entry and entry.section == section:
            lines.append(f"{lines.pop()}, {entry.text}" if entry.same_line else entry.text)
    return lines


def help_message() -> Outgoing:
    rows: list[Row] = [
        Bold(say("help_course")),
        say("help_steps"),
        "",
        Bold(say("help_in_fight")),
        *_help_lines("fight"),
        "",
        Bold(say("help_anytime")),
        *_help_lines("anytime"),
        "",
        say("help_chatter"),
    ]
    return compose(rows, [[_FIGHT, _HEROES]])
