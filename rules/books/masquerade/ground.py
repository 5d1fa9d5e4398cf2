"""Where the fighters stand.

Each side has a line, and the lines meet at zero. Two sides thus share one straight line,
and any number of sides can start at the same distance from one another.
"""

from collections.abc import Iterable

from rules.books.masquerade.state import Arena, Character, Spot, in_play


def _line(fighter: Character) -> str:
    line = fighter.own.spot.line
    return fighter.side if line is None else line


def distance(one: Character, other: Character) -> float:
    here, there = one.own.spot.metres, other.own.spot.metres
    return abs(here - there) if _line(one) == _line(other) else here + there


def nearest(fighter: Character, others: Iterable[Character]) -> Character | None:
    return min(others, key=lambda other: distance(fighter, other), default=None)


def company(board: Arena, who: str) -> list[Character]:
    return [other for other in board.fighters if other.name != who and in_play(other)]


def nearest_enemy(board: Arena, who: str) -> Character | None:
    """One who stands, or failing that one who is down."""
    fighter, enemies = board.fighter(who), board.enemies(who)
    standing = nearest(fighter, (enemy for enemy in enemies if enemy.standing))
    return standing or nearest(fighter, filter(in_play, enemies))


def gap(board: Arena, who: str) -> float:
    enemy = nearest_enemy(board, who)
    return distance(board.fighter(who), enemy) if enemy else 0


def is_outside(board: Arena, who: str, radius: int) -> bool:
    others = company(board, who)
    return bool(others) and all(distance(board.fighter(who), o) > radius for o in others)


def _inward(fighter: Character, metres: float, onto: str) -> Spot:
    """Toward the meeting point, and past it along another line."""
    left = fighter.own.spot.metres - metres
    return Spot(line=_line(fighter) if left >= 0 else onto, metres=abs(left))


def _outward(fighter: Character, metres: float) -> Spot:
    return Spot(line=_line(fighter), metres=fighter.own.spot.metres + metres)


def _lies_outward(fighter: Character, other: Character) -> bool:
    return _line(fighter) == _line(other) and other.own.spot.metres > fighter.own.spot.metres


def toward(fighter: Character, other: Character, metres: float) -> Spot:
    if _lies_outward(fighter, other):
        return _outward(fighter, metres)
    return _inward(fighter, metres, _line(other))


def away(fighter: Character, other: Character, metres: float) -> Spot:
    if not _lies_outward(fighter, other):
        return _outward(fighter, metres)
    free_line = next(line for line in (fighter.side, other.side, "") if line != _line(other))
    return _inward(fighter, metres, free_line)


def placed(board: Arena, who: str, other: Character, metres: float) -> Arena:
    """With `who` exactly this far from the other."""
    fighter = board.fighter(who)
    excess = distance(fighter, other) - metres
    spot = toward(fighter, other, excess) if excess > 0 else away(fighter, other, -excess)
    return board.with_own(who, spot=spot)


def entered(board: Arena, who: str, radius: int) -> Arena:
    """With a latecomer on their side's line, at the radius from the nearest fighter."""
    others = company(board, who)
    beyond_all = radius + max((other.own.spot.metres for other in others), default=0)
    board = board.with_own(who, spot=Spot(metres=beyond_all))
    closest = nearest(board.fighter(who), others)
    return placed(board, who, closest, radius) if closest else board
