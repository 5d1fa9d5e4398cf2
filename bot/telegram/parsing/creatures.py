"""«Скелет x3; здоровье 1», «3 скелета», «волк ×2»."""

import re
from collections.abc import Sequence

import nlp
from rules.kit.phrases import capital
from rules.kit.ruleset import SheetField
from rules.kit.sheet_parser import TypedSheet, parse_sheet
from rules.kit.typed import NUMERALS

_FIRST = re.compile(rf"(?i)^(\d{{1,3}}|{'|'.join(NUMERALS)})(?: ?[xх×*])? (?=[^\W\d])")
_EACH = re.compile(r"(?i)\b(?:у каждого )?по (?=\d)| у каждого\b| каждый(?=[,;.]|$)")
_LAST = re.compile(r"(?i)(?: [xх]|\s?[×*]) ?(\d{1,3})\b| (\d{1,3}) ?шт\w*\.?")


def creatures(typed: str, form: Sequence[SheetField]) -> tuple[int, TypedSheet]:
    """How many, and the sheet of their kind."""
    typed = _EACH.sub("", typed)
    head = re.split(r"[;\n|:(]", typed)[0]
    found = _FIRST.match(head) or _LAST.search(head)
    written = next(filter(None, found.groups())).lower() if found else "1"
    count = NUMERALS.get(written) or int(written)
    parsed = parse_sheet(typed.replace(found[0], "", 1) if found else typed, form)
    name = parsed.sheet.name
    if found and found.re is _FIRST and count > 1:
        name = nlp.singular(name)
    return count, parsed.but(sheet=parsed.sheet.but(name=capital(name)))
