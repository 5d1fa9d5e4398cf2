"""A fight's journal as the exported log."""

from collections.abc import Iterator, Sequence

from bot.words import say
from models.board import AnyBoard
from models.log import Log, LoggedEvent, LoggedFighter, LoggedTurn, Seed
from models.roll import Roll
from rules.dice import seal
from rules.engine.changes import changes
from rules.engine.journal import Entry, RecordedTurn, standing_entries
from rules.engine.session import Session
from rules.kit.phrases import plain


def fight_log(
    session: Session, history: Sequence[tuple[Entry, AnyBoard]], rolls: Sequence[Roll]
) -> Log:
    fight, board, book = session.fight, session.board, session.book
    standing = {entry.seq for entry in standing_entries(entry for entry, _ in history)}
    secret = fight.seeds[-1] if session.live else None
    return Log(
        rulebook=fight.rulebook,
        title=book.ruleset.title,
        unit=book.unit,
        phase=board.phase,
        referee=fight.referee.name if fight.referee else None,
        winners=board.winners,
        fighters=tuple(_fighters(session, history)),
        turns=tuple(
            _turn(session, entry, entry.turn, after)
            for entry, after in history
            if entry.turn and entry.seq in standing
        ),
        events=tuple(_event(e) for e, _ in history if not e.turn and (e.notes or e.post.parts)),
        rolls=tuple(rolls),
        roll_count=fight.rolls,
        last_link=fight.last_link,
        seeds=tuple(Seed(seal=seal(s), seed=None if s == secret else s) for s in fight.seeds),
    )


def _fighters(
    session: Session, history: Sequence[tuple[Entry, AnyBoard]]
) -> Iterator[LoggedFighter]:
    as_joined = {e.actor: board.fighter(e.actor) for e, board in history if e.kind == "join"}
    for fighter in session.board.fighters:
        yield LoggedFighter(
            name=fighter.name,
            side=fighter.side,
            player=session.fight.seats[fighter.name].player.name,
            sheet=session.book.describe(as_joined.get(fighter.name, fighter).own),
            damage=plain(fighter.damage),
            state=fighter.status,
        )


def _turn(session: Session, entry: Entry, turn: RecordedTurn, after: AnyBoard) -> LoggedTurn:
    return LoggedTurn(
        seq=entry.seq,
        at=entry.at,
        number=turn.number,
        round=turn.round,
        actor=entry.actor,
        kind=turn.kind,
        text=entry.post.text,
        total=plain(turn.total),
        budget=plain(turn.budget),
        actions=tuple(
            line.action.published() | {"label": line.label, "cost": plain(line.cost)}
            for line in turn.lines
        ),
        warnings=tuple({"code": note.code or "", "text": note.text} for note in turn.warnings),
        corrections=(*_corrections(session, turn), *turn.answered),
        outcomes=tuple(note.text for note in entry.notes),
        confirmation=turn.confirmation,
        confirmed_by=entry.by,
        allowed_by=turn.allowed_by,
        damage={fighter.name: plain(fighter.damage) for fighter in after.fighters},
    )


def _corrections(session: Session, turn: RecordedTurn) -> Iterator[str]:
    for change in changes(turn.reading, turn.corrections, session.book.kinds):
        if change.was and change.now:
            yield f"{change.by}: {change}"
        elif change.now:
            yield say("logged_addition", by=change.by, action=change.now)
        else:
            yield say("logged_removal", by=change.by, action=change.was)


def _event(entry: Entry) -> LoggedEvent:
    return LoggedEvent(
        seq=entry.seq,
        at=entry.at,
        kind=entry.kind,
        actor=entry.actor,
        by=entry.by,
        text=entry.post.text,
        notes=tuple(note.text for note in entry.notes),
    )
