"""Turn order, flight, defeat and absence (F1, F4, F13-F15)."""

from dataclasses import replace

from models.flow import Cause, Step
from models.note import Note
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import Arena, Epitaph, health
from rules.books.fb.words import say
from rules.kit.order import finish_if_decided, next_turn, seating


def advance(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    step = _advance(rules, _unstalled(board), cause)
    board = step.board
    stalled = board.turn and board.fighter(board.turn).own.away
    return replace(step, board=board.with_table(stalled_at=board.time if stalled else None))


def _unstalled(board: Arena) -> Arena:
    """Nobody can post while the turn waits for someone who is away, so that is nobody's silence."""
    stalled_at = board.table.stalled_at
    for fighter in board.fighters:
        if stalled_at is not None and fighter.own.silent_since is not None:
            since = fighter.own.silent_since + board.time - stalled_at
            board = board.with_own(fighter.name, silent_since=since)
    return board


def _advance(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    match cause.kind:
        case "begin":
            return Step(_next(board.with_table(order=seating(board))))
        case "turn":
            told = _told(board, cause.who) if cause.key == "post" else Step(board)
            return _settled(rules, _played(told.board, cause), *told.notes, turn_over=True)
        case "joined":
            return _joined(rules, board, cause.who)
        case "told":
            return Step(board) if cause.key == "more" else _told(board, cause.who)
        case "deadline":
            return _deadline(rules, board, cause)
        case "move":
            return _notice(board, cause.who, away=cause.key == "away")
        case "adjusted" if cause.key == "player":  # a substitute owes nobody's silence
            return Step(_notice(board, cause.who, away=False).board)
        case "left" if board.fighter(cause.who).status == "defeated":
            board, note = _defeated(rules, board, cause.who)
            return _settled(rules, board, note)
        case _:
            return _settled(rules, board)


def _next(board: Arena) -> Arena:
    board = next_turn(board, board.table.order).with_table(turn_opened=board.time)
    return board.with_own(board.turn, bonus=0, pursuers=None) if board.turn else board


def _with_epitaphs(board: Arena, epitaphs: list[Epitaph]) -> Arena:
    return board.with_table(epitaphs=tuple(epitaphs))


def _played(board: Arena, cause: Cause) -> Arena:
    who, since = cause.who, board.fighter(cause.who).own.silent_since
    if cause.key != "skip":
        board = board.with_own(who, silent_since=None, away=False, to_tell="")
    elif since is None and not board.fighter(who).own.away:
        board = board.with_own(who, silent_since=board.opened_at)
    for fighter in board.fighters:
        if fighter.own.pursuers:
            pursuers = tuple(name for name in fighter.own.pursuers if name != who)
            board = board.with_own(fighter.name, pursuers=pursuers)
    return board


def _settled(rules: Rules, board: Arena, *first: Note, turn_over: bool = False) -> Step[Arena]:
    """Put out the fallen and those who got away; then end the fight or move it on."""
    notes = list(first)
    for name in [f.name for f in board.fighters if f.standing and not health(f)]:
        board, note = _defeated(rules, board, name)
        notes.append(note)
    for fighter in board.fighters:
        pursuers, enemies = fighter.own.pursuers, board.foes(fighter.name)
        if fighter.standing and pursuers is not None and enemies and not set(pursuers) & {*enemies}:
            board = board.with_fighter(fighter.name, status="fled")
            board = board.with_own(fighter.name, pursuers=None)
            notes.append(say.note("fled", who=fighter))
    owed = [e for e in board.table.epitaphs if board.fighter(e.loser).status == "defeated"]
    board = _with_epitaphs(board, owed)
    if board.phase == "combat":
        board = finish_if_decided(board)
    if board.turn and (turn_over or not board.fighter(board.turn).standing):
        board = _next(board)
    return Step(board, tuple(notes))


def _defeated(rules: Rules, board: Arena, loser: str, teller: str = "") -> tuple[Arena, Note]:
    board = board.with_fighter(loser, status="defeated").with_own(loser, pursuers=None)
    if board.fighter(loser).npc:  # nobody is waited on to describe it
        return board, say.note("creature_falls", who=board.fighter(loser))
    epitaph = Epitaph(loser=loser, teller=teller or loser, since=board.time)
    board = _with_epitaphs(board, [*(e for e in board.table.epitaphs if e.loser != loser), epitaph])
    who, clocks = board.fighter(loser), rules.clocks
    if teller:
        return board, say.note("lost_by_silence", who=who, teller=teller, n=clocks.loss_hours)
    return board, say.note("defeated", who=who, n=clocks.defeat_hours)


def _after(board: Arena, who: str) -> list[str]:
    """Everyone else in the order of the cycle, the standing first."""
    order = board.table.order
    place = order.index(who)
    others = (*order[place + 1 :], *order[:place])
    return sorted(others, key=lambda name: not board.fighter(name).standing)


def _joined(rules: Rules, board: Arena, who: str) -> Step[Arena]:
    if not (rules.quest or board.fighter(who).npc):
        raise say.refusal("no_latecomers", "forbidden")
    board = board.with_table(order=(*board.table.order, who))
    return Step(board, (say.note("joined", who=board.fighter(who)),))


def _told(board: Arena, teller: str) -> Step[Arena]:
    told = [e for e in board.table.epitaphs if e.teller == teller]
    notes = tuple(say.note("defeat_told", who=board.fighter(e.loser)) for e in told)
    return Step(_with_epitaphs(board, [e for e in board.table.epitaphs if e not in told]), notes)


def _notice(board: Arena, who: str, *, away: bool) -> Step[Arena]:
    board = board.with_own(who, away=away, silent_since=None)
    if board.turn == who:
        board = board.but(opened_at=board.time)
    return Step(board, (say.note("away" if away else "back", who=board.fighter(who)),))


def _deadline(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    who, clocks = board.fighter(cause.who), rules.clocks
    match cause.key:
        case "skip":
            return Step(board, (say.note("skipped", who=who, n=clocks.skip_hours),), skip=True)
        case "loss":
            others, enemies = _after(board, who.name), board.foes(who.name)
            winner = next((name for name in others if name in enemies), others[0])
            return _settled(rules, *_defeated(rules, board, who.name, winner))
        case "epitaph":
            heir = _after(board, who.name)[0]
            passed = [
                e.but(teller=heir) if e.loser == who.name else e for e in board.table.epitaphs
            ]
            asked = say.warning("overdue", "overdue", who=who, teller=heir)
            return Step(_with_epitaphs(board, passed), (asked,))
        case _:
            return Step(board, (say.note(cause.key, who=who, n=clocks.reminder_hours),))
