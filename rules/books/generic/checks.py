"""What a post may not do. Each check is off, advises or blocks."""

from collections.abc import Iterable, Iterator, Sequence

from models.note import Note
from models.reading import Reading
from rules.books.generic.deeds import Deed, group_name, times
from rules.books.generic.pools import drawn
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Own
from rules.books.generic.words import say
from rules.kit.effects import stunning
from rules.kit.ruleset import Strictness


def warnings(rules: Rules, own: Own, reading: Reading, deeds: Sequence[Deed]) -> tuple[Note, ...]:
    checks = rules.checks
    return (
        *enforced(checks.limits, _over_limits(rules, deeds)),
        *enforced(checks.pools, _shortfalls(rules, own, deeds)),
        *enforced(checks.cooldowns, _too_soon(rules, own, deeds)),
        *enforced(checks.cooldowns, _used_up(rules, own, deeds)),
        *enforced(checks.effects, _hindered(own, deeds)),
        *enforced(checks.length, _too_short(rules, reading)),
    )


def enforced(strictness: Strictness, notes: Iterable[Note]) -> list[Note]:
    return [] if strictness == "off" else [n.but(blocks=strictness == "block") for n in notes]


def _over_limits(rules: Rules, deeds: Sequence[Deed]) -> Iterator[Note]:
    for group, most in rules.limits.items():
        count = times(deeds, group)
        if count and not most:
            yield say.warning("forbidden", "banned", group=group_name(group))
        elif count > most:
            yield say.warning("limit", "over_limit", group=group_name(group), n=count, most=most)


def _shortfalls(rules: Rules, own: Own, deeds: Sequence[Deed]) -> Iterator[Note]:
    for name in rules.pools:
        _, short = drawn(rules, own, name, deeds)
        if short:
            yield say.warning("unready", "pool_short", pool=name, n=short)


def _too_soon(rules: Rules, own: Own, deeds: Sequence[Deed]) -> Iterator[Note]:
    for group in rules.all_cooldowns:
        count, wait = times(deeds, group), own.cooldown(group)
        if count and wait:
            yield say.warning("unready", "cooling", group=group_name(group), n=wait)
        elif count > 1:
            yield say.warning("unready", "cooling_twice", group=group_name(group))


def _used_up(rules: Rules, own: Own, deeds: Sequence[Deed]) -> Iterator[Note]:
    for group, most in rules.all_uses.items():
        left = max(0, most - own.used.get(group, 0))
        if times(deeds, group) > left:
            yield say.warning("unready", "used_up", group=group_name(group), n=left, most=most)


def _hindered(own: Own, deeds: Sequence[Deed]) -> Iterator[Note]:
    if deeds and (stun := stunning(own.effects)):
        yield say.warning("forbidden", "stunned", name=stun.name)
    for effect in own.effects:
        for deed in (deed for deed in deeds if set(deed.groups) & set(effect.bans)):
            yield say.warning("forbidden", "hindered", name=effect.name, deed=deed.name)


def _too_short(rules: Rules, reading: Reading) -> Iterator[Note]:
    if 0 < reading.in_character < rules.min_length:  # a pass has no text at all
        yield say.warning("short", "too_short", n=reading.in_character, least=rules.min_length)
