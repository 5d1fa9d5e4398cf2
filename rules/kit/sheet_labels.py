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
# Usual in a sheet and no rulebook's field. None is a slip for one of ours, or a thing in a list.
_OTHER_HEADINGS = (
    "внешность", "характер", "биография", "предыстория", "история", "особые приметы", "приметы",
    "возраст", "рост", "вес", "цель", "цели", "мировоззрение", "слабости", "страхи", "привычки",
    "описание", "о себе", "дополнительно", "примечания", "квента", "навыки",
)  # fmt: skip
_SHORTEST_CUT = 3  # letters of a label: «лов 2»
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
        if self.is_anothers(label):
            return None
        first, *others = re.split(r" ?[/,] ?| и ", label)
        if label not in self.fields and first in self.fields and all(map(str.isalpha, others)):
            return first
        figures = re.findall(r"\d", label)  # «3 круга» is no slip for «1 круга»
        alike = (each for each in self.fields if re.findall(r"\d", each) in ([], figures))
        return closest(label, alike, cutoff)

    def is_anothers(self, heading: str) -> bool:
        return fold(heading) in _OTHER_HEADINGS and fold(heading) not in self.fields

    def _cut_short(self, text: str) -> tuple[str, str] | None:
        """«инт 4», «ЛОВ: 2»."""
        found = re.fullmatch(rf"([а-я]{{{_SHORTEST_CUT},}})[.: ]+(-?\d+)", fold(text))
        single = (field.label for field in self._form if not field.many)
        labels = [fold(each) for each in single if found and fold(each).startswith(found[1])]
        return (labels[0], found[2]) if found and len(labels) == 1 else None

    def before_colon(self, text: str) -> tuple[str, str] | None:
        """The label and the value of «уровень: 4»."""
        key, colon, value = text.partition(":")
        label = colon and key.count("(") == key.count(")") and self.named(key)
        return (label, value.strip()) if label else self._cut_short(text) if colon else None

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
        if trailing in self.fields and words[0].isdigit():
            return trailing, words[0]
        return self._cut_short(text)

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
