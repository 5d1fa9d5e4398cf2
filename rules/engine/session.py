"""One command's work on one fight. It gathers changes; its caller stores and shows them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from models.action import MAX_ACTIONS
from models.board import AnyBoard
from models.note import Note
from models.reading import Reading
from models.roll import Roll
from models.scene import Person, Scene, Taught
from rules import library
from rules.dice import Request, Rig, canonical, link, throw_exactly
from rules.engine.card import Card
from rules.engine.events import Announced, DraftShown, Event, MovedOn
from rules.engine.journal import Entry
from rules.engine.packs import pack_of, with_pack
from rules.engine.post import MAX_LENGTH, Post
from rules.engine.second_reading import ReadAgain, card_of, seconded, with_restored
from rules.engine.state import Draft, Fight, Wait
from rules.engine.tally import fitted
from rules.engine.words import say
from rules.kit.phrases import fold
from rules.kit.rulebook import AnyRulebook

_THROWN_SINGLY = 8
_Grounds = tuple[AnyRulebook, AnyBoard, Draft, dict[str, int]]  # all that a card depends on


@dataclass(frozen=True)
class World:
    """All that the engine knows of the outside."""

    read: Callable[[str, Scene], Reading]
    now: float = 0  # Unix time
    uptime: float = 0  # a clock that stands while the bot is down
    source: str = ""  # the message or press being handled; it salts the dice
    fresh_seed: str = ""
    taught: tuple[Taught, ...] = ()  # the chat's own words
    rig: Rig | None = None
    read_again: ReadAgain | None = None  # the second reader, which sees only what gets a card


@dataclass
class Session:
    world: World
    fight: Fight
    board: AnyBoard
    thrown: list[Roll] = field(default_factory=list)  # bound to this turn or a later one
    entries: list[tuple[Entry, AnyBoard]] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    people: tuple[Person, ...] = ()  # with no sheets: what little is known, the author first
    book: AnyRulebook = field(init=False)
    _journalled: AnyBoard = field(init=False)  # undo replaces `board` before it writes its entry
    _last_card: tuple[_Grounds, Card] | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.book = library.open_rulebook(self.fight.rulebook, self.fight.settings)
        self._journalled = self.board
        # A restored backup winds the count back, and old buttons must not fit new drafts.
        self.fight.revision = max(self.fight.revision, int(self.world.now * 1000))

    @property
    def time(self) -> float:
        return max(self.board.time, self.fight.time(self.world.uptime))

    @property
    def live(self) -> bool:
        return self.board.phase != "over"

    def stamped(self, board: AnyBoard) -> AnyBoard:
        return board.but(time=self.time, unix=self.world.now)

    def wait_anew(self) -> None:
        """The wait for a post so far was not its author's fault."""
        self.fight.wait = self.fight.wait.but(since=self.time)

    def announce(self, note: Note) -> None:
        self.events.append(Announced(note))

    def append(self, entry: Entry, board: AnyBoard, *, undoable: bool = False) -> Entry:
        self.fight.head += 1
        if undoable:
            self.fight.undoable = self.fight.head
        if undoable or entry.kind in ("join", "begin", "told", "turn"):
            self.fight.redoable = ()
        entry = entry.but(seq=self.fight.head, at=self.world.now, undoable=self.fight.undoable)
        self.entries.append((entry, board))
        if (board.phase, board.serial) != (self._journalled.phase, self._journalled.serial):
            self.events.append(MovedOn(self._journalled.phase))
            self.fight.wait = Wait(since=board.time)
        elif board.phase == "lobby":
            self.wait_anew()
        self.board = self._journalled = board
        return entry

    def read(self, post: Post, actor: str) -> Reading:
        """A post too long to read gives a reading that is still no chatter."""
        if post.too_long:
            return Reading(in_character=MAX_LENGTH)
        scene = self.scene(actor)
        return fitted(self.book, self.board, actor, self.world.read(_text(post, scene), scene))

    def scene(self, actor: str) -> Scene:
        scene = with_pack(self.book, self.board, self.book.scene(self.board, actor))
        own = {fold(each.phrase) for each in self.book.ruleset.taught}
        chats = (each for each in self.world.taught if fold(each.phrase) not in own)
        scene = scene.but(taught=(*chats, *scene.taught))
        return scene.but(actor=self.people[0], others=self.people[1:]) if self.people else scene

    def drafted(self, draft: Draft, post: Post, reading: Reading) -> Draft:
        """The draft with a new text, which any earlier leave of the referee's does not cover."""
        refusal = ""
        if post.too_long:
            refusal = say("too_long", n=MAX_LENGTH)
        elif _has_too_many(reading):
            refusal = say("too_many_actions", n=MAX_ACTIONS)
        reading = Reading() if refusal else self._read_again(draft, post, reading)
        known = draft.known_die or (post != draft.post and bool(self.dice_of(draft)))
        draft = self.changed(draft).but(known_die=known, allowed_by="", missed=False)
        return draft.but(post=post, reading=reading, refusal=refusal)

    def changed(self, draft: Draft) -> Draft:
        """Whoever is to confirm it has yet to see it."""
        return draft.but(approved=False, since=self.time)

    def _read_again(self, draft: Draft, post: Post, built_in: Reading) -> Reading:
        if not self.world.read_again or pack_of(self.board, draft.actor):
            return built_in
        scene = self.scene(draft.actor)
        both = seconded(
            self.world.read_again, self.fight, draft, _text(post, scene), scene, built_in
        )
        if not both.readers or _has_too_many(both):
            return built_in
        return with_restored(self.book, self.board, draft.actor, both)

    def card(self, draft: Draft) -> Card:
        """The last one is kept, so that showing it takes no second assessment."""
        grounds = self._grounds(draft)
        if not self._last_card or self._last_card[0] != grounds:
            self._last_card = grounds, card_of(*grounds)
        return self._last_card[1]

    def _grounds(self, draft: Draft) -> _Grounds:
        prefix = f"{draft.actor}:"
        dice = {roll.key.removeprefix(prefix): roll.total for roll in self.dice_of(draft)}
        return self.book, self.board, draft, dice

    def dice_of(self, draft: Draft) -> list[Roll]:
        prefix = f"{draft.actor}:"
        return [r for r in self.thrown if r.turn == draft.serial and r.key.startswith(prefix)]

    def roll(self, request: Request, by: str, binds: tuple[Draft, str] | None = None) -> Roll:
        fight, world = self.fight, self.world
        roll = throw_exactly(request, fight.seeds[-1], fight.rolls + 1, world.source, world.rig)
        roll = roll.but(by=by, seed=len(fight.seeds) - 1)
        if binds:
            draft, key = binds
            roll = roll.but(turn=draft.serial, key=f"{draft.actor}:{key}")
        roll = roll.but(link=link(fight.last_link, roll))
        fight.rolls, fight.last_link = roll.number, roll.link
        self.rolls.append(roll)
        self.thrown += [roll] if binds else []
        return roll

    def settled(self, draft: Draft) -> Card:
        """The draft's card, once the dice that nobody has to ask for are thrown."""
        card = self.card(draft)
        while wanted := list(dict.fromkeys(t for t in card.assessment.throws if not t.by_author)):
            # One die may make the next needless, but a long run cannot afford a card for each.
            for each in wanted if len(wanted) > _THROWN_SINGLY else wanted[:1]:
                if any(roll.key == f"{draft.actor}:{each.key}" for roll in self.dice_of(draft)):
                    raise RuntimeError(f"the rulebook asks twice for the throw {each.key!r}")
                request = Request(canonical(each.expression).expression, each.comment)
                self.roll(request, draft.actor, (draft, each.key))
            card = self.card(draft)
        return card

    def show(self, draft: Draft) -> Card:
        """Make this the open draft. Its earlier buttons die."""
        card, earlier = self.settled(draft), self.fight.draft
        draft = self.fight.draft = draft.but(revision=self.fight.next_revision(), shown=card.digest)
        card = replace(card, draft=draft)
        self._last_card = self._grounds(draft), card
        self.events.append(DraftShown(draft.locked and not (earlier and earlier.locked)))
        return card


def _text(post: Post, scene: Scene) -> str:
    return post.masked if scene.markup.struck == "ignored" else post.text


def _has_too_many(reading: Reading) -> bool:
    return sum(action.count for action in reading.actions) > MAX_ACTIONS
