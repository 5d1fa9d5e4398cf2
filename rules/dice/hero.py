"""The figures that a roll may name: «d20+ловкость»."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from models.note import Refusal

_WORD = re.compile(r"[\s_]*([^\W\d_]+)")
_ENDINGS = "аеиоуыьюяй"


@dataclass(frozen=True)
class Hero:
    name: str = ""
    figures: Mapping[str, float] = field(default_factory=dict)

    def figure_at(self, text: str, place: int) -> tuple[str, int] | None:
        """The figure whose name stands here, declined or cut short, and where it ends."""
        for same in (str.__eq__, _declined, _cut_short):
            ends = {name: _end_of(name, text, place, same) for name in self.figures}
            furthest = max(ends.values(), default=0)
            if len(names := [name for name, end in ends.items() if end == furthest > 0]) == 1:
                return names[0], furthest
        return None

    def unknown(self, word: str) -> Refusal:
        if not self.figures:
            return Refusal(f"Не знаю, сколько это — «{word}»: у вас здесь нет анкеты с числами.")
        return Refusal(
            f"В анкете «{self.name}» нет числа «{word}». Есть: {', '.join(self.figures)}."
        )


def _folded(word: str) -> str:
    return word.lower().replace("ё", "е")


def _declined(typed: str, word: str) -> bool:
    return len(typed) > 2 and typed.rstrip(_ENDINGS) == word.rstrip(_ENDINGS)


def _cut_short(typed: str, word: str) -> bool:
    return len(typed) > 2 and word.startswith(typed)


def _end_of(name: str, text: str, place: int, same: Callable[[str, str], bool]) -> int:
    for word in _WORD.findall(name):
        typed = _WORD.match(text, place)
        if not typed or not same(_folded(typed[1]), _folded(word)):
            return 0
        place = typed.end()
    return place
