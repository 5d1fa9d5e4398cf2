"""What a post may not do. Each check is off, advises or blocks."""

from collections.abc import Iterable, Iterator, Sequence

from models.assessment import Line
from models.note import Note
from models.reading import Reading
from rules.books.generic.deeds import Deed, group_name
from rules.books.generic.ruleset import Pool, Rules
from rules.books.generic.state import Own
from rules.books.generic.words import say
from rules.kit.pricing import over_budget
from rules.kit.ruleset import Strictness


def warnings(
    rules: Rules, own: Own, reading: Reading, deeds: Sequence[Deed], lines: Sequence[Line]
) -> tuple[Note, ...]:
    checks = rules.checks
    return (
        *_enforced(checks.budget, over_budget(lines, own.budget)),
        *_enforced(checks.limits, _over_limits(rules, deeds)),
        *_enforced(checks.pools, _shortfalls(rules, own, deeds)),
        *_enforced(checks.length, _too_short(rules, reading)),
    )


def _enforced(strictness: Strictness, notes: Iterable[Note]) -> list[Note]:
    return [] if strictness == "off" else [n.but(blocks=strictness == "block") for n in notes]


def _over_limits(rules: Rules, deeds: Sequence[Deed]) -> Iterator[Note]:
    for group, most in rules.limits.items():
        count = sum(deed.action.count for deed in deeds if group in deed.groups)
        if count and not most:
            yield say.warning("forbidden", "banned", group=group_name(group))
        elif count > most:
            yield say.warning("limit", "over_limit", group=group_name(group), n=count, most=most)


def _shortfalls(rules: Rules, own: Own, deeds: Sequence[Deed]) -> Iterator[Note]:
    for name, pool in rules.pools.items():
        _, short = drawn(pool, own.pools[name], own.sizes[name], deeds)
        if short:
            yield say.warning("unready", "pool_short", pool=name, n=short)


def _too_short(rules: Rules, reading: Reading) -> Iterator[Note]:
    if 0 < reading.in_character < rules.min_length:  # a pass has no text at all
        yield say.warning("short", "too_short", n=reading.in_character, least=rules.min_length)


def drawn(pool: Pool, left: float, size: float, deeds: Sequence[Deed]) -> tuple[float, float]:
    """What the pool holds after these deeds, in text order, and how much they lacked."""
    short = 0.0
    for deed in deeds:
        cost = next((pool.costs[group] for group in deed.groups if group in pool.costs), 0)
        left -= cost * deed.action.count
        short -= min(left, 0)
        left = min(max(left, 0), size)
    return round(left, 2), round(short, 2)
