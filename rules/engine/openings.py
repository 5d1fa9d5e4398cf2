"""Posts that come in several messages before they have a card."""

import re

from models.flow import Cause
from rules.engine import flow
from rules.engine.journal import Entry
from rules.engine.post import Part, Post
from rules.engine.session import Session
from rules.engine.state import Opening, User
from rules.engine.words import say
from rules.kit.phrases import fold


def with_beginning(session: Session, user: User, actor: str, news: Post) -> Post | None:
    """Join the rest of a cut text or of a caption to its beginning, wherever that went.

    Returns what is still to be judged as a post.
    """
    fight, first = session.fight, news.parts[0]
    held, opening = fight.held.get(actor), fight.openings.pop(actor, None)
    if says_pass(news):
        return news
    if held and held.post.continued_by(first):
        whole = held.post.extended(*news.parts)
        fight.held[actor] = held.but(post=whole)
        return whole if session.board.turn == actor and not (fight.draft or fight.frozen) else None
    if not opening or not (opening.post.continued_by(first) or _completes(session, opening, first)):
        return news
    if not opening.told:
        return opening.post.extended(*news.parts)
    if opening.post.parts[-1].is_caption and _is_first_turn(session, actor, news):
        return news
    more = Cause(kind="told", who=actor, key="more", text=news.masked)
    entry = Entry(kind="told", actor=actor, player=user.id, post=news)
    flow.write(session, entry, flow.advanced(session, session.board, more))
    keep_opening(session, actor, news, told=True)
    return None


def _is_first_turn(session: Session, actor: str, post: Post) -> bool:
    """And not the rest of an introduction that came with art."""
    return session.board.turn == actor and bool(session.read(post, actor).actions)


def _completes(session: Session, opening: Opening, piece: Part) -> bool:
    """«Атака!», and then only a name."""
    typed = re.sub(r"^\W*(?:(?:моя )?цель\W+|на |по )?|\W+$", "", fold(piece.text))
    names = (name for each in session.board.fighters for name in (each.name, *each.cases.values()))
    is_name = any(typed in (fold(name), *fold(name).split()) for name in names)
    return opening.unfinished and session.board.phase == "lobby" and is_name


def keep_opening(session: Session, actor: str, post: Post, *, told: bool = False) -> None:
    if post.parts[-1].may_go_on:
        session.fight.openings[actor] = Opening(post=post, told=told)


def says_pass(post: Post) -> bool:
    return fold(post.masked).strip(".!* ") in say.tables["passes"]
