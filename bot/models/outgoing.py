"""A message as the outbox stores it. Styles travel as entities, so users' text is never markup."""

from typing import Any, Literal

from models.base import Frozen

Style = Literal["success", "danger", "primary"]


class Button(Frozen):
    label: str
    data: str
    style: Style | None = None


class Attachment(Frozen):
    name: str
    text: str


class Outgoing(Frozen):
    text: str  # the caption, when there is a file
    entities: tuple[dict[str, Any], ...] = ()
    keyboard: tuple[tuple[Button, ...], ...] = ()
    codes: tuple[str, ...] = ()  # of the warnings that it shows
    reply_to: int | None = None
    pin: bool = False
    asks: bool = False  # opens a reply box for the user whom it answers
    file: Attachment | None = None
