"""An effect declared in the post: «при 17–20 нанесёт урон −2 и ослепит на 2» (F6).

Prose is put into the sheet's notation, so the same limits hold it. Effects get the vocabulary's
names where it has them.
"""

import re
from collections.abc import Collection, Iterator

from models.action import Action
from rules.books.fb import declarations
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import COMMON, SPECIAL, Declaration, Item
from rules.books.fb.words import VOCABULARY, is_a, say
from rules.kit.phrases import fold
from rules.kit.typed import NUMERALS

Claims = dict[str, str]  # each part of a declaration, with its figure if one is written

_WORDS: dict[str, re.Pattern[str]] = {
    name: re.compile(pattern, re.VERBOSE) for name, pattern in VOCABULARY["prose"].items()
}
_EFFECTS: dict[str, re.Pattern[str]] = {
    name: re.compile(rf"\b(?:{stems})") for name, stems in VOCABULARY["effects"].items()
}
_SENTENCE = re.compile(r"(?:[^.!?…\n]|(?<=:)\n|\n(?=[-•*] ?[а-я]))+")
_PIECES = re.compile(r"[,;:()\[\]]|\b(?:и|а|но|с|со|плюс|чтобы)\b| \+ (?!\d)| - |[•*] ")
_NUMERAL = rf"\b(?:{'|'.join(NUMERALS)}|одну)\b"
_SPELT = re.compile(
    rf"(?:(?<=\bна )|(?<=минус )|(?<=урон ))(?:{_NUMERAL}|единицу\b)"
    rf"|{_NUMERAL}(?= (?:урон|хп|единиц|очк))"
)
_RANGE = re.compile(r"\b(\d)-(\d)\b")
_DAMAGE = "урон"


def read(
    text: str, action: Action, item: Item, borne: Collection[str], rules: Rules
) -> Declaration | None:
    """Refuses what is unclear or too strong. `borne` are the effects that the author is under."""
    special = item.tier == SPECIAL
    top = rules.special.declared_from if special else rules.unique.declared_from
    below = rules.items.works_from if special else rules.unique.special_from
    bands = _bands(text, action, borne, below, rules)
    full = [face for face in bands if face >= top or (face and item.tier == COMMON)]
    faces = [*sorted(full, reverse=True), 0] if full else [0, *sorted(bands, reverse=True)]
    claims = next(filter(None, map(bands.get, faces)), {})
    if item.declared and not any(claims.values()):
        return None  # it takes a figure to overrule the sheet
    if not claims and is_a("tying", action.quote):
        claims = {say("bonds"): ""}
    if not claims and full and item.tier > COMMON:
        raise say.refusal("written_unclear")
    declared = _fullest(claims, item.name, item.tier, rules)
    lesser = bands.get(below) if item.tier > COMMON else None
    if declared and lesser and not declared.blast and lesser not in (claims, {_DAMAGE: ""}):
        declared = declared.but(fallback=_fullest(lesser, item.name, item.tier - 1, rules))
        declarations.check(declared, item.tier, rules)
    return declared


def names_an_effect(words: str) -> bool:
    return any(stems.search(fold(words)) for stems in _EFFECTS.values())


def _fullest(claims: Claims, name: str, tier: int, rules: Rules) -> Declaration | None:
    """An effect with no figure is as strong as the tier allows."""
    for strength in range(max(rules.unique.effect, rules.special.units), 0, -1):
        parts = (
            f"{part} {figure or (strength if part in _EFFECTS else '')}"
            for part, figure in claims.items()
        )
        declared = declarations.parse(", ".join(parts), name, tier, rules)
        if not declared or declarations.fits(declared, tier, rules):
            return declared
    if declared:
        declarations.check(declared, tier, rules)
    return declared


