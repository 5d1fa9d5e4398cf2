"""The part of a fight that lives outside the board, and so survives undo."""

from typing import Any, Literal

from pydantic import BaseModel

from models.base import Frozen
from models.reading import Reading
from rules.engine.corrections import Correction
from rules.engine.post import Post
from rules.kit.sheets import Sheet

TurnKind = Literal["post", "pass", "skip"]
Motion = Literal[
    "undo", "redo", "end", "adjust", "referee", "unseat", "substitute", "handover",
    "join", "switch", "return", "revise",
]  # fmt: skip
Rulings = tuple[tuple[str, str], ...]  # each dial set in the lobby, with its value
Outage = Literal["blind", "mute", "closed"]  # the bot sees no posts; cannot write; nobody can


class User(Frozen):
    id: int
    name: str
    admin: bool = False  # unused, but format 1 stores it


class Seat(Frozen):
    player: User
    sheet: Sheet
    gone: bool = False  # the player has left the chat
    rulings: Rulings = ()


class Version(Frozen):
    """All that has been settled on a draft's card."""

    corrections: tuple[Correction, ...]
    answers: dict[str, str]


class Draft(Frozen):
    id: int
    revision: int = 0
    actor: str
    serial: int  # of the turn that it is for
    kind: TurnKind = "post"
    post: Post = Post()
    reading: Reading = Reading()
    refusal: str = ""  # why the post cannot be priced at all
    corrections: tuple[Correction, ...] = ()
    answers: dict[str, str] = {}
    allowed_by: str = ""
    locked: bool = False  # by its author's throw
    known_die: bool = False  # its author wrote or changed it with a die of this turn thrown
    countered: bool = False  # an opponent has changed it, so its author must agree as well
    own_version: Version | None = None  # as it stood before that
    approved: bool = False  # by that opponent, and only the author's word is lacking
    missed: bool = False  # a skip for silence
    since: float | None = None  # when it last changed, on the fight's clock
    shown: str = ""  # a digest of the board that its card promises


class Held(Frozen):
    id: int
    post: Post


class Opening(Frozen):
    """A long message that made no draft, kept in case the client has cut it and more follows."""

    post: Post
    told: bool = False
    unfinished: bool = False  # or a short one that lacks something, such as a call's target


class Proposal(Frozen):
    id: int = 0
    motion: Motion
    by: User
    who: str = ""
    key: str = ""
    value: str = ""
    reason: str = ""
    undoable: int | None = None  # what an undo would have taken back when it was proposed
    agreed: tuple[str, ...] = ()  # sides, as format 1 counts votes
    voted: tuple[int, ...] = ()  # users
    serial: int | None = None  # of the turn on which they voted
    text: str = ""
    sheet: Sheet | None = None  # of a latecomer
    draft: int = 0  # the thrown post to return, or to revise by the two below
    corrections: tuple[Correction, ...] = ()
    answers: dict[str, str] = {}

    @property
    def place(self) -> str:
        """A proposal replaces the one in its place. Each latecomer has their own."""
        return f"join:{self.by.id}" if self.motion == "join" else self.motion


class Dispute(Frozen):
    id: int
    by: User
    reason: str = ""
    since: float | None = None  # in uptime
    # The open draft as it stood, for telling what the dispute changed.
    corrections: int = 0
    answers: dict[str, str] = {}
    total: float = 0


class Unrecorded(Frozen):
    """A corrected post that was returned or undone. Sent again, it keeps what was settled."""

    actor: str
    serial: int
    post: Post
    corrections: tuple[Correction, ...]
    answers: dict[str, str] = {}


class Opinion(Frozen):
    """What the second reader answered about one post, so that it is never asked again."""

    player: int
    digest: str  # of the author, the turn and the text
    answer: str


class Pause(Frozen):
    until: float | None = None  # in uptime
    by: tuple[str, ...] = ()  # the characters of whoever called it


class Wait(Frozen):
    """For the current turn. Players go by their characters, so a substitute gains no new tries."""

    since: float | None = None  # on the fight's clock
    told: tuple[float, float] = (0, 0)  # the silence last spoken of: its start, and its length then
    overruled: tuple[str, ...] = ()  # whose pause somebody else has lifted
    disputes: tuple[str, ...] = ()  # who has opened one, once for each
    returns: int = 0  # of posts that broke no rule, by an opponent


class Fight(BaseModel):
    version: int = 1
    id: int
    rulebook: str
    settings: dict[str, Any]  # the whole ruleset that it began with
    opener: User
    referee: User | None = None
    seats: dict[str, Seat] = {}
    party: str = ""  # the side of whoever names none
    entrants: tuple[int, ...] = ()  # every user who has had a seat
    referees: tuple[int, ...] = ()  # every user who has had the referee's
    unasked: tuple[int, ...] = ()  # had joined when the opener took that seat, and are silent since
    amended: bool = False  # a referee has changed its rules or words
    withdrawn: dict[str, Rulings] = {}  # by the look of a name that has left the lobby
    revision: int = 0  # only ever rises; names drafts, their versions and proposals
    head: int = 0  # the newest journal entry
    undoable: int | None = None  # the entry that undo takes back
    redoable: tuple[int, ...] = ()  # the undo entries that redo takes back, the newest last
    unrecorded: tuple[Unrecorded, ...] = ()
    opinions: tuple[Opinion, ...] = ()
    last_message: int = 0  # the newest that became a post
    renumbered: bool = False  # the chat has become a supergroup
    draft: Draft | None = None
    held: dict[str, Held] = {}
    openings: dict[str, Opening] = {}
    proposals: dict[str, Proposal] = {}  # by place
    wait: Wait = Wait()
    dispute: Dispute | None = None
    pause: Pause | None = None
    outages: tuple[Outage, ...] = ()  # they stop the clock, but whoever can still play may
    origin: float  # the uptime at which the fight's clock read zero
    stopped_at: float | None = None
    seeds: list[str]  # undoing an ending takes a new one, since the ending revealed the last
    rolls: int = 0
    last_link: str = ""
    entry_dice: dict[str, int] = {}  # by `Throw.key`; an undo throws none of them again

    def next_revision(self) -> int:
        self.revision += 1
        return self.revision

    def renumber(self) -> None:
        """The chat's messages are numbered anew, so the old ids must match none of them."""
        self.renumbered, self.last_message, self.openings = True, 0, {}
        self.held = {name: held.but(post=held.post.retired()) for name, held in self.held.items()}
        self.draft = self.draft and self.draft.but(post=self.draft.post.retired())

    def characters(self, user: User) -> list[str]:
        return [name for name, seat in self.seats.items() if seat.player.id == user.id]

    def seat(self, name: str, seat: Seat) -> None:
        self.seats[name] = seat
        self.entrants = tuple(dict.fromkeys((*self.entrants, seat.player.id)))

    def drop_unasked(self, user: int) -> None:
        self.unasked = tuple(each for each in self.unasked if each != user)

    def has_played(self, user: User) -> bool:
        """Giving up a character does not make its player impartial."""
        return user.id in self.entrants or bool(self.characters(user))

    @property
    def frozen(self) -> bool:
        return bool(self.pause or self.dispute)

    @property
    def clock_stands(self) -> bool:
        return self.frozen or bool(self.outages)

    def time(self, uptime: float) -> float:
        return (uptime if self.stopped_at is None else self.stopped_at) - self.origin

    def set_time(self, time: float, uptime: float) -> None:
        """Put the clock at `time`, running unless it stands."""
        self.origin = uptime - time
        self.stopped_at = uptime if self.clock_stands else None
