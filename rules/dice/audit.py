"""Recomputing every roll of an exported log."""

from collections.abc import Iterator

from models.log import Log
from models.note import Refusal
from models.roll import Roll
from rules.dice.fairness import link, seal
from rules.dice.notation import MAX_LENGTH, Request
from rules.dice.roller import throw_exactly


def faults(log: Log) -> Iterator[str]:
    for place, seed in enumerate(log.seeds, 1):
        if seed.seed is None:
            yield "the seed is still secret: export the log again once the fight is over"
            return
        if seal(seed.seed) != seed.seal:
            yield f"seed {place} is not the one whose hash the fight published"
            return
    previous, expected = "", 1
    for roll in log.rolls:
        if roll.number > expected:
            yield _missing(expected, roll.number - 1)
        elif roll.number < expected:
            yield f"roll {roll.number} is repeated or out of order"
        elif roll.link != link(previous, roll):
            yield f"roll {roll.number} ({roll.expression} = {roll.total}) was changed"
            previous, expected = roll.link, expected + 1
            continue
        yield from _recomputed(log, roll)
        previous, expected = roll.link, max(expected, roll.number + 1)
    if log.roll_count >= expected or previous != log.last_link:
        yield _missing(expected, max(expected, log.roll_count))


def _missing(first: int, last: int) -> str:
    return f"roll {first} is missing" if first == last else f"rolls {first} to {last} are missing"


def _recomputed(log: Log, roll: Roll) -> Iterator[str]:
    name = f"roll {roll.number} ({roll.expression} = {roll.total})"
    try:
        seed = dict(enumerate(log.seeds))[roll.seed].seed or ""
        true = throw_exactly(Request(roll.expression[:MAX_LENGTH]), seed, roll.number, roll.source)
    except (KeyError, Refusal):
        yield f"{name} could never have been thrown"
        return
    if roll.rigged:
        yield f"{name} was set by a rehearsal, not thrown"
    elif (roll.dice, roll.total, roll.shown) != (true.dice, true.total, true.shown):
        yield f"{name} was changed: the seed gives {true.shown} = {true.total}"
