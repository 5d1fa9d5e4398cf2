"""Gear as players list it, and what it weighs against the allowance."""

import re
from collections.abc import Iterable, Iterator

from rules.books.dozor.catalogue import GEAR, find_gear, find_spell, stems
from rules.books.dozor.lists import is_nothing
from rules.books.dozor.ruleset import DozorRuleset
from rules.books.dozor.state import Item
from rules.kit.phrases import Phrases, fold
from rules.kit.rulebook import SheetRefusal
from rules.kit.typed import split_outside_brackets

MOST_THINGS = 40
LONGEST_NAME = 48

_COUNT = re.compile(
    r"^(\d{1,3}) ?(?:[xх×]|шт\.?)? |(?: \(?[xх*]|×) ?(\d{1,3})\)?$| \(?(\d{1,3}) ?шт\w*\.?\)?$"
)
# One digit only, since «Глок 17» is a name.
_LAST_NUMBER = re.compile(r"(?: [-—–])? \(?(\d(?:[.,]5)?)( ?оч\w*\.?)?\)?$")
_DECIMAL_COMMA = re.compile(r"(?<=\b0),(?=5\b)")


def _price(name: str, rules: DozorRuleset) -> float:
    kind = find_gear(name)
    price: float = getattr(rules.gear, kind.price if kind else "other")
    return price


def weight_of(gear: Iterable[Item], rules: DozorRuleset) -> float:
    return round(sum(_price(item.name, rules) for item in gear), 2)


def read_gear(text: str, rules: DozorRuleset, say: Phrases) -> tuple[Item, ...]:
    gear: list[Item] = []
    for piece in _pieces(text):
        count, rest = _split_count(piece, rules)
        item = _item(rest, plural=count > 1)
        gear += [item] * count if item.name else []
        if len(gear) > MOST_THINGS:
            raise SheetRefusal("gear", say("too_many_things", n=MOST_THINGS))
    return tuple(gear)


def _pieces(text: str) -> Iterator[str]:
    for piece in split_outside_brackets(_DECIMAL_COMMA.sub(".", text), ",+"):
        parts = re.split(r" и (?![^(]*\))", piece)
        # «Меч и кастет» is two things, «пистолет с глушителем и обоймой» is one.
        whole = " с " in parts[0] and not any(map(find_gear, parts[1:]))
        yield from (part for part in ([piece] if whole else parts) if not is_nothing(part))


def _split_count(piece: str, rules: DozorRuleset) -> tuple[int, str]:
    first, _, rest = piece.partition(" ")
    if rest and fold(first) in GEAR.counts:
        return GEAR.counts[fold(first)], _split_count(rest, rules)[1]
    if found := _COUNT.search(piece):
        return int(next(filter(None, found.groups()))), piece.replace(found[0], "", 1).strip()
    if found := _LAST_NUMBER.search(piece):
        # Players copy prices from the book's table: «нож (2)» is one knife.
        name, value = piece[: found.start()], float(found[1].replace(",", "."))
        is_price = found[2] or value == _price(name, rules) or not value.is_integer()
        return 1 if is_price else int(value), name
    return 1, piece


def _item(text: str, *, plural: bool) -> Item:
    name, _, remark = (part.strip(' )«»"') for part in text.partition("("))
    kind = find_gear(name)
    if kind and plural:
        name = next((single for single in kind.names if stems(single) == stems(name)), name)
    spell = _spell_held(name, remark) if kind and kind.use == "amulet" else ""
    if remark and (spell or _remark_matters(name, remark)):
        name = f"{name} ({remark})".strip()
    name = name[:LONGEST_NAME]
    name = name[0].lower() + name[1:] if name[:2].istitle() and name[1:2].isalpha() else name
    kind = find_gear(name)
    return Item(name=name, use=kind.use if kind else None, spell=spell)


def _remark_matters(name: str, remark: str) -> bool:
    """«Эликсир (лечение)» keeps its brackets; «нож (отцовский)» does not."""
    kind = find_gear(name)
    return not kind or kind.use == "consumable" or kind != find_gear(f"{name} {remark}")


def _spell_held(name: str, remark: str) -> str:
    """«Кольцо (файербол)», «амулет щита», «перстень с Фризом»."""
    after_first_word = name.partition(" ")[2].removeprefix("со ").removeprefix("с ")
    spell = find_spell(remark) or find_spell(after_first_word)
    return spell.name if spell else ""
