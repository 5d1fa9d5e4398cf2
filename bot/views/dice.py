import re
from collections.abc import Mapping, Sequence

from aiogram.utils.formatting import Bold, Italic, Strikethrough, Text

from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.presses import CommandPress
from bot.words import say
from models.roll import Roll

_MOST_STRUCK = 90  # Telegram ignores styles past the hundredth
_MOST_SHOWN = 3000  # characters of faces in one message
_COMPARISON = re.compile(r"[\dF][<>=!]")


def _faces(shown: str) -> Text:
    pieces = shown.split("~")
    if len(pieces) // 2 > _MOST_STRUCK:
        return Text(shown)
    return Text(*(Strikethrough(p) if odd % 2 else p for odd, p in enumerate(pieces)))


def _total(roll: Roll) -> Text:
    total = Bold(str(roll.total).replace("-", "−"))
    if _COMPARISON.search(re.sub(r"\(.*\)", "0", roll.expression)):
        return Bold(say("check_passed" if roll.total else "check_failed"))
    if "cs" in roll.expression:
        return Text(total, " ", say("successes", n=roll.total))
    return total


def roll_line(roll: Roll) -> Text:
    comment = f"{roll.comment}: " if roll.comment else ""
    return Text("🎲 ", comment, _faces(roll.shown), " = ", _total(roll))


def roll_message(rolls: Sequence[Roll], remark: str = "") -> Outgoing:
    rows: list[Row] = [Text(rolls[0].by, " ", roll_line(rolls[0]))]
    if len(rolls) > 1:
        if sum(len(roll.shown + roll.comment) for roll in rolls) > _MOST_SHOWN:
            rolls = [r.but(shown=r.expression, comment=clip(r.comment, 30)) for r in rolls]
        rows = [rolls[0].by, *map(roll_line, rolls)]
    return compose([*rows, Italic(remark) if remark else ""])


def saved_list(saved: Mapping[str, str]) -> Outgoing:
    """A button throws the presser's own roll of that name."""
    rows: list[Row] = [Bold(say("saved_rolls")) if saved else say("no_saved_rolls")]
    rows += [f"• {name}: {typed}" for name, typed in saved.items()]
    buttons = (button(f"🎲 {name}", CommandPress(name="roll", arguments=name)) for name in saved)
    return compose([*rows, "", say("saving_rolls")], fitted(buttons))
