"""What a command did. The chat's messages follow from these alone."""

from dataclasses import dataclass

from models.board import Phase
from models.note import Note
from models.roll import Roll
from rules.engine.journal import Entry
from rules.engine.state import Dispute, Draft, Held, Proposal, User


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
    awaited: tuple[User, ...] = ()


@dataclass(frozen=True)
class Called:
    """These people have something to do."""

    users: tuple[User, ...]
    text: str
    offers: tuple[tuple[str, str, str], ...] = ()  # a label, a chat command and its arguments


@dataclass(frozen=True)
class DisputeChanged:
    dispute: Dispute
    text: str
    open: bool


@dataclass(frozen=True)
class Rolled:
    rolls: tuple[Roll, ...]
    remark: str = ""


@dataclass(frozen=True)
class Opened:
    """A new fight."""


@dataclass(frozen=True)
class MovedOn:
    """To another turn or phase, forwards or back."""

    from_phase: Phase


@dataclass(frozen=True)
class DraftShown:
    newly_locked: bool  # by its author's throw


@dataclass(frozen=True)
class PauseChanged:
    """A pause began or ended."""


@dataclass(frozen=True)
class OutagesChanged:
    """The bot has lost or regained its hearing or its voice."""


@dataclass(frozen=True)
class RefereeChanged:
    """The seat was taken or left."""


@dataclass(frozen=True)
class SettingsChanged:
    """A switch of the lobby was flipped."""


Event = (
    Opened | Recorded | MovedOn | Announced | Rolled | PostHeld | DraftShown | DraftDropped
    | ProposalChanged | DisputeChanged | PauseChanged | RefereeChanged | SettingsChanged | Called
    | OutagesChanged
)  # fmt: skip
