"""What becomes of a fighter's messages."""

from collections import deque

from models.action import ATTACKS, Kind
from models.flow import Cause, Step
from models.note import Note, Unfinished
from models.reading import Reading
from rules.engine import drafts, flow, lobby, resending
from rules.engine.card import yielding
from rules.engine.events import PostHeld
from rules.engine.journal import Entry
from rules.engine.openings import keep_opening, says_pass, with_beginning
from rules.engine.packs import pack_of
from rules.engine.post import Part, Post, by_character
from rules.engine.roles import Right, may, require
from rules.engine.session import Session
from rules.engine.state import Draft, Held, Opening, TurnKind, User
from rules.engine.words import say


def take_message(
    session: Session, user: User, *parts: Part, card_seen: bool = False, insist: bool = False
) -> None:
    """One message, or the pieces into which a client has cut one.

    `card_seen`: the open card was in the chat before this was written.

    `insist`: the author says that it is a post, whatever was found in it.
    """
    own = session.fight.characters(user)
    if not own or not (session.live or set(own) & set(session.book.awaited(session.board))):
        return
    for each in own:  # whoever writes has come back to the chat
        session.fight.seats[each] = session.fight.seats[each].but(gone=False)
    first = speaker(session, user)
    pieces = deque(piece for part in parts for piece in split_up(session, user, first, part))
    while pieces:
        name, draft = pieces[0][0], session.fight.draft
        actor = name or speaker(session, user)
        news = _next_post(pieces, actor)
        if draft and draft.actor == actor:
            _extend_draft(session, draft, news, insist)
        elif post := with_beginning(session, user, actor, news):
            reading = session.read(post, actor)
            answers = card_seen and (insist or session.book.is_post(session.board, actor, reading))
            if answers and _consent(session, user):
                actor = name or speaker(session, user)
                reading = session.read(post, actor)
            _dispatch(session, user, actor, post, reading, insist)
        card_seen = card_seen and session.fight.draft == draft


def _next_post(pieces: deque[tuple[str | None, Part]], actor: str) -> Post:
    post = Post(parts=(pieces.popleft()[1],))
    while pieces and pieces[0][0] in (None, actor) and post.continued_by(pieces[0][1]):
        post = post.extended(pieces.popleft()[1])
    return post


def could_be_turn(session: Session, part: Part) -> bool:
    """If a fighter had written it."""
    actor = next(iter((*session.book.awaited(session.board), *session.fight.seats)), None)
    if not actor:
        return False
    return session.book.is_post(session.board, actor, session.read(Post(parts=(part,)), actor))


def split_up(session: Session, user: User, actor: str, part: Part) -> list[tuple[str | None, Part]]:
    """By character. A pack's post stays whole, and the reader tells its creatures apart."""
    pack = pack_of(session.board, actor)
    return by_character(part, [name for name in session.fight.characters(user) if name not in pack])


def speaker(session: Session, user: User) -> str:
    """Which of a player's characters writes, when the message does not say."""
    own, draft = session.fight.characters(user), session.fight.draft
    awaited = (*([draft.actor] if draft else ()), *session.book.awaited(session.board))
    standing = (name for name in own if session.board.fighter(name).standing)
    return next(name for name in (*awaited, *standing, *own) if name in own)


def gist(reading: Reading) -> tuple[object, ...]:
    actions = [a.but(start=0, end=0, quote="", doubtful=False) for a in reading.actions]
    wounds = [wound.zone for wound in reading.wounds]
    return actions, wounds, [cue.name for cue in reading.cues], len(reading.godmod)


def _extend_draft(session: Session, draft: Draft, news: Post, insist: bool) -> None:
    post = draft.post.extended(*news.parts)
    if not (insist or draft.post.continued_by(news.parts[0])):
        alone = session.read(news, draft.actor)
        is_post = session.book.is_post(session.board, draft.actor, alone)
        if not is_post and not _adds_detail(session, draft, post, alone):
            return
    session.fight.last_message = max(session.fight.last_message, news.parts[-1].message_id)
    rewrite(session, draft.but(kind="post"), post)


def _adds_detail(session: Session, draft: Draft, post: Post, alone: Reading) -> bool:
    """«Целюсь в шею» has no action of its own, yet it changes the one before it."""
    if draft.refusal or not alone.in_character:
        return False
    # Not against the draft's reading, in which a second reader may have had a part.
    was, now = (gist(session.read(text, draft.actor)) for text in (draft.post, post))
    return was != now


def rewrite(session: Session, draft: Draft, post: Post) -> None:
    if session.fight.dispute or draft.locked:
        session.announce(say.note("text_locked" if draft.locked else "text_disputed"))
    else:
        session.show(session.drafted(draft, post, session.read(post, draft.actor)))


def _consent(session: Session, user: User) -> bool:
    """With no referee, an opponent's next post confirms the open draft."""
    fight, draft = session.fight, session.fight.draft
    if not draft or fight.referee or fight.frozen or draft.countered:
        return False
    card = session.card(draft)
    if not (may(fight, user, Right.CONFIRM, draft.actor) and card.ready):
        return False
    if card.digest != draft.shown or drafts.is_decisive(session, card):
        return False
    flow.record_turn(session, card, user.name, "consent")
    return True


