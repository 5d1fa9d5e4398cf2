"""What lasts between the fights of a campaign: used items and spells. A healing is a fight's."""

from collections import Counter
from contextlib import suppress

from models.note import Refusal
from rules.books.fb import gear, sheet
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import COMMON, SPECIAL, UNIQUE, Item, Own
from rules.books.fb.words import is_a, say
from rules.kit.baggage import Supplies, Wear
from rules.kit.fields import Entry
from rules.kit.phrases import fold

_SPELL = say("carried_spell")
_UNTIL_MEDITATION = say("carried_casts")


def supplies(rules: Rules, hero: Own) -> Supplies:
    """A mage knows more spells than the sheet lists, so a spent one counts as minus one."""
    things = Counter({f"{_SPELL}{spell}": -1 for spell in hero.spent_spells})
    for item in hero.items:
        things[fold(item.name)] += item.left if item.listed else 0
    casts = max(0, rules.magic.meditation_after - hero.casts)
    return Supplies(hero.hit_points, {_UNTIL_MEDITATION: casts} if hero.is_mage else {}, things)


def worn(rules: Rules, hero: Own, wear: Wear) -> Own:
    spent, items = Counter(wear.spent), []
    for item in hero.items:
        items.append(item.but(used=min(item.uses, spent[fold(item.name)])))
        spent[fold(item.name)] -= items[-1].used
    spells = tuple(name.removeprefix(_SPELL) for name in spent if name.startswith(_SPELL))
    most = rules.magic.meditation_after
    casts = max(0, most - int(wear.pools.get(_UNTIL_MEDITATION, most)))
    return hero.but(items=tuple(items), spent_spells=spells, casts=casts)


def equipped(rules: Rules, hero: Own, thing: Entry) -> Own:
    """What is used up is known by its sort, or by what it is said to do. The rest is kept."""
    is_item = thing.details or thing.count > 1 or gear.sort_of(thing.name) != "attack"
    if is_item or is_a("drink", thing.name) or is_a("trinket", thing.name):
        return hero.but(items=(*hero.items, _item(rules, hero, thing)))
    if is_a("outfit", thing.name):
        return hero.but(armour=(*hero.armour, thing.name))
    return hero.but(secondary=(*hero.secondary, thing.name))


def _item(rules: Rules, hero: Own, thing: Entry) -> Item:
    """Of the lowest tier that allows it."""
    for tier in (COMMON, SPECIAL):
        with suppress(Refusal):
            return sheet.read_item(thing, tier, hero, rules)
    return sheet.read_item(thing, UNIQUE, hero, rules)
