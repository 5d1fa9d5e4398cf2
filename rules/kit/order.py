"""Turn order and endings that rulebooks share."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from models.board import Board, F, T


def seating(board: Board[F, T]) -> tuple[str, ...]:
    """Everyone, in order of joining with the sides alternating."""
    sides: dict[str, list[str]] = {}
    for fighter in board.fighters:
        sides.setdefault(fighter.side, []).append(fighter.name)
    return tuple(filter(None, chain.from_iterable(zip_longest(*sides.values()))))


def together(board: Board[F, T], order: Sequence[str]) -> list[str]:
    """A master's creatures of one side all move when the first of them does."""
    bands: dict[tuple[bool, str], list[str]] = {}
    for fighter in map(board.fighter, order):
        band = fighter.npc, fighter.side if fighter.npc else fighter.name
        bands.setdefault(band, []).append(fighter.name)
    return list(chain.from_iterable(bands.values()))


def open_turn(board: Board[F, T], who: str, *, new_round: bool = False) -> Board[F, T]:
    return board.but(
        phase="combat",
        turn=who,
        round=board.round + new_round,
        serial=board.serial + 1,
        opened_at=board.time,
    )


def next_turn(board: Board[F, T], order: Sequence[str] = ()) -> Board[F, T]:
    """Open the turn of the next standing fighter; with no turn open yet, of the first."""
    order = together(board, order or seating(board))
    first = order.index(board.turn) + 1 if board.turn in order else 0
    for place in range(first, first + len(order)):
        who = order[place % len(order)]
        if board.fighter(who).standing:
            return open_turn(board, who, new_round=place >= len(order))
    return finish(board)


def standing_sides(board: Board[F, T]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(f.side for f in board.fighters if f.standing))


def finish(board: Board[F, T], side: str | None = None) -> Board[F, T]:
    """End the fight. The whole side wins, its fallen too."""
    winners = tuple(f.name for f in board.fighters if f.side == side)
    return board.but(phase="over", turn=None, winners=winners)


def finish_if_decided(board: Board[F, T]) -> Board[F, T]:
    sides = standing_sides(board)
    return board if len(sides) > 1 else finish(board, *sides)
