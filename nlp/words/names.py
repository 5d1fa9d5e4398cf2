"""Characters' names: their gender and their cases. Most are invented, so endings decide."""

import re
from functools import lru_cache

from models.scene import Gender, Person
from nlp.lexicon import lexicon
from nlp.words.dictionary import Parse, from_dictionary, parses
from nlp.words.spelling import plain

CASES = {"gen": "gent", "dat": "datv", "acc": "accs", "ins": "ablt", "loc": "loct"}
# The ending that goes, the genders that it applies to, and the five endings that replace it.
PATTERNS = (
    ("(?<=[кгх])ий", "m", "ого ому ого им ом"),
    ("ый", "m", "ого ому ого ым ом"),
    ("(?<=[^аеиоу]{2})ая", "f", "ой ой ую ой ой"),
    ("(?<=.{3}[ое]в)а", "f", "ой ой у ой ой"),
    ("(?<=.{3}[ое]в)", "m", "а у а ым е"),
    ("(?<=и)я", "mf", "и и ю ей и"),
    ("(?<=[жчшщ])а", "mf", "и е у ей е"),
    ("(?<=ц)а", "mf", "ы е у ей е"),
    ("(?<=[кгх])а", "mf", "и е у ой е"),
    ("(?<=[^аеиоуэюя])а", "mf", "ы е у ой е"),
    ("я", "mf", "и е ю ей е"),
    ("(?<=и)й", "m", "я ю я ем и"),
    ("[йь]", "m", "я ю я ем е"),
    ("ь", "f", "и и ь ью и"),
    ("(?<=[жчшщц])", "m", "а у а ем е"),
    ("(?<=[бвгдзклмнпрстфх])", "m", "а у а ом е"),
)


@lru_cache(maxsize=4096)
def guess_gender(name: str) -> Gender:
    first = plain(next(iter(name.split()), ""))
    for gender in ("m", "f"):
        if first in lexicon().members[f"name_{gender}"]:
            return gender
    for parse in _nominatives(first):
        if "ms-f" not in parse.tag and parse.tag.gender in ("masc", "femn"):
            return "m" if parse.tag.gender == "masc" else "f"
    return "f" if re.search("([ая]|[эе]ль|[иеэ]сс?|a|ine|elle|wen)$", first) else "m"


def gender_of(person: Person) -> Gender:
    return person.gender or guess_gender(person.name)


def decline(name: str, gender: Gender) -> dict[str, str]:
    """The name in the five oblique cases; unchanged where it does not decline."""
    words = [_forms(word, gender) for word in name.split()]
    return {case: " ".join(forms[i] for forms in words) or name for i, case in enumerate(CASES)}


@lru_cache(maxsize=4096)
def _forms(word: str, gender: Gender) -> tuple[str, ...]:
    lower = word.lower()
    if not re.fullmatch("[а-яё-]{2,}", lower):
        return (word,) * len(CASES)
    first, _, second = word.partition("-")
    if second.islower() and not _nominatives(lower) and _is_common_noun(first.lower()):
        pairs = zip(_forms(first, gender), _forms(second, gender), strict=True)
        return tuple(map("-".join, pairs))
    forms = _by_dictionary(lower, gender) or _by_ending(lower, gender)
    return tuple(_with_capitals_of(word, form) for form in forms)


def _is_common_noun(word: str) -> bool:
    """It declines before a hyphen: «гоблина-шамана», but «Жан-Поля»."""
    return any("NOUN" in parse.tag and "Name" not in parse.tag for parse in _nominatives(word)[:1])


def _nominatives(word: str) -> list[Parse]:
    found = [p for p in parses(word) if from_dictionary(p) and {"nomn", "sing"} in p.tag]
    return sorted(found, key=lambda parse: "Name" not in parse.tag)


def _by_dictionary(word: str, gender: Gender) -> list[str] | None:
    """Only the dictionary knows the fleeting vowel of «Павел» and «Кремень»."""
    wanted = "masc" if gender == "m" else "femn"
    parse = next((p for p in _nominatives(word) if wanted in p.tag and "Fixd" not in p.tag), None)
    if parse is None:
        return None
    inflected = [parse.inflect({case, "sing"}) for case in CASES.values()]
    forms = [str(form.word) if form else word for form in inflected]
    if gender == "m" and word[-1] not in "ая":
        forms[2] = forms[0]  # a character is animate, even one called «Кастет»
    return forms


def _by_ending(word: str, gender: Gender) -> list[str]:
    for ending, genders, endings in PATTERNS:
        if gender in genders and (found := re.search(f"(?:{ending})$", word)):
            return [word[: found.start()] + new for new in endings.split()]
    return [word] * len(CASES)


def _with_capitals_of(model: str, form: str) -> str:
    if model.isupper():
        return form.upper()
    pairs = zip(form, model.ljust(len(form)), strict=False)
    return "".join(new.upper() if old.isupper() else new for new, old in pairs)
