"""What buttons carry: ids and places in lists, never text. Old messages keep these formats."""

from typing import Literal

from aiogram.filters.callback_data import CallbackData

CardOp = Literal[
    "ok", "forfeit", "back", "allow", "trim", "throw", "dispute", "answer", "offer", "miss",
    "drop", "count", "zone", "steps", "layer", "target", "means", "spell", "kind", "add",
    "main", "edit", "detail", "kinds", "adding", "asking", "spells", "choose", "minus", "swap",
    "other", "by",
]  # fmt: skip


class CardPress(CallbackData, prefix="c"):
    """A revision belongs to one draft, and fixes what `item` and `option` point at."""

    fight: int
    revision: int
    op: CardOp
    item: int = 0
    option: int = 0


class FightPress(CallbackData, prefix="f"):
    fight: int
    op: Literal["held", "agree", "decline", "uphold", "overturn", "switch", "move"]
    number: int  # the id of a held post, proposal or dispute; a switch's place; a move's mark


class CommandPress(CallbackData, prefix="r"):
    """Runs a command. With a fight and its journal's head, only while nothing has happened."""

    name: str
    arguments: str = ""
    fight: int = 0
    head: int = 0


class SheetPress(CallbackData, prefix="s"):
    fight: int
    user: int  # 0 lets anyone press
    op: Literal["saved", "new", "field", "choose", "type", "next", "done"]
    field: int = 0  # a place in the form, or a saved sheet's id
    choice: int = 0


class DialPress(CallbackData, prefix="d"):
    fight: int
    head: int
    fighter: int
    dial: int = -1
    option: int = -1  # -2 asks for a typed value
