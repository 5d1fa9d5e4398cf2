"""Reading a sheet's fields, and saying them back."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from models.note import Refusal
from rules.dozor.catalogue import GEAR, Role, find_gear, find_spell, spell_name, stems
from rules.dozor.ruleset import STRONGEST, WEAKEST, DozorRuleset
from rules.dozor.state import Item, Known, Nature, Other
from rules.engine.phrases import Phrases, fold, number
from rules.engine.rulebook import SheetRefusal
from rules.engine.typed import split_outside_brackets, typed_number

MOST_THINGS = 40
MOST_SPELLS = 40

_NATURES: dict[Nature, str] = {
    "vampire": r"вампир|упыр",
    "beast": r"оборот|перев[её]рт|волколак|вервольф",
}
_LEVELS = ("перв|высш|вне кат", "втор", "трет", "четв", "пят", "шест", "седьм")
_ROLES: dict[Role, str] = {"attack": "атак|боев", "defence": "защит", "other": "друго|проч"}
_NOTHING = re.compile(r"нет|ничего|пусто|без \w+|[-—–]")
_COUNT = re.compile(r"^(\d{1,3}) ?(?:[xх×]|шт\.?)? |(?: [xх*]|×) ?(\d{1,3})$| (\d{1,3}) ?шт\.?$")
_BARE_COUNT = re.compile(r" \(?(\d)\)?$")  # one digit only: «глок 17» is one pistol


def is_nothing(text: str) -> bool:
    return bool(_NOTHING.fullmatch(fold(text)))


def counted(names: Iterable[str]) -> str:
    """«нож, эликсир ×2»."""
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def read_level(text: str) -> int:
    for level, pattern in enumerate(_LEVELS, STRONGEST):
        if re.match(pattern, fold(text)):
            return level
    digits = re.match(r"(\d+)(?![\d.,])", text.strip())
    return int(typed_number(digits[1] if digits else text, STRONGEST, WEAKEST))


def read_gear(text: str, say: Phrases) -> tuple[Item, ...]:
    gear = tuple(item for piece in _pieces(text) for item in _items(piece))
    if len(gear) > MOST_THINGS:
        raise SheetRefusal("gear", say("too_many_things", n=MOST_THINGS))
    return gear


def _pieces(text: str) -> Iterator[str]:
    for piece in split_outside_brackets(text, ",+"):
        parts = re.split(r" и (?![^(]*\))", piece)
        yield from (part for part in parts if not is_nothing(part))


def _items(piece: str) -> list[Item]:
    count, text = _split_count(piece)
    name, _, remark = (part.strip(' )«»"') for part in text.partition("("))
    kind = find_gear(f"{name} {remark}") if find_gear(name) else find_gear(remark)
    if kind and kind != find_gear(name):
        name = f"{name} ({remark})"
    if count > 1 and kind and len(name.split()) <= len(kind.names[0].split()):
        name = _singular(name, kind.names)
    held = find_spell(remark) if remark and kind and kind.use == "amulet" else None
    if kind and kind.use == "consumable" and remark:
        name = f"{name} ({remark})"
    item = Item(
        name=(name or remark)[:48].lower(),
        use=kind.use if kind else None,
        spell=held.name if held else "",
    )
    return [item] * count if item.name else []


def _singular(name: str, names: Iterable[str]) -> str:
    return next((single for single in names if stems(single) == stems(name)), name)


def _split_count(piece: str) -> tuple[int, str]:
    first, _, rest = piece.partition(" ")
    if rest and fold(first) in GEAR.counts:
        return GEAR.counts[fold(first)], rest
    found = _COUNT.search(piece) or _BARE_COUNT.search(piece)
    if not found:
        return 1, piece
    return int(next(filter(None, found.groups()))), piece.replace(found[0], "", 1).strip()


def price_of(item: Item, rules: DozorRuleset) -> float:
    kind = find_gear(item.name)
    price: float = getattr(rules.gear, kind.price if kind else "other")
    return price


def _weight(gear: Iterable[Item], rules: DozorRuleset) -> float:
    return round(sum(price_of(item, rules) for item in gear), 2)


def _read_spells(text: str, say: Phrases) -> tuple[Known, ...]:
    pieces = [piece for piece in split_outside_brackets(text) if not is_nothing(piece)]
    if len(pieces) > MOST_SPELLS:
        raise SheetRefusal("spells", say("too_many_spells", n=MOST_SPELLS))
    spells = (_read_spell(piece, say) for piece in pieces)
    return tuple({spell.name: spell for spell in spells}.values())


def _read_spell(piece: str, say: Phrases) -> Known:
    """«файербол 5», «Щит (6 уровень)», «Шёпот 4 (атака)»."""
    typed = re.split(r"[\d(:]| [-—–] |\bур(?:\b|ов)", piece)[0]
    rest, name = fold(piece[len(typed) :]), spell_name(typed.strip(' «»"-'))
    digits = re.search(r"\d+", rest)
    level = int(digits[0]) if digits else None
    if not name or not (level is None or STRONGEST <= level <= WEAKEST):
        raise SheetRefusal("spells", say("bad_spell", text=piece[:40]))
    role = next((role for role, pattern in _ROLES.items() if re.search(pattern, rest)), None)
    return Known(name=name, level=level, role=role)


def admit(fields: Mapping[str, str], rules: DozorRuleset, say: Phrases) -> Other:
    race = fields.get("race", say("default_race")).lower()[:32].replace("перевертыш", "перевёртыш")
    try:
        level = read_level(fields["level"]) if "level" in fields else rules.default_level
    except Refusal as refusal:
        raise SheetRefusal("level", say("bad_level", text=fields["level"][:40])) from refusal
    gear = read_gear(fields.get("gear", ""), say)
    if (weight := _weight(gear, rules)) > rules.gear.points:
        sums = ", ".join(f"{item.name} {number(price_of(item, rules))}" for item in gear)
        raise SheetRefusal("gear", say("too_heavy", n=weight, most=rules.gear.points, sums=sums))
    return Other(
        race=race,
        nature=next((n for n, pattern in _NATURES.items() if re.search(pattern, race)), "human"),
        level=level,
        allegiance=fields.get("allegiance", "").lower()[:32].replace("темн", "тёмн"),
        origin=fields.get("origin", "")[:300],
        gear=gear,
        spells=_read_spells(fields.get("spells", ""), say),
    )


def describe(own: Other, rules: DozorRuleset, say: Phrases) -> str:
    parts = [say("sheet_who", race=f"{own.allegiance} {own.race}".strip(), level=own.level)]
    if own.gear:
        things = counted(i.name if i.use else say("unlisted", name=i.name) for i in own.gear)
        weight = _weight(own.gear, rules)
        parts.append(say("sheet_gear", things=things, n=weight, most=rules.gear.points))
    else:
        parts.append(say("sheet_no_gear"))
    if own.spells:
        spells = ", ".join(f"{spell.name} {spell.level or ''}".strip() for spell in own.spells)
        parts.append(say("sheet_spells", spells=spells))
    if own.origin:
        parts.append(say("sheet_origin", origin=own.origin))
    return "; ".join(parts)
