"""The course of a fight: introductions, whose turn it is, and the end."""

from models.flow import Cause, Step
from models.note import Note
from rules.books.dozor import introductions
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Arena
from rules.books.dozor.words import say
from rules.kit.order import finish_if_decided, next_turn, seating, standing_sides, together


def unintroduced(board: Arena) -> tuple[str, ...]:
    return tuple(f.name for f in board.fighters if f.standing and not (f.own.introduced or f.npc))


def advance(board: Arena, cause: Cause, rules: Rules) -> Step[Arena]:
    if cause.kind == "joined" and board.phase != "intro" and not board.fighter(cause.who).npc:
        raise say.refusal("too_late", "forbidden")
    if cause.kind == "move":
        return introductions.pressed(rules, board, cause.who, cause.key)
    if cause.kind == "told" and cause.key == "more":
        return introductions.read(rules, board, cause.who, cause.text)
    if cause.kind == "turn":  # the fight has seen the sheet as it is
        board = board.with_own(cause.who, noticed={})
    if cause.kind == "begin":
        if not rules.introductions:
            return Step(next_turn(board))
        return Step(board.but(phase="intro"), (say.note("introduce"),))
    if board.phase == "intro":
        return _introductions(rules, board, cause)
    if board.phase == "combat":
        return _combat(board, cause)
    return Step(board)


def _introductions(rules: Rules, board: Arena, cause: Cause) -> Step[Arena]:
    notes: tuple[Note, ...] = ()
    if cause.kind == "told":
        read = introductions.read(rules, board, cause.who, cause.text)
        board = read.board.with_own(cause.who, introduced=True)
        phrase = "not_introduced" if cause.key == "skip" else "introduced"
        notes = (say.note(phrase, who=board.fighter(cause.who)), *read.notes)
    if len(standing_sides(board)) < 2:
        return Step(finish_if_decided(board), notes)
    if unintroduced(board):
        return Step(board, notes)
    return _opened(next_turn(board), (*notes, say.note("combat_begins")))


def _combat(board: Arena, cause: Cause) -> Step[Arena]:
    decided = len(standing_sides(board)) < 2
    board = _without_moot_attacks(board, cause.who if decided and cause.kind == "left" else "")
    # Fighters act at once, so the winners must still answer the losers' last attacks.
    due = [f.name for f in board.fighters if f.standing and (f.own.incoming or not decided)]
    if not due:
        return Step(finish_if_decided(board))
    if cause.kind != "turn" and board.turn in due:
        return Step(board)
    # A pack keeps the place of its first creature, even a fallen one.
    order = [name for name in together(board, seating(board)) if name in (*due, board.turn)]
    following = next_turn(board, order)
    who = following.fighter(following.turn or due[0])
    return _opened(following, (say.note("last_answer", who=who),) if decided else ())


def _opened(board: Arena, notes: tuple[Note, ...]) -> Step[Arena]:
    frozen = board.turn is not None and board.fighter(board.turn).own.under("freeze") is not None
    return Step(board, notes, skip=frozen)


def _without_moot_attacks(board: Arena, quitter: str) -> Arena:
    """Nobody answers once out of the fight, nor answers an enemy who ended it by giving up."""
    for fighter in board.fighters:
        incoming = tuple(a for a in fighter.own.incoming if fighter.standing and a.by != quitter)
        if incoming != fighter.own.incoming:
            board = board.with_own(fighter.name, incoming=incoming)
    return board
