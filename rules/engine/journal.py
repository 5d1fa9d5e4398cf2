"""The append-only record of a fight. Each entry is stored with the board after it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from models.assessment import Line
from models.base import Frozen
from models.board import AnyBoard
from models.note import Note
from models.reading import Reading
from rules.engine.corrections import Correction
from rules.engine.post import Post
from rules.engine.state import TurnKind

EntryKind = Literal[
    "open", "join", "begin", "told", "turn", "deadline", "move", "ruling", "end", "undo"
]
# `self` is a referee confirming a non-player character; `none` is a pass or a skip;
# `silence` is a player standing in for a confirmer who never answered.
Confirmation = Literal["referee", "opponent", "consent", "auto", "self", "none", "silence"]


class RecordedTurn(Frozen):
    number: int
    round: int
    kind: TurnKind
    reading: Reading  # as read, before corrections
    corrections: tuple[Correction, ...]
    answers: dict[str, str]
    answered: tuple[str, ...]  # the same answers, in words
    lines: tuple[Line, ...]
    total: float
    budget: float
    warnings: tuple[Note, ...]
    confirmation: Confirmation
    allowed_by: str = ""
    forfeited: bool = False


class Entry(Frozen):
    kind: EntryKind
    seq: int = 0
    at: float = 0  # Unix time
    actor: str = ""
    by: str = ""  # the name of the user who confirmed or ordered it
    player: int | None = None  # the id of the user who wrote the post
    post: Post = Post()
    turn: RecordedTurn | None = None
    notes: tuple[Note, ...] = ()
    restores: int | None = None  # an undo voids every entry after this one
    undoable: int | None = None  # what undo would take back once this entry is written


@dataclass(frozen=True)
class Checkpoint:
    """What an undo needs: the entry to take back, and the entry and board before it."""

    undone: Entry
    before: Entry
    board: AnyBoard


@dataclass(frozen=True)
class Rewind:
    """As much of the journal as an undo or a redo needs."""

    checkpoints: Sequence[Checkpoint] = ()  # the newest first
    voided: Sequence[tuple[Entry, AnyBoard]] = ()  # by the undo that redo would take back


def standing_entries(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that no undo has voided, and the undos themselves."""
    kept: list[Entry] = []
    for entry in entries:
        while entry.restores is not None and kept and kept[-1].seq > entry.restores:
            kept.pop()
        kept.append(entry)
    return kept
