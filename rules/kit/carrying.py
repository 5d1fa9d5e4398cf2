"""Carrying a hero's baggage into a fight and out of it, in any rulebook."""

from collections import Counter
from contextlib import suppress
from typing import Any

from models.board import Fighter
from models.note import Refusal
from rules.kit.baggage import Baggage, Wear
from rules.kit.fields import read_list
from rules.kit.rulebook import AnyRulebook
from rules.kit.sheets import Sheet


def with_gift(book: AnyRulebook, own: Any, gift: str) -> Any:
    for thing in read_list("gift", gift, 1):
        own = book.equipped(own, thing)
    return own


def _rested(book: AnyRulebook, sheet: Sheet) -> Any:
    own = book.admit(sheet.fields)
    for gift in sheet.baggage.gifts if sheet.baggage else ():
        with suppress(Refusal):  # it was given under another rulebook, and means nothing in this
            own = with_gift(book, own, gift)
    return own


def carried_in(book: AnyRulebook, sheet: Sheet) -> Any:
    """The fighter's own state as they enter."""
    own = _rested(book, sheet)
    return book.worn(own, sheet.baggage.wear) if sheet.baggage else own


def has_fallen(book: AnyRulebook, own: Any, wear: Wear) -> bool:
    return wear.fallen or 0 < book.supplies(own).health <= wear.damage


def carried_out(book: AnyRulebook, sheet: Sheet, fighter: Fighter[Any]) -> Baggage:
    """Only what this fight changed is changed, so a thing left off the sheet stays spent."""
    baggage, rested = sheet.baggage or Baggage(), _rested(book, sheet)
    full, start, end = map(book.supplies, (rested, carried_in(book, sheet), fighter.own))
    moved = {name: n for name, n in end.pools.items() if n != start.pools.get(name, n)}
    refilled = {name for name, n in moved.items() if n == full.pools[name]}
    pools = {name: n for name, n in (baggage.wear.pools | moved).items() if name not in refilled}
    spent = Counter(baggage.wear.spent)
    spent.update(start.things)
    spent.subtract(end.things)
    gifts = tuple(gift for gift in baggage.gifts if not _used_up(book, sheet, gift, spent))
    damage = min(fighter.damage, max(full.health, end.health) or fighter.damage)
    wear = Wear(damage=damage, pools=pools, spent=dict(+spent))
    fallen = any(has_fallen(book, own, wear) for own in (rested, fighter.own))
    return Baggage(wear=wear.but(fallen=fallen), gifts=gifts)


def _used_up(book: AnyRulebook, sheet: Sheet, gift: str, spent: Counter[str]) -> bool:
    """Such a gift is gone for good, where no rest restocks it, and so it leaves `spent`."""
    bare, given = (
        Counter(book.supplies(_rested(book, sheet.but(baggage=Baggage(gifts=gifts)))).things)
        for gifts in ((), (gift,))
    )
    things = given - bare
    if is_gone := bool(things) and things <= +spent:
        spent.subtract(things)
    return is_gone


def makes_up_for(book: AnyRulebook, old: Sheet, new: Sheet, wear: Wear) -> bool:
    """The new sheet adds health to a wounded hero, or things to one who has spent some."""
    now = book.supplies(book.admit(new.fields))
    try:
        was = book.supplies(book.admit(old.fields))
    except Refusal:  # the chat's rules have changed since, and the player has no choice
        return False
    heals = wear.damage and now.health > was.health
    return bool(heals or (wear.spent and Counter(now.things) - Counter(was.things)))
