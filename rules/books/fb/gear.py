"""Finding the weapon, item or spell that a post names, and telling the reader of them."""

import re

from models.action import Action, Kind
from models.scene import Term, Thing, Use
from rules.books.fb import catalogue
from rules.books.fb.state import Own
from rules.books.fb.words import is_a
from rules.kit.phrases import fold

_STEM = 5


def things(hero: Own) -> tuple[Thing, ...]:
    weapons = (Thing(name=name, in_hand=name in hero.in_hand) for name in hero.weapons)
    items = (
        Thing(name=item.name, use=_use(item.name))
        for item in sorted(hero.items, key=lambda item: not item.left)
        if not item.spell and not weapon_named(hero, item.name)
    )
    return tuple(dict.fromkeys((*weapons, *items)))


def _use(name: str) -> Use:
    if is_a("trinket", name):
        return "amulet"
    return "consumable" if is_a("drink", name) else "thrown"


def spells(hero: Own, *, with_catalogue: bool) -> tuple[Term, ...]:
    """The sheet's spells, and then the well-known ones that it does not name."""
    own = (*(item.name for item in hero.items if item.spell), *hero.spells)
    taken = set(map(catalogue.identity, (*own, *(item.name for item in hero.items))))
    known = (spell.term for spell in catalogue.SPELLS if fold(spell.term.name) not in taken)
    return (*map(catalogue.term, own), *(known if with_catalogue else ()))


def weapon_named(hero: Own, name: str | None) -> str | None:
    return next((weapon for weapon in hero.weapons if name and fold(weapon) == fold(name)), None)


def spell_name(hero: Own, action: Action) -> str:
    """«Чёрная Молния» is a spell of its own, unless the sheet lists the «молния» within it."""
    written, known = (action.name or "").replace("_", " "), action.spell
    listed = known in (*hero.spells, *(item.name for item in hero.items))
    if known and (listed or not set(fold(known).split()) < set(fold(written).split())):
        return known
    return written


def item_used(hero: Own, action: Action) -> int | None:
    """The place of the item that this attack uses. Of two alike, the one that is not spent."""
    places = sorted(range(len(hero.items)), key=lambda place: not hero.items[place].left)
    name = spell_name(hero, action) if action.kind == Kind.CAST else action.weapon or ""
    wanted = catalogue.identity(name)
    same = next((p for p in places if catalogue.identity(hero.items[p].name) == wanted), None)
    if action.kind == Kind.CAST:
        ordinary = wanted in set(map(catalogue.identity, hero.spells)) - set(hero.spent_spells)
        return None if ordinary and same is not None and not hero.items[same].left else same
    if action.kind not in (Kind.THROW, Kind.ITEM, Kind.AMULET):
        return None if weapon_named(hero, name) else same
    if same is not None or weapon_named(hero, name):
        return same
    words = _stems(f"{name} {spell_name(hero, action)}")
    return next((place for place in places if words & _stems(hero.items[place].name)), None)


def _stems(text: str) -> set[str]:
    """Enough of each word to tell that «нож» is one of «2 метательных ножа»."""
    return {word.rstrip("аеиоуыьюяй")[:_STEM] for word in re.findall(r"\w{3,}", fold(text))}
