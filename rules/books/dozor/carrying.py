"""What lasts between the fights of a campaign: gear that is gone, and power not yet gathered."""

from collections import Counter
from dataclasses import replace

from rules.books.dozor.budget import spell_cap, spells_left
from rules.books.dozor.catalogue import GEAR
from rules.books.dozor.gear import read_items
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Item, Own
from rules.books.dozor.words import say
from rules.kit.baggage import Supplies, Wear
from rules.kit.fields import Entry

_POWER = say("figure_spells")
_MOST_APART = 10


def _as_listed(item: Item) -> str:
    """Without the class that an unknown thing was given in the lobby."""
    name, _, sort = item.name.removesuffix(")").rpartition(" (")
    return name if name and sort in GEAR.words.classes else item.name


def supplies(rules: Rules, own: Own) -> Supplies:
    pools, things = {_POWER: spells_left(own, rules)}, Counter(map(_as_listed, own.gear))
    return Supplies(rules.damage.defeat, pools, things)


def worn(rules: Rules, own: Own, wear: Wear) -> Own:
    spent, gear = Counter(wear.spent), []
    for item in own.gear:
        spent[_as_listed(item)] -= 1
        gear += [item] if spent[_as_listed(item)] < 0 else []
    cap = spell_cap(own, rules)
    return own.but(gear=tuple(gear), casts=max(0, cap - int(wear.pools.get(_POWER, cap))))


def equipped(rules: Rules, own: Own, thing: Entry) -> Own:
    """«100 монет» is one heap, where «2 эликсира» are two things."""
    thing = replace(thing, name=thing.title, count=1) if thing.count > _MOST_APART else thing
    return own.but(gear=(*own.gear, *read_items(thing, rules)))
