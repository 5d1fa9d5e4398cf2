"""Gear as players list it, and what it weighs against the allowance."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from rules.books.dozor.catalogue import find_gear, find_spell, is_automatic
from rules.books.dozor.ruleset import Rules
from rules.books.dozor.state import Item
from rules.books.dozor.words import say
from rules.kit.fields import LONGEST_NAME, Entry, SheetRefusal, read_list
from rules.kit.phrases import counted, number
from rules.kit.typed import stems

MOST_THINGS = 40
# One digit only, since «Глок 17» is a name.
_FIGURE = re.compile(r"(?:^| )(\d(?:[.,]5)?)( ?оч\w*)?$")


def _price(name: str, rules: Rules) -> float:
    kind = find_gear(name)
    price: float = getattr(rules.gear, kind.price if kind else "other")
    return price


def weight_of(gear: Iterable[Item], rules: Rules) -> float:
    return round(sum(_price(item.name, rules) for item in gear), 2)


def checked(gear: tuple[Item, ...], rules: Rules) -> tuple[Item, ...]:
    """The gear, if it fits the allowance."""
    if (weight := weight_of(gear, rules)) > rules.gear.points:
        heaps = ([item] * n for item, n in Counter(gear).items())
        sums = ", ".join(
            f"{counted(item.name for item in heap)} — {number(weight_of(heap, rules))}"
            for heap in heaps
        )
        raise SheetRefusal("gear", say("too_heavy", n=weight, most=rules.gear.points, sums=sums))
    return gear


def read_gear(text: str, rules: Rules) -> tuple[Item, ...]:
    entries = read_list("gear", text, MOST_THINGS)
    gear = [item for entry in entries for item in read_items(entry, rules)]
    if len(gear) > MOST_THINGS:
        raise SheetRefusal("gear", say("long_list", n=MOST_THINGS))
    return tuple(gear)


def read_items(entry: Entry, rules: Rules) -> list[Item]:
    entry = _without_figure(entry, rules)
    return [_item(entry.name, entry.details, plural=entry.count > 1)] * entry.count


def _without_figure(entry: Entry, rules: Rules) -> Entry:
    """Players copy prices from the book's table: «нож (2)» is one knife, and «нож (3)» three."""
    found = _FIGURE.fullmatch(entry.details) or _FIGURE.search(entry.name)
    if not found:
        return entry
    name, value = _FIGURE.sub("", entry.name), float(found[1].replace(",", "."))
    is_price = found[2] or value == _price(name, rules) or not value.is_integer()
    count = entry.count if is_price or entry.count > 1 else int(value)
    return replace(entry, name=name, count=count, details=_FIGURE.sub("", entry.details))


def _item(name: str, remark: str, *, plural: bool) -> Item:
    kind = find_gear(name)
    if kind and plural:
        name = next((single for single in kind.names if stems(single) == stems(name)), name)
    spell = _spell_held(name, remark) if kind and kind.use == "amulet" else ""
    if remark and (spell or _remark_matters(name, remark)):
        name = f"{name} ({remark})".strip()
    name = name[:LONGEST_NAME]
    name = name[0].lower() + name[1:] if re.match("[А-ЯЁ][а-яё]", name) else name
    kind = find_gear(name)
    return Item(name=name, use=kind.use if kind else None, spell=spell)


def _remark_matters(name: str, remark: str) -> bool:
    """«Эликсир (лечение)» keeps its brackets; «нож (отцовский)» does not."""
    kind = find_gear(name)
    whole = f"{name} {remark}"
    is_other = kind != find_gear(whole) or is_automatic(name) != is_automatic(whole)
    return not kind or kind.use == "consumable" or is_other


def _spell_held(name: str, remark: str) -> str:
    """«Кольцо (файербол)», «амулет щита», «перстень с Фризом»."""
    after_first_word = name.partition(" ")[2].removeprefix("со ").removeprefix("с ")
    spell = find_spell(remark) or find_spell(after_first_word)
    return spell.name if spell else ""
