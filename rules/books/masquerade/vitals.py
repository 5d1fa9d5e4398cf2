"""Hits, and the condition that they leave a fighter in."""

from models.board import Status
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, Own


def _condition(own: Own) -> Status:
    if not own.hits:
        return "torpor" if own.risen else "down"
    return "down" if own.staked else "beast" if own.risen else "active"


def reckoned(board: Arena, who: str) -> Arena:
    """With the status that the fighter's hits and stake give."""
    status = _condition(board.fighter(who).own)
    if status not in ("active", "beast"):
        board = board.with_own(who, extra_points=0)
    if status != board.fighter(who).status:
        board = board.with_own(who, awaits=None)
    return board.with_fighter(who, status=status)


def wounded(board: Arena, who: str, damage: int) -> Arena:
    fighter = board.fighter(who)
    board = board.with_fighter(who, damage=fighter.damage + damage)
    board = board.with_own(who, hits=max(0, fighter.own.hits - damage))
    return reckoned(board.with_table(hurt=board.table.hurt or damage > 0), who)


def risen(rules: Rules, board: Arena, who: str) -> Arena:
    beast = rules.beast
    board = board.with_own(who, risen=True, staked=False, hits=beast.hits, blood=beast.blood)
    return reckoned(board, who)
