from typing import Self

from models.base import Frozen

BLOCKING_CODES = frozenset({"over_budget", "forbidden", "unready", "limit", "spell_cap"})


class Note(Frozen):
    """One short line of plain Russian. With a code it is a warning."""

    text: str
    code: str | None = None
    blocks: bool = False

    @classmethod
    def warning(cls, code: str, text: str) -> Self:
        return cls(text=text, code=code, blocks=code in BLOCKING_CODES)


class Refusal(Exception):
    """A request that cannot be met. The text names the cause, in Russian, and nothing changes."""

    def __init__(self, text: str, code: str | None = None) -> None:
        super().__init__(text)
        self.note = Note(text=text, code=code)


class Unfinished(Refusal):
    """A message that its author's next one may complete."""
