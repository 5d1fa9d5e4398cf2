"""Going on without someone who is silent, and claiming the win over them (C16)."""

from rules.engine import choices, drafts, messages, silence
from rules.engine.roles import Right, may, require
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.words import say
from rules.kit.clocks import HOUR, span


def skip(session: Session, user: User) -> None:
    """The referee may at any time; a player, once the wait has run out."""
    fight = session.fight
    require(fight, user, Right.PROPOSE)
    choices.require_begun(session)
    overdue = silence.overdue_fighters(session)
    if may(fight, user, Right.ORDER):
        who = session.book.awaited(session.board)[0]
        return messages.go_without_post(session, user, who, "skip", missed=who in overdue)
    if silence.dispute_is_overdue(session):
        return drafts.settle_dispute(session, user, "dispute_lapsed")
    drafts.require_running(session)
    if fight.draft and silence.stands_in(session, user):
        return drafts.confirm(session, user, session.card(fight.draft))
    if enemies := [name for name in overdue if _opposes(session, user, name)]:
        return messages.go_without_post(session, user, enemies[0], "skip", missed=True)
    waited = silence.current(session)
    if not waited or not waited.limit or waited.is_overdue:
        raise say.refusal("skip_denied")
    minutes = max(1, round((waited.limit - waited.lasted) / 60))
    raise say.refusal("skip_early", n=waited.limit / HOUR, left=span(minutes))


def _opposes(session: Session, user: User, name: str) -> bool:
    own = session.fight.characters(user)
    return name not in own and any(enemy in own for enemy in session.board.foes(name))


def claim(session: Session, user: User) -> None:
    """Puts out the user's enemies who have missed too many turns and have not come back."""
    fight, most = session.fight, session.book.ruleset.silence.skips
    require(fight, user, Right.PLAY)
    choices.require_begun(session)
    drafts.require_running(session)
    back = {*fight.held, *([fight.draft.actor] if fight.draft and fight.draft.post.parts else ())}
    missing = (f.name for f in session.board.fighters if f.in_play and 0 < most <= f.missed)
    losers = [name for name in missing if name not in back and _opposes(session, user, name)]
    if not losers:
        raise say.refusal("nothing_to_claim")
    for name in losers:
        if session.live:
            choices.put_out(session, name, "defeated", "lost_by_silence", user.name)
