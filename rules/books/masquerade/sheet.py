"""Reading a passport, and saying back what was understood."""

import re
from collections.abc import Iterator, Mapping

from models.note import Refusal
from rules.books.masquerade.ruleset import MOST, MOST_DOTS, Rules
from rules.books.masquerade.state import Character, Sort, Spot, Weapon
from rules.books.masquerade.words import say
from rules.kit.phrases import fold
from rules.kit.rulebook import SheetRefusal
from rules.kit.typed import closest, split_outside_brackets, typed_number

MOST_ITEMS = 12
LONGEST_NAME = 40

_NOTHING = ("нет", "нету", "без оружия", "-", "—")
_MORTAL = re.compile(r"смертн|человек|люд|гул[ья]|охотни")
_VAMPIRE = re.compile(r"вампир|сородич|каинит|бессмертн")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5}
_FIGURE = r"[-−]?\d+(?:[.,]\d+)?"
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
# Where a name ends and its properties begin. A number within a name, as in «АК-47», is neither.
_PROPERTIES = re.compile(rf"[(:]|(?:^|\s)(?:\d+\s*)?(?:{_PROPERTY})(?![а-яё])", re.IGNORECASE)
_ONLY_PROPERTIES = re.compile(rf"(?:\d+\s*)?(?:{_PROPERTY})(?:[\s:=]*\d|$)", re.IGNORECASE)
_RATED = re.compile(
    rf"(?P<name>.*?)[\s:=(—–]*(?P<dots>{_FIGURE}|[•●*]+|\b(?:i{{1,3}}|iv|v)\b)?"
    r"(?:-?[а-я]{0,2}\s*(?:ур\w*|точ\w*)\.?)?\)?",
    re.IGNORECASE | re.DOTALL,
)


def admit(rules: Rules, fields: Mapping[str, str]) -> Character:
    def figure(key: str, default: int, low: int = 0) -> int:
        return _whole(key, fields[key], low) if key in fields else default

    defaults = rules.defaults
    hits = figure("hits", defaults.hits, 1)
    dots, discipline_damage = read_disciplines(rules, fields.get("disciplines", ""))
    return Character(
        mortal=_is_mortal(fields.get("nature", "")),
        clan=fields.get("clan", "")[:LONGEST_NAME].title(),
        certificate=fields.get("certificate", "")[:200],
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
    """A number, alone or with a word beside it: «бронежилет (2)»."""
    figures = re.findall(_FIGURE, text)
    text = "0" if fold(text) in _NOTHING else figures[0] if len(figures) == 1 else text
    try:
        return int(typed_number(text, low, high))
    except Refusal as refusal:
        raise SheetRefusal(field, refusal.note.text) from refusal


def _is_mortal(nature: str) -> bool:
    if _MORTAL.match(fold(nature)):
        return True
    if nature and not _VAMPIRE.search(fold(nature)):
        raise SheetRefusal("nature", say("sheet_nature", text=nature[:LONGEST_NAME]))
    return False


def _items(field: str, text: str) -> list[str]:
    """«пистолет, урон 3 и нож» is two items: a property belongs to the name before it."""
    items: list[str] = []
    for item in split_outside_brackets(re.sub(r"\sи\s(?![^(]*\))", ",", text)):
        if items and _ONLY_PROPERTIES.match(item):
            items[-1] += f", {item}"
        elif fold(item) not in _NOTHING:
            items.append(item)
    if len(items) > MOST_ITEMS:
        raise SheetRefusal(field, say("sheet_long_list", n=MOST_ITEMS))
    return items


def _checked_name(field: str, name: str, item: str) -> str:
    name = name.strip(" ,-—–«»\"'")
    if not any(letter.isalpha() for letter in name) or len(name) > LONGEST_NAME:
        raise SheetRefusal(field, say("sheet_name", text=item[:LONGEST_NAME], n=LONGEST_NAME))
    return name


def _property(field: str, text: str, key: str, low: int) -> int | None:
    """«урон 2», «обойма на 8» or «8 патронов»."""
    label = _WEAPON_FIGURES[key]
    after = re.search(rf"(?:{label})[\s:=—–]*(?:на\s+)?({_FIGURE})", text)
    found = re.search(rf"(?:^|[(,:])\s*({_FIGURE})\s*(?:{label})", text) or after
    found = found or re.search(rf"({_FIGURE})\s*(?:{label})", text)
    found = found or re.search(rf"\b(?:{label})\b[\s:=]*([^,)]*)", text)  # no number: refused
    return _whole(field, found[1], low) if found else None


def read_weapons(rules: Rules, text: str) -> tuple[Weapon, ...]:
    weapons = (_weapon(rules, item) for item in _items("weapons", text))
    return tuple({fold(weapon.name): weapon for weapon in weapons}.values())


def _weapon(rules: Rules, item: str) -> Weapon:
    mark = _PROPERTIES.search(item, 1) or re.search(r"\s\d$", item)
    cut = mark.start() if mark else len(item)
    name, properties = _checked_name("weapons", item[:cut], item), fold(item[cut:])
    if bare := re.match(rf"[(:]?\s*({_FIGURE})\s*(?:[,)]|$)", properties):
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
    return not set(map(fold, known)).isdisjoint(re.findall(r"[^\W\d]+", fold(name)))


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
    for item in _items("disciplines", re.sub(r"(?<=\d)\s+(?=[^\W\d]{8})", ", ", text)):
        mark = re.search(rf"[(,\s]+(?:{_WEAPON_FIGURES['damage']})", item, re.IGNORECASE)
        rated = _RATED.fullmatch(item[: mark.start()] if mark else item)
        name = _checked_name("disciplines", rated["name"] if rated else "", item)
        key = discipline_key(rules, name) or name.capitalize()[:LONGEST_NAME]
        dots[key] = _dots(rated["dots"] or "1") if rated else 1
        if (damage := _property("disciplines", fold(item), "damage", 0)) is not None:
            damages[key] = damage
    return {key: count for key, count in dots.items() if count}, damages


def _dots(text: str) -> int:
    count = len(text) if text[0] in "•●*" else _ROMAN.get(text.lower())
    return _whole("disciplines", str(count or text), 0, MOST_DOTS)


def describe(rules: Rules, own: Character) -> str:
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


def weapons_text(own: Character) -> str:
    return ", ".join(f"{w.name} ({', '.join(_properties(w))})" for w in own.weapons)


def _properties(weapon: Weapon) -> Iterator[str]:
    yield say("sheet_damage", n=weapon.damage)
    if weapon.clip:
        yield say("sheet_clip", n=weapon.clip)
    if weapon.reach:
        yield say("sheet_reach", n=weapon.reach)
    if weapon.aggravated:
        yield say("aggravated")


def disciplines_text(rules: Rules, own: Character) -> str:
    def rated(key: str) -> str:
        damage = own.discipline_damage.get(key)
        detail = "" if damage is None else f" ({say('sheet_damage', n=damage)})"
        return f"{rules.discipline(key).name} {own.dots[key]}{detail}"

    return ", ".join(map(rated, own.dots))
