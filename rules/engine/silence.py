"""Whom a fight waits for where no clock of the rulebook's runs, and for how long (C16)."""

from dataclasses import dataclass
from typing import Literal

from rules.engine.card import Card
from rules.engine.events import Called
from rules.engine.roles import confirmers, peers
from rules.engine.session import Session
from rules.engine.state import Draft, User
from rules.engine.words import say
from rules.kit.clocks import HOUR
from rules.kit.phrases import listed

_SLACK = 0.01  # seconds lost in going from one clock to another


@dataclass(frozen=True)
class Silence:
    owed: Literal["post", "confirmation", "ruling"]
    since: float  # names this silence; on the fight's clock, or for a dispute in uptime
    lasted: float  # seconds
    limit: float  # seconds after which the others may go on; 0 is never
    fighters: tuple[str, ...] = ()  # who owe a post

    def has_lasted(self, seconds: float) -> bool:
        return seconds > 0 and self.lasted + _SLACK >= seconds

    @property
    def is_overdue(self) -> bool:
        return self.has_lasted(self.limit)


def current(session: Session) -> Silence | None:
    fight, limit = session.fight, session.book.ruleset.silence.skip_hours * HOUR
    if fight.pause or fight.outages or session.board.phase in ("lobby", "over"):
        return None
    if fight.dispute:
        since = fight.dispute.since or fight.stopped_at or 0
        return Silence("ruling", since, session.world.uptime - since, limit)
    if fight.draft and _is_out_of_the_authors_hands(session.card(fight.draft)):
        since = session.board.opened_at if fight.draft.since is None else fight.draft.since
        return Silence("confirmation", since, session.time - since, limit)
    return _of_a_post(session, limit)


def _is_out_of_the_authors_hands(card: Card) -> bool:
    if card.draft.kind == "skip" or card.draft.approved:
        return True
    if card.blocked:
        return card.draft.locked
    return not card.throw and (card.draft.locked or all(q.judge_only for q in card.unanswered))


def _of_a_post(session: Session, limit: float) -> Silence | None:
    """A notice of absence stops or restarts a rulebook's clock, but not for ever."""
    board, book, since = session.board, session.book, session.fight.wait.since
    if since is None:
        since = board.opened_at if board.turn else board.time
    if not board.turn:
        return Silence("post", since, session.time - since, limit, book.awaited(board))
    rung = {at for _, at in board.fired}
    deadlines = book.deadlines(board, session.fight.draft is not None)
    is_timed = any(each.who == board.turn and each.at not in rung for each in deadlines)
    if is_timed and board.opened_at <= since + _SLACK:
        return None
    if limit and (is_timed or book.is_away(board, board.turn)):
        is_first = not board.fighter(board.turn).missed
        since += book.ruleset.silence.away_hours * HOUR * is_first
    return Silence("post", since, session.time - since, limit, (board.turn,))


def _overdue(session: Session, owed: str) -> Silence | None:
    silence = current(session)
    return silence if silence and silence.owed == owed and silence.is_overdue else None


def overdue_fighters(session: Session) -> tuple[str, ...]:
    silence = _overdue(session, "post")
    return silence.fighters if silence else ()


def dispute_is_overdue(session: Session) -> bool:
    return bool(_overdue(session, "ruling"))


def referee_is_overdue(session: Session) -> bool:
    is_waited_for = _overdue(session, "confirmation") or _overdue(session, "ruling")
    return bool(session.fight.referee and is_waited_for)


def stands_in(session: Session, user: User) -> bool:
    """May confirm in place of someone silent. After twice as long, so may the author."""
    silence, draft = _overdue(session, "confirmation"), session.fight.draft
    if not silence or not draft:
        return False
    author = [session.fight.seats[draft.actor].player] * silence.has_lasted(2 * silence.limit)
    return any(each.id == user.id for each in (*_next_in_line(session, draft), *author))


def _next_in_line(session: Session, draft: Draft) -> list[User]:
    fight = session.fight
    silent = {each.id for each in confirmers(fight, draft.actor)}
    opponents = [each for each in peers(fight, draft.actor) if each.id not in silent]
    return opponents or [fight.seats[draft.actor].player]


def _calls_ahead(session: Session, silence: Silence) -> list[float]:
    """After how many seconds of it the chat is still to be told."""
    fight = session.fight
    people = {seat.player.id for seat in fight.seats.values()}
    if len(people | {(fight.referee or fight.opener).id}) < 2:
        return []
    since, told = fight.wait.told
    times = (session.book.ruleset.silence.remind_hours * HOUR, silence.limit)
    return sorted(time for time in times if time > (told if since == silence.since else 0))


def next_call(session: Session) -> float | None:
    """In uptime."""
    silence = current(session)
    if not silence or not (ahead := _calls_ahead(session, silence)):
        return None
    return session.world.uptime + ahead[0] - silence.lasted


def call(session: Session) -> None:
    """Remind whoever is silent, or tell the others what they may now do."""
    fight, silence = session.fight, current(session)
    due = [t for t in _calls_ahead(session, silence) if silence.has_lasted(t)] if silence else []
    if silence and due:
        fight.wait = fight.wait.but(told=(silence.since, due[-1]))
        session.events.append(_called(session, silence))


def _called(session: Session, silence: Silence) -> Called:
    fight, draft = session.fight, session.fight.draft
    players = {name: fight.seats[name].player.but(name=name) for name in fight.seats}
    silent = [players[name] for name in silence.fighters]
    others = [players[enemy] for name in silence.fighters for enemy in session.board.foes(name)]
    if silence.owed == "ruling":
        silent, others = [fight.referee] if fight.referee else [], list(players.values())
    elif silence.owed == "confirmation" and draft:
        silent, others = confirmers(fight, draft.actor), _next_in_line(session, draft)
    if not silence.is_overdue:
        left = round((silence.limit - silence.lasted) / HOUR, 1)
        threat = say(f"threat_{silence.owed}", n=left) if silence.limit else ""
        phrase = f"remind_{silence.owed}" if silent else "remind_admins"
        return Called(tuple(silent), f"{say(phrase)} {threat}".strip())
    names = listed(each.name for each in silent)
    text = say(f"overdue_{silence.owed}", names=names, n=silence.limit / HOUR)
    called = tuple({each.id: each for each in others if each not in silent}.values())
    offers = [(say(f"go_on_without_{silence.owed}"), "skip", "")]
    if fight.referee and silence.owed != "post":
        offers.append((say("unseat_button"), "referee", "-"))
    return Called(called, text, tuple(offers))
