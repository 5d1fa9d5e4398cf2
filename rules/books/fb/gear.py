"""Finding the weapon, item or spell that a post names, and telling the reader of them."""

import re

from models.action import Action, Kind
from models.scene import Term, Thing, Use
from rules.books.fb import catalogue
from rules.books.fb.catalogue import Sort
from rules.books.fb.kinds import USES_A_THING
from rules.books.fb.state import Own
from rules.books.fb.words import is_a
from rules.kit.phrases import fold
from rules.kit.typed import NUMERALS, stems

_STEM = 5
_FLEETING = re.compile(r"(?<=\w{3})[ое](?=[кнц]$)")  # «песок», «песком»


def things(hero: Own) -> tuple[Thing, ...]:
    weapons = (Thing(name=uncounted(name), in_hand=name in hero.in_hand) for name in hero.weapons)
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


def sort_of(name: str) -> Sort:
    """What a thing does if nobody says: smoke never wounds, and a grenade is a blast."""
    if is_a("rope", name) or is_a("harmless", name):
        return "effect"
    return "blast" if is_a("blast", name) else "attack"


def is_listed(hero: Own, spell: str) -> bool:
    return catalogue.identity(spell) in map(catalogue.identity, hero.spells)


def weapon_named(hero: Own, name: str | None) -> str | None:
    wanted = fold(uncounted(name or ""))
    return next((each for each in hero.weapons if wanted and fold(uncounted(each)) == wanted), None)


def title_of(hero: Own, name: str) -> str:
    """As the sheet has it: «метательных ножа» cannot stand without its «2»."""
    titles = (item.title for item in hero.items if item.name == name)
    return weapon_named(hero, name) or next(titles, name)


def uncounted(title: str) -> str:
    return re.sub(rf"(?i)^(?:\d+|{'|'.join(NUMERALS)}) (?!мм|см)", "", title)


def spell_name(hero: Own, action: Action) -> str:
    """«Чёрная Молния» is a spell of its own, unless the sheet lists the «молния» within it."""
    written, known = (action.name or "").replace("_", " "), action.spell
    listed = known in (*hero.spells, *(item.name for item in hero.items if item.listed))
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
    if action.kind not in USES_A_THING:
        return None if weapon_named(hero, name) else same
    if same is not None or weapon_named(hero, name):
        return same
    if not name and is_a("tying", action.quote):
        return next((place for place in places if is_a("rope", hero.items[place].name)), None)
    return item_among(hero, f"{name} {spell_name(hero, action)}")


def item_among(hero: Own, words: str) -> int | None:
    """The place of an item that shares a word with these."""
    wanted = _stems(words)
    places = (place for place, item in enumerate(hero.items) if wanted & _stems(item.name))
    return min(places, key=lambda place: not hero.items[place].left, default=None)


def _stems(text: str) -> set[str]:
    """Enough of each word to tell that «нож» is one of «2 метательных ножа»."""
    return {_FLEETING.sub("", stem)[:_STEM] for stem in stems(text) if len(stem) > 2}
