"""What becomes of an edited message."""

from rules.engine.journal import Entry
from rules.engine.messages import gist, rewrite, split_up, take_message
from rules.engine.post import Part, Post
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say


def take_edit(
    session: Session, user: User, part: Part, recorded: Entry | None, *, has_changed: bool
) -> None:
    """`recorded` is the standing turn that this message is a part of.

    `has_changed`: it is known to have said something else before.
    """
    fight, draft, message = session.fight, session.fight.draft, part.message_id

    def edited(post: Post, actor: str) -> Post:
        pieces = split_up(session, user, actor, part)
        return post.edited(message, [piece for name, piece in pieces if name in (None, actor)])

    for actor, held in fight.held.items():
        if held.post.has(message) and (post := edited(held.post, actor)).parts:
            fight.held[actor] = held.but(post=post)
    if draft and draft.post.has(message):
        post = edited(draft.post, draft.actor)
        if (post.text, post.masked) != (draft.post.text, draft.post.masked):
            rewrite(session, draft, post)
    elif recorded and recorded.actor in fight.seats:
        _notice_rewriting(session, recorded, edited(recorded.post, recorded.actor))
    elif has_changed and message > fight.last_message:
        fight.openings = {
            n: kept for n, kept in fight.openings.items() if not kept.post.has(message)
        }
        take_message(session, user, part)


def _notice_rewriting(session: Session, entry: Entry, post: Post) -> None:
    was, now = (gist(session.read(text, entry.actor))[0] for text in (entry.post, post))
    if entry.turn and was != now:
        who = session.board.fighter(entry.actor)
        session.announce(say.note("recorded_edited", who=who, n=entry.turn.number))
