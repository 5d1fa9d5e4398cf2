"""Reading a passport, and saying back what was understood."""

import re
from collections.abc import Iterator, Mapping

from rules.books.masquerade.ruleset import MOST, MOST_DOTS, Rules
from rules.books.masquerade.state import Own, Sort, Spot, Weapon
from rules.books.masquerade.words import say
from rules.kit.fields import LONGEST_NAME, Entry, SheetRefusal, is_nothing, read_list, read_number
from rules.kit.phrases import fold
from rules.kit.typed import FIGURE, closest, mentions

MOST_ITEMS = 12

_MORTAL = re.compile(r"смертн|человек|люд|гул[ья]|охотни")
_VAMPIRE = re.compile(r"вампир|сородич|каинит|бессмертн")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_WEAPON_FIGURES = {
    "damage": r"урон(?:а|ом)?|повреждени[еяй]|дамаг",
    "clip": r"обойм[аые]|магазин|барабан|(?:патрон|заряд)(?:а|ы|ов)?",
    "reach": r"длина|досягаемость",
}
_AGGRAVATED = r"не ?погл[оа]щ\w*|агг?рав\w*"
_SORTS: dict[Sort, str] = {
    "ranged": r"огнестрел\w*|стрелков\w*|дистанционн\w*",
    "blade": r"холодное|режущее|колющее|клинковое",
    "blunt": r"дробящее|ударное|тупое",
}
_PROPERTY = "|".join((*_WEAPON_FIGURES.values(), _AGGRAVATED, *_SORTS.values()))
_RATING = rf"(?:{FIGURE}|[•●★*]+[○☆]*|\b(?:i{{1,3}}|iv|v)\b)"
_RATING_STARTS = rf"{_RATING}|уров\w+|{_WEAPON_FIGURES['damage']}"


def admit(rules: Rules, fields: Mapping[str, str]) -> Own:
    def figure(key: str, default: int, low: int = 0) -> int:
        return _whole(key, fields[key], low) if key in fields else default

    def text(key: str) -> str:
        return "" if is_nothing(typed := fields.get(key, "")) else typed

    defaults = rules.defaults
    hits = figure("hits", defaults.hits, 1)
    dots, discipline_damage = read_disciplines(rules, fields.get("disciplines", ""))
    return Own(
        mortal=_is_mortal(text("nature")),
        clan=text("clan")[:LONGEST_NAME].title(),
        certificate=text("certificate")[:200],
        points=figure("points", defaults.points, 1),
        max_hits=hits,
        hits=hits,
        blood=figure("blood", defaults.blood),
        fist=figure("fist", defaults.fist),
        armour=figure("armour", 0),
        weapons=read_weapons(rules, fields.get("weapons", "")),
        dots=dots,
        discipline_damage=discipline_damage,
        spot=Spot(metres=rules.distances.start / 2),
    )


def _whole(field: str, text: str, low: int, high: int = MOST) -> int:
    return int(read_number(field, text, low, high))


def _is_mortal(nature: str) -> bool:
    if _MORTAL.match(fold(nature)):
        return True
    if nature and not _VAMPIRE.search(fold(nature)):
        raise SheetRefusal("nature", say("sheet_nature", text=nature[:LONGEST_NAME]))
    return False


def _property(field: str, text: str, key: str, low: int) -> int | None:
    """«урон 2», «обойма на 8» or «8 патронов»."""
    label = _WEAPON_FIGURES[key]
    after = re.search(rf"(?:{label})[\s:=—–]*(?:на\s+)?({FIGURE})", text)
    found = re.search(rf"(?:^|[(,:])\s*({FIGURE})\s*(?:{label})", text) or after
    found = found or re.search(rf"({FIGURE})\s*(?:{label})", text)
    found = found or re.search(rf"\b(?:{label})\b[\s:=]*([^,)]*)", text)  # no number: refused
    return _whole(field, found[1], low) if found else None


def read_weapons(rules: Rules, text: str) -> tuple[Weapon, ...]:
    weapons = (
        read_weapon(rules, entry)
        for entry in read_list("weapons", text, MOST_ITEMS, rf"{_PROPERTY}|\d$")
    )
    return tuple({fold(weapon.name): weapon for weapon in weapons}.values())


