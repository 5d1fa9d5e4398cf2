"""Which field some words of a sheet belong to: by their label, or by what they say."""

import re
from collections.abc import Sequence

from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.typed import closest

_OF_THE_HERO = re.compile(
    r"\(.*?\)|^(?:ваше?|ваша|мо[еяй]|полное|новая) "
    r"| (?:вашего )?(?:персонажа|перса|героя|героини|бойца|участника|иного)$"
)
_PREPOSITION = re.compile(r" (?=(?:со?|из|во?|по|при|без) )")
_LONGEST_THING = 3  # words; more is prose that mentions one
_TITLES = ("герой", "героиня")  # with no colon they begin a name: «Герой Севера»


class Labels:
    def __init__(self, form: Sequence[SheetField]) -> None:
        self._form = form
        self.fields = {fold(n): field for field in form for n in (field.label, *field.aliases)}

    def named(self, label: str, cutoff: float = 0.8) -> str | None:
        """The label that is meant by «Имя персонажа», «Раса/класс» or a slip of the finger."""
        broad, _, narrow = re.sub("[()]", "", fold(label)).partition(" ")
        if narrow in self.fields and narrow[-1].isdigit() and closest(broad, self.fields):
            return narrow  # «Предметы (УС 2)»
        label = _OF_THE_HERO.sub("", fold(label)).strip(" .?")
        first, *others = re.split(r" ?[/,] ?| и ", label)
        if label not in self.fields and first in self.fields and all(map(str.isalpha, others)):
            return first
        return closest(label, self.fields, cutoff)

    def before_colon(self, text: str) -> tuple[str, str] | None:
        """The label and the value of «уровень: 4»."""
        key, colon, value = text.partition(":")
        label = colon and key.count("(") == key.count(")") and self.named(key)
        return (label, value.strip()) if label else None

    def without_colon(self, text: str) -> tuple[str, str] | None:
        """Those of «уровень 4», «Имя персонажа — Мирон» or «4 уровень»."""
        if dashed := self.before_colon(re.sub(r" ?[—–] ?| - ", ":", text, count=1)):
            return dashed
        words = text.split()
        for size in range(min(3, len(words) - 1), 0, -1):
            label = None if "(" in words[size - 1] else self.named(" ".join(words[:size]), 1)
            if label in _TITLES and size == 1:
                continue
            if label and words[size][0].isalnum() | (words[size][0] in '«"-−(') and ":" not in text:
                return label, " ".join(words[size:])
        trailing = fold(" ".join(words[1:]))
        return (trailing, words[0]) if trailing in self.fields and words[0].isdigit() else None

    def thing(self, text: str) -> SheetField | None:
        """The list that an unlabelled «нож (урон 2)» belongs in."""
        head = _PREPOSITION.split(fold(text))[0]
        if not re.search(r"\d", head):  # «Приметы: шрам от ножа», unlike «Клевец: урон 3»
            head = head.partition(":")[0]
        if len(re.findall(r"[^\W\d]+", re.split("[(:]", head)[0])) > _LONGEST_THING:
            return None
        lists = (field for field in self._form if field.many and field.pattern)
        return next((field for field in lists if re.search(field.pattern, head)), None)

    def recognised(self, text: str) -> tuple[dict[str, str], str]:
        """The values in «светлый маг 4-го уровня из Москвы», and the words left over."""
        head, *tail = _PREPOSITION.split(text, maxsplit=1)
        folded = fold(head)
        single = (field for field in self._form if field.pattern and not field.many)
        found = {f.key: match for f in single if (match := re.search(f.pattern, folded))}
        left = [
            word[0]
            for word in re.finditer(r"\w\S*", folded)
            if not any(m.start() < word.end() and word.start() < m.end() for m in found.values())
            and not self.named(word[0])
        ]
        if not found or len(left) > 1 or ":" in text:
            return {}, text
        return {key: match[1] for key, match in found.items()}, " ".join((*left, *tail))
