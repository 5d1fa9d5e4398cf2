from aiogram.utils.formatting import Bold, Italic, Strikethrough, Text

from bot.models.outgoing import Outgoing
from bot.views.layout import compose
from models.roll import Roll

_MOST_STRUCK = 90  # Telegram ignores styles past the hundredth


def _faces(roll: Roll) -> Text:
    pieces = roll.shown.split("~")
    if len(pieces) // 2 > _MOST_STRUCK:
        return Text(roll.shown)
    return Text(*(Strikethrough(p) if odd % 2 else p for odd, p in enumerate(pieces)))


def roll_line(roll: Roll) -> Text:
    comment = f"{roll.comment}: " if roll.comment else ""
    return Text("🎲 ", comment, _faces(roll), " = ", Bold(str(roll.total).replace("-", "−")))


def roll_message(roll: Roll, remark: str = "") -> Outgoing:
    return compose([Text(roll.by, " ", roll_line(roll)), Italic(remark) if remark else ""])