def read_weapon(rules: Rules, entry: Entry) -> Weapon:
    name, properties = entry.title, fold(entry.details)
    if bare := re.match(rf"[(:]?\s*({FIGURE})\s*(?:[,)]|$)", properties):
        properties = f"урон {bare[1]}, {properties[bare.end() :]}"
    damage = _property("weapons", properties, "damage", 0)
    clip = _property("weapons", properties, "clip", 1)
    sort = "ranged" if clip else _sort(rules, name, properties)
    clip = clip or (rules.defaults.clip if sort == "ranged" else 0)
    return Weapon(
        name=name,
        damage=rules.defaults.weapon if damage is None else damage,
        sort=sort,
        aggravated=bool(re.search(_AGGRAVATED, properties)),
        reach=_property("weapons", properties, "reach", 1),
        clip=clip,
        ammo=clip,
        drawn=_is_one_of(name, rules.armoury.natural),
    )


def _is_one_of(name: str, known: tuple[str, ...]) -> bool:
    return mentions(re.sub(r"\d", " ", name), known)


def _sort(rules: Rules, name: str, properties: str) -> Sort | None:
    stated = (sort for sort, words in _SORTS.items() if re.search(words, properties))
    listed = (sort for sort in _SORTS if _is_one_of(name, getattr(rules.armoury, sort)))
    return next(stated, None) or next(listed, None)


def discipline_key(rules: Rules, name: str) -> str | None:
    keys = {n: key for key, each in rules.disciplines.items() for n in (each.name, *each.aliases)}
    return keys.get(closest(name, keys) or "")


def read_disciplines(rules: Rules, text: str) -> tuple[dict[str, int], dict[str, int]]:
    """The dots of each Discipline, and the damage of those for which the sheet gives one."""
    dots, damages = {}, {}
    spaced = re.sub(r"(?<=[^\W\d])(?=[\d•●★*=])=?", " ", text)
    spaced = re.sub(r"(?<=[\d•●])\s+(?=[^\W\d]{8})", ", ", spaced)
    for entry in read_list("disciplines", spaced, MOST_ITEMS, _RATING_STARTS):
        details = fold(entry.details)
        key = discipline_key(rules, entry.name) or entry.name.capitalize()[:40]
        rating = re.match(rf"(?:ур\w*\.? )?({_RATING})", details)
        dots[key] = _dots(rating[1].rstrip("○☆")) if rating else entry.count
        if (damage := _property("disciplines", details, "damage", 0)) is not None:
            damages[key] = damage
    return {key: count for key, count in dots.items() if count}, damages


def _dots(text: str) -> int:
    count = len(text) if text[0] in "•●★*" else _ROMAN.get(text.lower())
    return _whole("disciplines", str(count or text), 0, MOST_DOTS)


def describe(rules: Rules, own: Own) -> str:
    nature = say("mortal" if own.mortal else "vampire")
    pieces = [
        f"{nature}, {own.clan}" if own.clan else nature,
        say("sheet_figures", own=own),
        say("sheet_armour", n=own.armour) if own.armour else "",
        say("sheet_weapons", text=weapons_text(own)) if own.weapons else "",
        say("sheet_disciplines", text=disciplines_text(rules, own)) if own.dots else "",
        say("sheet_certificate", text=own.certificate) if own.certificate else "",
    ]
    return "; ".join(filter(None, pieces))


def weapons_text(own: Own) -> str:
    return ", ".join(f"{w.name} ({', '.join(_properties(w))})" for w in own.weapons)


def _properties(weapon: Weapon) -> Iterator[str]:
    yield say("sheet_damage", n=weapon.damage)
    if weapon.clip:
        yield say("sheet_clip", n=weapon.clip)
    if weapon.reach:
        yield say("sheet_reach", n=weapon.reach)
    if weapon.aggravated:
        yield say("aggravated")


def disciplines_text(rules: Rules, own: Own) -> str:
    def rated(key: str) -> str:
        damage = own.discipline_damage.get(key)
        detail = "" if damage is None else f" ({say('sheet_damage', n=damage)})"
        return f"{rules.discipline(key).name} {own.dots[key]}{detail}"

    return ", ".join(map(rated, own.dots))
