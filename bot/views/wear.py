"""What a hero carries, in words."""

from collections.abc import Iterator

from bot.words import say
from rules.kit.baggage import Baggage, Wear
from rules.kit.phrases import counted, number


def wounds(wear: Wear) -> str:
    if not wear.damage:
        return ""
    return say("wear_fallen" if wear.fallen else "wear_damage", n=wear.damage)


def losses(wear: Wear) -> Iterator[str]:
    """All but the wounds."""
    yield from (f"{name} {number(left)}" for name, left in wear.pools.items())
    if wear.spent:
        spent = (name if n == 1 else f"{name} ×{n}" for name, n in wear.spent.items())
        yield say("wear_spent", things=", ".join(spent))


def in_a_line(wear: Wear) -> str:
    return "; ".join(filter(None, (wounds(wear), *losses(wear))))


def brought(baggage: Baggage | None) -> Iterator[str]:
    """For the echo of a joining."""
    if baggage and (line := in_a_line(baggage.wear)):
        yield say("brought_wear", wear=line)
    if baggage and baggage.gifts:
        yield say("hero_things", things=counted(baggage.gifts))
