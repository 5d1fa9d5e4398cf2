"""Where faces come from. Logs already exported rest on these formulas, so they never change."""

import hashlib
import hmac

from models.roll import Roll


def seal(seed: str) -> str:
    """What a fight publishes when it opens."""
    return hashlib.sha256(seed.encode()).hexdigest()


def _derive(seed: str, message: str) -> int:
    return int.from_bytes(hmac.digest(seed.encode(), message.encode(), "sha256"))


def face(seed: str, roll: int, source: str, die: int, sides: int) -> int:
    """`die` counts the faces of this roll from 0, rerolls and explosions included."""
    return _derive(seed, f"{roll}:{source}:{die}") % sides + 1


def link(previous: str, roll: Roll) -> str:
    """Names and comments stay out, so that erasing a user's data breaks no chain."""
    facts = (previous, roll.number, roll.seed, roll.source, roll.expression, roll.total, roll.turn)
    return hashlib.sha256("|".join(map(str, facts)).encode()).hexdigest()[:16]


def draw_lot(seed: str, name: str) -> int:
    return _derive(seed, f"lot:{name}") % 2**31