def _bands(
    text: str, action: Action, borne: Collection[str], below: int, rules: Rules
) -> dict[int, Claims]:
    """By the lowest face of each band that the post names; 0 holds what is said of any roll."""
    bands: dict[int, Claims] = {}
    for found in _SENTENCE.finditer(text):
        own = found.start() <= action.start < found.end()
        sentence = _plain(text[action.start if own else found.start() : found.end()])
        sentence = re.sub(r"(?<=\d), иначе", f", при {below}", sentence)
        marked = bool(_WORDS["marker"].search(sentence)) or (own and "(" in sentence)
        earlier: Claims = {}
        for face, words in _by_band(sentence):
            if face or marked or found.end() > action.start:
                claims = bands.setdefault(face, {})
                claims |= earlier if face and _WORDS["besides"].search(words) else {}
                _gather(claims, words, marked or face > 0, borne, rules)
                earlier = claims
    return {face: claims for face, claims in bands.items() if face != 1}


def _plain(text: str) -> str:
    text = _SPELT.sub(lambda word: str(NUMERALS.get(word[0], 1)), fold(text))
    return re.sub(r"\bминус (?=\d)|[−–—]", "-", text).replace("двадцатк", "20 очк")


def _by_band(sentence: str) -> Iterator[tuple[int, str]]:
    """A band is named before what it does, or else after it: «ослепит на 2 при 17–20»."""
    found = list(_WORDS["band"].finditer(sentence))
    faces = [int(next(filter(None, each.groups()))) for each in found]
    starts, ends = [0, *(each.end() for each in found)], [*(each.start() for each in found), None]
    words = [sentence[start:end] for start, end in zip(starts, ends, strict=True)]
    follows = re.search(r"\w", words[-1])
    return zip([0, *faces] if follows else [*faces, 0], words, strict=True)


def _gather(claims: Claims, words: str, marked: bool, borne: Collection[str], rules: Rules) -> None:
    last = ""
    for piece in map(str.strip, _PIECES.split(words)):
        if _WORDS["aside"].search(piece):
            last = ""
            continue
        extent = [each[0] for each in _WORDS["extent"].finditer(piece)]
        piece = _WORDS["extent"].sub("", piece).strip()
        figure = _figure(piece, rules)
        lasts = any("ход" in each for each in extent)
        name = _name(piece, figure, marked or lasts) or _unnamed(piece, figure, last, marked)
        if name and (marked or name not in borne):
            claims[name] = claims.get(name) or figure
            last = name
        claims |= dict.fromkeys(extent if last else (), "")


def _figure(piece: str, rules: Rules) -> str:
    if span := _RANGE.search(piece):  # «урон 4–7» is what the top faces deal at −2
        penalty = 20 - rules.defence - int(span[2])
        return f"-{penalty}" if span[1] != "1" and penalty > 0 else ""
    found = _WORDS["figure"].search(piece)
    if not found:
        return ""
    sign = "-" if _WORDS["less"].search(piece) else found[1]
    return found[2] if "хп" in piece and _DAMAGE not in piece else sign + found[2]


def _name(piece: str, figure: str, marked: bool) -> str:
    """A bare word in the story declares nothing: it needs a figure, a marker or the future."""
    is_claimed = bool(figure or marked or _WORDS["promise"].search(piece))
    if _WORDS["healing"].search(piece) and is_claimed:
        raise say.refusal("remedy", "forbidden")
    if _WORDS["damage"].search(piece) and is_claimed:
        return _DAMAGE
    for name, stems in _EFFECTS.items():
        if not stems.search(piece):
            continue
        if not is_a("boon", name):
            return name if is_claimed else ""
        if figure.startswith("-"):
            return say("bane")
        if figure or _WORDS["giving"].search(piece):
            return name
    if marked and _WORDS["hurting"].search(piece):
        return say("burn") if figure and _WORDS["burning"].search(piece) else _DAMAGE
    return say("blast") if marked and _WORDS["blast"].fullmatch(piece) else ""


def _unnamed(piece: str, figure: str, last: str, marked: bool) -> str:
    """«−2 к броскам» measures the effect before it, and «икота 2» is the author's own."""
    if figure and _WORDS["bare"].search(piece):
        changes_rolls = last in ("", _DAMAGE) if " к " in piece else not last and "единиц" in piece
        return say("boon" if figure[0] == "+" else "bane") if changes_rolls else last
    own = _WORDS["own_name"].fullmatch(piece) if marked and figure else None
    return own[1] if own else ""
