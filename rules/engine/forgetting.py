"""Taking one user's words and name out of a fight. Its characters and figures stay."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from models.action import Action
from models.board import AnyBoard
from models.note import Note
from models.reading import Reading
from models.roll import Roll
from rules.engine import choices, flow
from rules.engine.journal import Entry, RecordedTurn
from rules.engine.post import Post
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say

_QUOTED = re.compile("«([^«»]*)»")


@dataclass(frozen=True)
class Forgotten:
    id: int
    names: Collection[str]  # all that they have gone by in this fight

    @property
    def nobody(self) -> User:
        return User(id=0, name=say("nobody"))

    def name(self, name: str) -> str:
        return self.nobody.name if name in self.names else name

    def user(self, user: User) -> User:
        return self.nobody if user.id == self.id else user


def forget_in_state(session: Session, who: Forgotten) -> None:
    """In a fight that goes on, they leave as if they had left the chat."""
    fight = session.fight
    own = fight.characters(who.nobody.but(id=who.id))
    if fight.draft and fight.draft.actor in own:
        flow.drop_draft(session, say("draft_stale"))
    if fight.dispute and fight.dispute.by.id == who.id:
        flow.end_dispute(session, say("dispute_withdrawn", by=who.nobody.name))
    choices.leave_chat(session, who.nobody.but(id=who.id))
    fight.opener = who.user(fight.opener)
    fight.referee = fight.referee and who.user(fight.referee)
    fight.seats = {n: seat.but(player=who.user(seat.player)) for n, seat in fight.seats.items()}
    fight.held = {name: held for name, held in fight.held.items() if name not in own}
    fight.openings = {name: kept for name, kept in fight.openings.items() if name not in own}
    fight.unrecorded = ()
    fight.entrants = tuple(each for each in fight.entrants if each != who.id)
    fight.referees = tuple(each for each in fight.referees if each != who.id)
    fight.drop_unasked(who.id)
    fight.opinions = tuple(each for each in fight.opinions if each.player != who.id)
    fight.proposals = {
        place: each.but(voted=tuple(voter for voter in each.voted if voter != who.id))
        for place, each in fight.proposals.items()
        if each.by.id != who.id
    }
    if draft := fight.draft:
        corrections = tuple(c.but(by=who.name(c.by)) for c in draft.corrections)
        fight.draft = draft.but(corrections=corrections, allowed_by=who.name(draft.allowed_by))


def forget_in_journal(
    history: Iterable[tuple[Entry, AnyBoard]], who: Forgotten
) -> Iterator[tuple[Entry, AnyBoard]]:
    """A board remembers the end of the last post, and so does each board until the next."""
    theirs = set()
    for entry, board in history:
        if entry.player == who.id:
            theirs.add(entry.post.masked)
        kept = not board.previous or not any(post.endswith(board.previous) for post in theirs)
        entry = _unsigned(_unwritten(entry) if entry.player == who.id else entry, board, who)
        yield entry, board if kept else board.but(previous="")


def forget_in_roll(roll: Roll, who: Forgotten) -> Roll:
    return roll.but(by=who.nobody.name, comment="") if roll.by in who.names else roll


def _unwritten(entry: Entry) -> Entry:
    text = " ".join(entry.post.text.split())
    return entry.but(
        player=None,
        post=Post(),
        notes=_unquoted(entry.notes, text),
        turn=entry.turn and _wordless_turn(entry.turn, text),
    )


def _unquoted(notes: Iterable[Note], post: str) -> tuple[Note, ...]:
    def blank(quote: re.Match[str]) -> str:
        return "«…»" if quote[1].rstrip("…") in post else quote[0]

    return tuple(note.but(text=_QUOTED.sub(blank, note.text)) for note in notes)


def _wordless(action: Action) -> Action:
    return action.but(start=0, end=0, quote="", anchor="")


def _wordless_turn(turn: RecordedTurn, post: str) -> RecordedTurn:
    return turn.but(
        reading=Reading(),
        corrections=(),
        answers={},
        answered=(),
        lines=tuple(line.but(action=_wordless(line.action)) for line in turn.lines),
        warnings=_unquoted(turn.warnings, post),
    )


def _unsigned(entry: Entry, board: AnyBoard, who: Forgotten) -> Entry:
    if turn := entry.turn:
        corrections = tuple(c.but(by=who.name(c.by)) for c in turn.corrections)
        turn = turn.but(corrections=corrections, allowed_by=who.name(turn.allowed_by))
        return entry.but(by=who.name(entry.by), turn=turn)
    if entry.kind == "ruling" and entry.by in who.names:  # it may carry their reasons
        return entry.but(by=who.nobody.name, notes=(say.note("erased"),))
    notes = entry.notes
    for name in set(who.names) - {fighter.name for fighter in board.fighters}:
        word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        notes = tuple(note.but(text=word.sub(who.nobody.name, note.text)) for note in notes)
    return entry.but(by=who.name(entry.by), notes=notes)
