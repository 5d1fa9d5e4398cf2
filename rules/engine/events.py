"""What a command did that the chat should see. The open draft and the status show by themselves."""

from dataclasses import dataclass

from models.note import Note
from models.roll import Roll
from rules.engine.journal import Entry
from rules.engine.state import Dispute, Draft, Held, Proposal


@dataclass(frozen=True)
class Recorded:
    entry: Entry
    card: int | None = None  # the draft whose card now shows this entry


@dataclass(frozen=True)
class Announced:
    note: Note


@dataclass(frozen=True)
class DraftDropped:
    draft: Draft
    why: str


@dataclass(frozen=True)
class PostHeld:
    actor: str
    held: Held
    why: Note


@dataclass(frozen=True)
class ProposalChanged:
    proposal: Proposal
    text: str
    open: bool


@dataclass(frozen=True)
class DisputeChanged:
    dispute: Dispute
    text: str
    open: bool


@dataclass(frozen=True)
class Rolled:
    roll: Roll
    remark: str = ""


Event = Recorded | Announced | DraftDropped | PostHeld | ProposalChanged | DisputeChanged | Rolled