def _dispatch(
    session: Session, user: User, actor: str, post: Post, reading: Reading, insist: bool
) -> None:
    fight = session.fight
    try:
        treatment = session.book.treat(session.board, actor, reading)
    except Unfinished as lack:
        fight.openings[actor] = Opening(post=post, unfinished=True)
        return session.announce(lack.note)
    if session.board.turn == actor and says_pass(post):
        treatment = "pass"
    if treatment == "ignore" and insist:
        _require_fighting(session, actor)
        treatment = "draft" if session.board.turn == actor else "hold"
    if treatment == "ignore":
        return _ignore(session, actor, post, reading)
    fight.last_message = max(fight.last_message, post.parts[-1].message_id)
    if treatment == "tell":
        step = flow.advanced(
            session, session.board, Cause(kind="told", who=actor, text=post.masked)
        )
        flow.write(session, Entry(kind="told", actor=actor, player=user.id, post=post), step)
        keep_opening(session, actor, post, told=True)
    elif treatment == "begin":
        lobby.start(session, user)
        if any(action.kind not in (Kind.CALL, Kind.SPEAK) for action in reading.actions):
            _dispatch(session, user, actor, post, reading, insist)
    elif treatment == "hold" or fight.frozen or fight.draft:
        _hold(session, actor, post)
    elif treatment == "pass":
        _pass(session, user, actor, "pass")
    else:
        _open_draft(session, actor, post, reading)


def _ignore(session: Session, actor: str, post: Post, reading: Reading) -> None:
    if session.board.phase == "lobby" and any(action.kind in ATTACKS for action in reading.actions):
        session.announce(Note(text=session.book.wording.early_attack or say("lobby_attack")))
    for note in yielding(session.board, post.masked) if reading.in_character else ():
        session.announce(note)
    keep_opening(session, actor, post)


def _hold(session: Session, actor: str, post: Post) -> None:
    fight, board = session.fight, session.board
    held = fight.held[actor] = Held(id=fight.next_revision(), post=post)
    if fight.frozen and board.turn == actor:
        why = say.note("held_paused" if fight.pause else "held_disputed")
    elif waited := (fight.draft.actor if fight.draft else board.turn):
        phrase = "held_unconfirmed" if fight.draft else "held"
        phrase = "held_pack" if pack_of(board, waited) else phrase
        why = say.warning("out_of_turn", phrase, who=board.fighter(waited))
    else:
        why = say.warning("out_of_turn", "held_early")
    session.events.append(PostHeld(actor, held, why))
    if (heard := session.book.heard_from(board, actor)) != board:
        flow.write(session, Entry(kind="ruling", actor=actor), Step(heard))


def _open_draft(session: Session, actor: str, post: Post, reading: Reading) -> None:
    if session.board.phase == "lobby":
        lobby.require_two_sides(session)
    session.fight.held.pop(actor, None)
    draft = session.drafted(flow.empty_draft(session, actor), post, reading)
    card = session.show(draft if draft.refusal else resending.restored(session.fight, draft))
    clean = card.ready and not (
        card.assessment.warnings
        or card.reading.review
        or card.draft.corrections
        or card.draft.answers
    )
    automatic = session.book.ruleset.auto_confirm and not post.parts[-1].may_go_on
    if automatic and clean and not drafts.is_decisive(session, card):
        flow.record_turn(session, card, "", "auto")


def _require_fighting(session: Session, actor: str) -> None:
    if session.board.phase != "combat":
        raise say.refusal("no_combat" if session.live else "fight_over")
    if not session.board.fighter(actor).standing:
        raise say.refusal("out_of_fight", who=session.board.fighter(actor))


def _require_turn(session: Session, actor: str) -> None:
    _require_fighting(session, actor)
    drafts.require_running(session)
    if session.board.turn and session.board.turn != actor:
        raise say.refusal("not_your_turn", who=session.board.fighter(session.board.turn))


def play_held(session: Session, user: User, number: int) -> None:
    found = [(actor, held) for actor, held in session.fight.held.items() if held.id == number]
    if not found:
        raise say.refusal("held_gone")
    actor, held = found[0]
    require(session.fight, user, Right.ACT, actor)
    _require_turn(session, actor)
    _require_unthrown(session, user)
    flow.drop_draft(session, say("draft_stale"))
    _open_draft(session, actor, held.post, session.read(held.post, actor))


def pass_turn(session: Session, user: User, *, card_seen: bool = False) -> None:
    require(session.fight, user, Right.PLAY)
    consented = card_seen and _consent(session, user)
    actor = speaker(session, user)
    if not consented or session.board.turn == actor:  # else the consent stands by itself
        go_without_post(session, user, actor, "pass")


def go_without_post(
    session: Session, user: User, actor: str, kind: TurnKind, *, missed: bool = False
) -> None:
    """`missed`: for silence, which counts against the fighter."""
    board = session.board
    if board.phase == "intro" and actor in session.book.awaited(board):
        board = board.with_fighter(actor, missed=board.fighter(actor).missed + missed)
        step = flow.advanced(session, board, Cause(kind="told", who=actor, key="skip"))
        flow.write(session, Entry(kind="told", actor=actor, by=user.name), step)
        return flow.offer_claim(session, actor)
    _require_turn(session, actor)
    if not missed:
        _require_unthrown(session, user)
    flow.drop_draft(session, say("draft_passed"))
    _pass(session, user, actor, kind, missed=missed)


def _require_unthrown(session: Session, user: User) -> None:
    draft = session.fight.draft
    if draft and draft.locked and not may(session.fight, user, Right.ORDER):
        raise say.refusal("thrown")


def _pass(
    session: Session, user: User, actor: str, kind: TurnKind, *, missed: bool = False
) -> None:
    session.fight.held.pop(actor, None)
    draft = flow.empty_draft(session, actor, kind).but(missed=missed)
    # Passing after a poor die would save what the deed costs.
    known_die = kind == "pass" and bool(session.dice_of(draft))
    card = session.settled(draft.but(known_die=known_die))
    if card.ready and (not known_die or may(session.fight, user, Right.ORDER)):
        flow.record_turn(session, card, user.name, "none")
    else:
        session.show(card.draft)
