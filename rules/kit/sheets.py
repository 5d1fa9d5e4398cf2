"""A character sheet as its player gave it. A rulebook reads the fields."""

import re
from collections.abc import Mapping

from models.base import Frozen
from models.scene import Gender
from rules.kit.baggage import Baggage
from rules.kit.fields import is_nothing
from rules.kit.names import visible
from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.typed import split_outside_brackets
from rules.kit.words import say

MAX_NAME = 32
COMMON = tuple(SheetField.model_validate(field) for field in say.tables["form"])
NICKNAMES = SheetField.model_validate(say.tables["nicknames"])
_MOST_NICKNAMES = 12
_GENDERS: Mapping[Gender, str] = {
    "m": r"м|муж\w*|мальчик|парень|юноша|он|m|male",
    "f": r"ж|жен\w*|дев[уо]\w+|она|f|female",
}


def gender_of(text: str) -> Gender | None:
    return next(
        (g for g, words in _GENDERS.items() if re.match(rf"(?:{words})\b", fold(text))), None
    )


class Sheet(Frozen):
    name: str = ""
    gender: Gender | None = None
    side: str = ""
    npc: bool = False  # a master's creature
    cases: dict[str, str] = {}
    fields: dict[str, str] = {}
    baggage: Baggage | None = None  # only on the seat of a campaign's hero

    @property
    def team(self) -> str:
        """The side in a form that ignores case; a fighter with none is their own."""
        return fold(self.side or self.name)

    @property
    def nicknames(self) -> tuple[str, ...]:
        typed = split_outside_brackets(self.fields.get(NICKNAMES.key, ""))
        names = (each.strip('«»"')[:MAX_NAME] for each in typed if not is_nothing(each))
        return tuple(names)[:_MOST_NICKNAMES]

    @property
    def has_figures(self) -> bool:
        """Any field of a rulebook's own."""
        return bool(self.fields.keys() - {NICKNAMES.key})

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
        typed, value = value, " ".join(visible(value).split())
        if key == "name" and typed and not value.strip(": "):
            raise say.refusal("unseen_name", "sheet")
        if key == "gender":
            return self.but(gender=gender_of(value) or self.gender)
        if key in ("name", "side"):
            if len(value) > MAX_NAME:
                raise say.refusal(f"long_{key}", "sheet", n=MAX_NAME)
            value = re.sub(r'^[«"]([^«»"]+)[»"]$', r"\1", value.replace(":", ""))
            return (
                self.but(name=value)
                if key == "name"
                else self.but(side="" if is_nothing(value) else value)
            )
        return self.but(fields={k: v for k, v in {**self.fields, key: value}.items() if v})
