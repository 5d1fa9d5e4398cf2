"""Reading a sheet and holding it to its slots (F5)."""

import re
from collections.abc import Mapping, Sequence

from models.note import Refusal
from rules.books.fb import catalogue, declarations, gear
from rules.books.fb.ruleset import MOST_DEFENCE, MOST_HIT_POINTS, Rules
from rules.books.fb.state import BLAST, COMMON, SPECIAL, UNIQUE, Calling, Item, Own
from rules.books.fb.words import VOCABULARY, is_a, say
from rules.kit.fields import Entry, SheetRefusal, read_list, read_number
from rules.kit.phrases import fold

SLOTS = {COMMON: "common", SPECIAL: "special", UNIQUE: "unique"}
_LEVEL = re.compile(
    r"\b(\d)(?:-?(?:го|й))? ?(?:ур(?:ов\w+)?|круг\w*)\b\.?|\b(?:уровень|круг) (\d)\b"
)
_TIER = re.compile(r"(?<!как )\bус ?([123])\b")
_SPELL = re.compile(r"\bзаклинание\b")
_MOST_ENTRIES = 100


def admit(fields: Mapping[str, str], rules: Rules) -> Own:
    worn = [name for key in ("armour", "main", "secondary") for name in _names(fields, key)]
    armour, main, secondary = (_gear(fields, k, rules) for k in ("armour", "main", "secondary"))
    hero = Own(
        calling=_calling(fields.get("calling", "")),
        hit_points=_figure(fields, "hit_points", 1, MOST_HIT_POINTS, rules.hit_points),
        defence=_figure(fields, "defence", 0, MOST_DEFENCE, rules.defence),
        armour=(*armour, *(name for name in worn if is_a("outfit", name))),
        main=main,
        secondary=secondary,
        in_hand=main,
        spells=tuple({catalogue.identity(n): n for n in _names(fields, "spells")}.values()),
    )
    return hero.but(items=_items(fields, hero, rules))


def _figure(fields: Mapping[str, str], key: str, low: int, high: int, usual: int) -> int:
    return int(read_number(key, fields[key], low, high)) if fields.get(key) else usual


def _calling(typed: str) -> Calling:
    callings: Mapping[Calling, list[str]] = VOCABULARY["callings"]
    for calling, stems in callings.items():
        if re.search(rf"\b(?:{'|'.join(stems)})", fold(typed)):
            return calling
    if typed:
        raise SheetRefusal("calling", say("unknown_calling", text=typed[:40]))
    return "warrior"


def _entries(fields: Mapping[str, str], key: str) -> list[Entry]:
    return read_list(key, fields.get(key, ""), _MOST_ENTRIES)


def _names(fields: Mapping[str, str], key: str) -> list[str]:
    return [entry.title for entry in _entries(fields, key)]


def _gear(fields: Mapping[str, str], key: str, rules: Rules) -> tuple[str, ...]:
    entries = [entry for entry in _entries(fields, key) if not is_a("outfit", entry.name)]
    _require_room(key, key, sum(entry.count for entry in entries), rules)
    # A count in front is kept, since the name is declined after it: «2 метательных ножа».
    return tuple(e.title if gear.uncounted(e.title) == e.name else e.name for e in entries)


def _require_room(field: str, slot: str, filled: int, rules: Rules, why: str = "") -> None:
    room = getattr(rules.slots, slot)
    if filled > room:
        raise SheetRefusal(field, say(f"slots_{slot}", n=room, filled=filled) + why)


def _items(fields: Mapping[str, str], hero: Own, rules: Rules) -> tuple[Item, ...]:
    items: list[Item] = []
    for slot, key in (*SLOTS.items(), (None, "extras")):
        moved = ""
        for entry in _entries(fields, key):
            try:
                items.append(item := read_item(entry, slot, hero, rules))
            except Refusal as refusal:
                raise SheetRefusal(key, f"«{entry.title}»: {refusal}") from refusal
            if item.tier != slot:
                moved = " " + say("spell_tier", name=entry.title, tier=item.tier)
        for tier, name in SLOTS.items():
            _require_room(key, name, slots_filled(items, tier), rules, moved)
    return tuple(items)


def slots_filled(items: Sequence[Item], tier: int) -> int:
    return sum(item.uses for item in items if item.tier == tier)


def read_item(entry: Entry, slot: int | None, hero: Own, rules: Rules) -> Item:
    name, details = entry.name, fold(entry.details)
    written, stated_tier = _LEVEL.search(details), _TIER.search(details)
    called_spell = bool(slot is None or written or _SPELL.search(details))
    if called_spell and not hero.is_mage:
        raise say.refusal("extras_for_mages")
    known = catalogue.level_of(name, rules) if hero.is_mage else None
    # Translations and editions differ, so the catalogue never overrules the sheet.
    level = int(written[1] or written[2]) if written else None if slot else known
    slot = slot or (int(stated_tier[1]) if stated_tier else None)
    if level is None and slot is None:
        raise say.refusal("unknown_level")
    tier = spell_tier(level or 0, slot or COMMON, rules)
    if stated_tier and int(stated_tier[1]) != tier:
        raise say.refusal("other_tier", tier=tier)
    for pattern in (_LEVEL, _TIER, _SPELL):
        details = pattern.sub("", details)
    if declared := declarations.parse(details, name, tier, rules):
        declarations.check(declared, tier, rules)
    if gear.sort_of(name) == "blast" and (not declared or declared.hurts):
        declarations.check(BLAST, tier, rules)
    spell = called_spell or known is not None
    return Item(
        name=name, title=entry.title, tier=tier, declared=declared, spell=spell, uses=entry.count
    )


def spell_tier(level: int, slot: int, rules: Rules) -> int:
    """A spell's level decides, wherever it is written. The book gives the lowest ones no tier."""
    if level < rules.magic.special_level:
        return slot
    return UNIQUE if level >= rules.magic.unique_level else SPECIAL


def describe_item(item: Item) -> str:
    details = [say("tier", n=item.tier)]
    if item.declared:
        details.append(declarations.describe(item.declared))
    if item.left and item.used:
        details.append(say("uses_left", n=item.left))
    return f"{item.title} ({', '.join(details)})"


def describe(hero: Own) -> str:
    lists = {
        "armour": hero.armour,
        "main": hero.main,
        "secondary": hero.secondary,
        "items": [describe_item(item) for item in hero.items if not item.spell],
        "extras": [describe_item(item) for item in hero.items if item.spell],
        "spells": hero.spells,
    }
    figures = say("sheet", calling=say(hero.calling), hp=hero.hit_points, defence=hero.defence)
    named = (f"{say(f'list_{key}')}: {', '.join(names)}" for key, names in lists.items() if names)
    return "; ".join((figures, *named))
