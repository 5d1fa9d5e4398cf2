"""Reading a sheet's fields, and saying them back."""

import re
from collections.abc import Mapping

from models.note import Refusal
from rules.books.dozor.catalogue import Role, is_unknown, spell_name
from rules.books.dozor.gear import checked, read_gear, weight_of
from rules.books.dozor.ruleset import STRONGEST, WEAKEST, Rules
from rules.books.dozor.state import Known, Nature, Own
from rules.books.dozor.words import say
from rules.kit.fields import Entry, SheetRefusal, read_list
from rules.kit.phrases import counted, fold
from rules.kit.typed import typed_number

MOST_SPELLS = 40

_NATURES: dict[Nature, str] = {
    "vampire": r"вампир|упыр",
    "beast": r"оборот|перев[её]рт|волколак|вервольф",
}
_REMARK = re.compile(
    r"(?<=\S) ?\([^)]*\b(?:отец|мать|отц|матер|родител|сын|доч|брат|сестр|бывш|не )[^)]*\)"
)
_LEVELS = ("перв|высш|вне кат", "втор", "трет", "четв", "пят", "шест", "седьм")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii")
_ROLES: dict[Role, str] = {"attack": "атак|боев", "defence": "защит", "other": "друго|проч"}


def read_level(text: str) -> int:
    for level, (pattern, roman) in enumerate(zip(_LEVELS, _ROMAN, strict=True), STRONGEST):
        if re.match(rf"{pattern}|{roman}\b", fold(text)):
            return level
    digits = re.match(r"(\d+)(?![\d.,])", text.strip())
    return int(typed_number(digits[1] if digits else text, STRONGEST, WEAKEST))


def _read_spells(text: str) -> tuple[Known, ...]:
    spells = map(_read_spell, read_list("spells", text, MOST_SPELLS, details=r"\d|ур\.|уров\w+"))
    return tuple({spell.name: spell for spell in spells}.values())


def _read_spell(entry: Entry) -> Known:
    """«файербол 5», «Щит (6 уровень)», «Шёпот 4 (атака)»."""
    name, rest = spell_name(entry.name), fold(entry.details)
    digits = re.search(r"\d+", rest)
    level = int(digits[0]) if digits else None
    if not (level is None or STRONGEST <= level <= WEAKEST):
        raise SheetRefusal("spells", say("bad_spell", text=f"{entry.name} {rest}"[:40]))
    role = next((role for role, pattern in _ROLES.items() if re.search(pattern, rest)), None)
    return Known(name=name, level=level, role=role)


def _read_race(text: str) -> str:
    """Brackets may name it, as in «Иной (вампир)», or be a remark: «маг (отец — оборотень)»."""
    return _REMARK.sub("", text.lower())[:32].replace("перевертыш", "перевёртыш")


def admit(fields: Mapping[str, str], rules: Rules) -> Own:
    race = _read_race(fields.get("race", say("default_race")))
    try:
        level = read_level(fields["level"]) if "level" in fields else rules.default_level
    except Refusal as refusal:
        raise SheetRefusal("level", say("bad_level", text=fields["level"][:40])) from refusal
    gear = checked(read_gear(fields.get("gear", ""), rules), rules)
    return Own(
        race=race,
        nature=next((n for n, pattern in _NATURES.items() if re.search(pattern, race)), "human"),
        level=level,
        assumed=tuple(key for key in ("race", "level") if key not in fields),
        allegiance=fields.get("allegiance", "").lower()[:32].replace("темн", "тёмн"),
        origin=fields.get("origin", "")[:300],
        gear=gear,
        spells=_read_spells(fields.get("spells", "")),
    )


def describe(own: Own, rules: Rules) -> str:
    who = ", ".join(filter(None, (own.race, own.allegiance)))
    parts = [say("sheet_who", who=who, level=own.level)]
    if own.gear:
        things = counted(
            say("unlisted", name=i.name) if is_unknown(i.name) else i.name for i in own.gear
        )
        weight = weight_of(own.gear, rules)
        parts.append(say("sheet_gear", things=things, n=weight, most=rules.gear.points))
    else:
        parts.append(say("sheet_no_gear"))
    if own.spells:
        spells = ", ".join(f"{spell.name} {spell.level or ''}".strip() for spell in own.spells)
        parts.append(say("sheet_spells", spells=spells))
    if own.origin:
        parts.append(say("sheet_origin", origin=own.origin))
    return "; ".join(parts)
