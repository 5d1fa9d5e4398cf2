"""What may follow dice, in each bot's dialect, and its one stored spelling."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from models.note import Refusal


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int


_TEST = r"(?P<sign>[<>]=?|==?)?\s*(?P<n>\d{1,4})"
_NO_LETTER = r"(?![^\W\d_])"
Spell = Callable[[re.Match[str], Dice], str]


def _selector(found: re.Match[str]) -> str:
    """The library knows only strict comparisons."""
    sign, n = found["sign"], int(found["n"])
    return {">=": f">{max(n - 1, 0)}", "<=": f"<{n + 1}", ">": f">{n}", "<": f"<{n}"}.get(
        sign, str(n)
    )


def _test(found: re.Match[str], default: str) -> str:
    return f"{(found['sign'] or default).replace('==', '=')}{found['n']}"


def _keep(stored: str) -> Spell:
    def spell(found: re.Match[str], dice: Dice) -> str:
        if not (kept := int(found["n"] or 1)):
            raise Refusal(f"В «{found[0].strip()}» не остаётся ни одного кубика.")
        return f"{stored}{kept}"

    return spell


def _drop(stored: str) -> Spell:
    def spell(found: re.Match[str], dice: Dice) -> str:
        if (dropped := int(found["n"] or 1)) >= dice.count:
            raise Refusal(
                f"«{found[0].strip()}» отбрасывает все кубики. Разные кубики складывают: 2d6+1d8"
            )
        return f"{stored}{dropped}"

    return spell


def _lowest(found: re.Match[str], dice: Dice) -> str:
    if dice.count > 2 and not found["n"]:
        raise Refusal("Уточните: «kl1» оставляет худший кубик, а «dl1» его отбрасывает.")
    return _keep("kl")(found, dice)


def _exploding(found: re.Match[str], dice: Dice) -> str:
    is_pool = dice.sides == 10 and dice.count > 2
    if is_pool and re.match(r"\s*!+>=", found[0]):
        pool, n = f"{dice.count}d10", found["n"]
        raise Refusal(
            f"Уточните: успехи со взрывом десяток — {pool}>={n}!, взрыв от {n} — {pool}e>={n}"
        )
    return f"e{_selector(found)}"


def _successes(found: re.Match[str], dice: Dice) -> str:
    if dice.count == 1:  # one bot counts it, another only colours a critical hit
        raise Refusal("Успехи считают у нескольких кубиков: 5d10>=8. Один сравнивают так: d20>=15")
    return f"cs{_test(found, '=' if found['word'].lower() == 'cs' else '>=')}"


_N = r"(?P<n>\d{1,4})?"
_DIALECTS: tuple[tuple[str, Spell], ...] = (
    (rf"\s*(?:kl|кл){_N}", _keep("kl")),
    (rf"\s*(?:kh|кх|k(?![<>=])){_N}", _keep("kh")),
    (rf"\s*(?:dh|ph|-h){_N}", _drop("ph")),
    (rf"\s*(?:dl|pl|-l){_N}", _drop("pl")),
    (r"(?:[dд]|\s+d(?=1\b))(?P<n>\d{1,4})", _drop("pl")),
    (rf"\s*(?:h|b(?=\d)){_N}", _keep("kh")),
    (rf"\s*(?:l|w(?=\d)){_N}", _lowest),
    (rf"\s*(?:!!?|ie|e(?!\s)|x(?=[<>=]))(?!\s|=){_TEST}", _exploding),
    (rf"\s*(?:!!?(?!=)|i?e{_NO_LETTER})", lambda _, dice: f"e{dice.sides}"),
    (rf"\s*(?P<op>ro|ra|k|p)(?!\s){_TEST}", lambda m, _: f"{m['op'].lower()}{_selector(m)}"),
    (rf"\s*(?:rr|ir|r)(?!\s){_TEST}", lambda m, _: f"rr{_selector(m)}"),
    (r"\s*(?P<op>mi|ma)[nx]?(?P<n>\d{1,4})", lambda m, _: f"{m['op'].lower()}{m['n']}"),
    (rf"\s*(?P<word>cs|t)(?!\s){_TEST}", _successes),
    (rf"s[ad]?{_NO_LETTER}(?!\d)", lambda *_: ""),  # sorting changes no total
)
_KNOWN = tuple((re.compile(pattern, re.IGNORECASE), spell) for pattern, spell in _DIALECTS)
_LETTER = re.compile(r"[^\W\d_]")
_THRESHOLD = re.compile(rf"\s*(?=[<>=]){_TEST}(?![\d.]|[dдк][\d%f])", re.IGNORECASE)
_DIFFICULTY = re.compile(
    r"\s*(?:(?:со? |по )?сл(?:ожност\w+|\.)?|успех\w*(?: от| на)?)"
    r"\s*(?P<sign>[<>]=?)?\s*(?P<n>\d{1,4})\b\+?",
    re.IGNORECASE,
)
_FAILURES = re.compile(rf"\s*(?:df|f)(?!\s){_TEST}", re.IGNORECASE)


def _run(text: str, place: int, dice: Dice) -> tuple[str, int]:
    """The modifiers that stand in a row from this place."""
    stored = ""
    while known := next(((m, s) for p, s in _KNOWN if (m := p.match(text, place))), None):
        found, spell = known
        if found[0][-1].isalpha() and _LETTER.match(text, found.end()):
            break  # the start of a word: «d20 hit», «d20 клинок»
        stored, place = stored + spell(found, dice), found.end()
    return stored, place


def modifiers(text: str, start: int, dice: Dice, *, may_count: bool) -> tuple[str, int]:
    """Their stored spelling, and where they end. `may_count`: a threshold is for each die."""
    stored, place = _run(text, start, dice)
    threshold = _THRESHOLD.match(text, place) or _DIFFICULTY.match(text, place)
    if threshold and may_count and _is_pool(dice, stored, int(threshold["n"])):
        stored, place = f"{stored}cs{_test(threshold, '>=')}", threshold.end()
    if "cs" in stored and (failures := _FAILURES.match(text, place)):
        stored, place = f"{stored}df{_test(failures, '=')}", failures.end()
    later, place = _run(text, place, dice)
    if "!!" in text[start:place] and not re.fullmatch(r"e[<>]?\d+", stored + later):
        raise Refusal("«!!» считаю только в простой сумме. Для остального есть «!»: 5d10!kh3")
    return _count_last(stored + later), place


def _is_pool(dice: Dice, stored: str, threshold: int) -> bool:
    """A threshold that no single die could reach is for the sum: «3d6<=12»."""
    keeps_one = re.search(r"k[hl]1(?!\d)", stored)
    return dice.count > 1 and threshold <= dice.sides and not keeps_one and "cs" not in stored


def _count_last(stored: str) -> str:
    counting = r"(?:cs|df)[<>]?=?\d+"
    return re.sub(counting, "", stored) + "".join(re.findall(counting, stored))
