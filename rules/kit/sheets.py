"""Character sheets as people type them: any case, any order, with or without colons."""

import re
from collections.abc import Mapping, Sequence

from models.base import Frozen
from models.scene import Gender
from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.typed import closest, split_outside_brackets
from rules.kit.words import say

MAX_NAME = 32
MAX_SHEET = 2000
COMMON = tuple(SheetField.model_validate(field) for field in say.tables["form"])
NICKNAMES = SheetField.model_validate(say.tables["nicknames"])
_MOST_NICKNAMES = 12
_GENDERS: Mapping[str, Gender] = {"м": "m", "ж": "f", "m": "m", "f": "f"}


class Sheet(Frozen):
    name: str = ""
    gender: Gender | None = None
    side: str = ""
    cases: dict[str, str] = {}
    fields: dict[str, str] = {}

    @property
    def team(self) -> str:
        """The side in a form that ignores case; a fighter with none is their own."""
        return fold(self.side or self.name)

    @property
    def nicknames(self) -> tuple[str, ...]:
        typed = split_outside_brackets(self.fields.get(NICKNAMES.key, ""))
        return tuple(nickname.strip('«»"') for nickname in typed)[:_MOST_NICKNAMES]

    def value(self, key: str) -> str:
        gender = {"m": "мужской", "f": "женский", None: ""}[self.gender]
        return {"name": self.name, "side": self.side, "gender": gender, **self.fields}.get(key, "")

    def updated(self, newer: "Sheet") -> "Sheet":
        return Sheet(
            name=newer.name or self.name,
            gender=newer.gender or self.gender,
            side=newer.side or self.side,
            fields=self.fields | newer.fields,
        )

    def with_value(self, key: str, value: str) -> "Sheet":
        value = " ".join(value.split())
        if key == "gender":
            return self.but(gender=_GENDERS.get(fold(value)[:1], self.gender))
        if key in ("name", "side"):
            if len(value) > MAX_NAME:
                raise say.refusal(f"long_{key}", "sheet", n=MAX_NAME)
            return self.but(**{key: value.replace(":", "")})
        return self.but(fields={k: v for k, v in {**self.fields, key: value}.items() if v})


class TypedSheet(Frozen):
    sheet: Sheet
    unknown: tuple[str, ...]  # the pieces that fit no field


def parse_sheet(text: str, form: Sequence[SheetField]) -> TypedSheet:
    if len(text) > MAX_SHEET:
        raise say.refusal("long_sheet", "sheet", n=MAX_SHEET)
    form = (*COMMON, NICKNAMES, *form)
    values: dict[str, str] = {}
    unknown: list[str] = []
    for piece in split_outside_brackets(text, ";\n"):
        open_list: SheetField | None = None
        for item in split_outside_brackets(piece.rstrip(".")):
            found = _labelled(item, form, open_list)
            if found:
                open_list = found[0][0] if found[0][0].many else None
            elif open_list:
                found = [(open_list, item)]
            elif not values and not unknown:
                found = [(COMMON[0], item)]
            else:
                found = _recognised(item, form)
            unknown += [] if found else [item]
            for field, value in found:
                earlier = values.get(field.key) if field.many else None
                values[field.key] = f"{earlier}, {value}" if earlier else value
    if "name" not in values and unknown:
        values["name"] = unknown.pop(0)
    sheet = Sheet()
    for key, value in values.items():
        sheet = sheet.with_value(key, value)
    return TypedSheet(sheet=sheet, unknown=tuple(unknown))


Found = list[tuple[SheetField, str]]


def _labelled(item: str, form: Sequence[SheetField], open_list: SheetField | None) -> Found:
    """Inside a list only a label with a colon or a number starts a new field: «броня» is gear."""
    labels = {fold(name): field for field in form for name in (field.label, *field.aliases)}
    key, colon, value = item.replace("=", ":", 1).partition(":")
    if colon and "(" not in key and (label := closest(key, labels)):
        return [(labels[label], value.strip())]
    words = item.split()
    for size in (3, 2, 1):
        field = labels.get(fold(" ".join(words[:size])).rstrip("."))
        value = " ".join(words[size:]).lstrip("—–- ")
        if field and value and (not open_list or (value.isdigit() and not field.many)):
            return [(field, value)]
    trailing = labels.get(fold(" ".join(words[1:])))
    return [(trailing, words[0])] if trailing and words[0].isdigit() else []


def _recognised(item: str, form: Sequence[SheetField]) -> Found:
    """Fields typed with no label, several to a piece: «светлый маг 4-го уровня»."""
    if ":" in item.partition("(")[0]:
        return []
    matches = [(field, re.search(field.pattern, fold(item))) for field in form if field.pattern]
    return [(field, item if field.many else match[1]) for field, match in matches if match]
