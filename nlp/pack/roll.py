"""Which of a pack's creatures some words mean, given who has been spoken of so far."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from models.scene import Person, Scene
from nlp.lexicon import lexicon
from nlp.words.morphology import Word, look_up
from nlp.words.names import decline, gender_of
from nlp.words.spelling import plain

WORD = re.compile(r"\d+(?:-[а-я]{1,2}\b)?|[^\W\d_]+")
_NEXT = {"один", "одна", "другой", "другая", "следующий", "следующая", "ближайший", "ближайшая"}
_LAST = {"последний", "последняя", "оставшийся", "уцелевший"}
_REST = {"остальные", "другие", "прочие"}
ALL = {"все", "оба", "обе", "каждый", "каждая", "оставшиеся", "уцелевшие"}
COUNTS = {"два": 2, "две": 2, "двое": 2, "пара": 2, "три": 3, "трое": 3, "четыре": 4, "четверо": 4}
EACH = {"оба", "обе", "каждый", "каждая"}
CHOOSING = {*_NEXT, *_LAST, *_REST, *ALL, *COUNTS, "они"}
_EVERYONE = {"монстр", "тварь", "чудовище", "враг", "нежить", "стая"}
SAME = {"монстр", "тварь", "чудовище", "существо", "зверь"}


@dataclass(frozen=True)
class Token:
    norm: str
    start: int
    end: int
    word: Word

    @property
    def ordinal(self) -> int | None:
        if self.norm[0].isdecimal():
            return int(self.norm.partition("-")[0][:3])
        is_subject = self.norm.endswith(("ый", "ой", "ий", "ая", "ья"))
        return lexicon().numbers["ordinal"].get(self.word.lemma) if is_subject else None

    @property
    def is_adjective(self) -> bool:
        """The dictionary has some, such as «однорукий», as nouns."""
        return self.word.pos in ("ADJF", "PRTF") or self.norm.endswith(("ый", "кий"))

    @property
    def is_verb(self) -> bool:
        return self.word.mostly_verb and bool(self.word.verb and self.word.verb.form == "finite")


def words_of(person: Person) -> set[str]:
    names = (person.name, *person.nicknames)
    return {plain(word) for name in names for word in WORD.findall(name) if word.isalpha()}


def _number_of(person: Person) -> int | None:
    last = person.name.rpartition(" ")[2]
    return int(last) if last.isdecimal() else None


@dataclass
class Roll:
    """The pack, and who has been spoken of so far."""

    scene: Scene
    used: list[str] = field(default_factory=list)
    kind: list[Person] = field(default_factory=list)  # the creatures of the last noun
    last: list[str] = field(default_factory=list)
    crowd: list[str] = field(default_factory=list)  # spoken of only all together

    @cached_property
    def heroes(self) -> set[str]:
        """Every form of the words that the pack's enemies go by."""
        pack = {each.actor.name for each in self.scene.pack}
        return {
            plain(form)
            for hero in self.scene.others
            if hero.name not in pack
            for word in (*words_of(hero), *hero.epithets)
            for form in (word, *decline(word, gender_of(hero)).values())
        }

    def named(self, token: Token) -> list[Person]:
        people = [each.actor for each in self.scene.pack]
        forms = {token.norm, token.word.lemma}
        named = [p for p in people if any(forms & {w, look_up(w).lemma} for w in words_of(p))]
        return named or (people if token.word.lemma in _EVERYONE and is_plural(token) else [])

    def meant(self, tokens: Sequence[Token]) -> list[str]:
        words, nouns = {t.norm for t in tokens}, [t for t in tokens if self.named(t)]
        people = [each.actor for each in self.scene.pack]
        for noun in nouns:
            people = [p for p in people if p in self.named(noun)] or self.named(noun)
        if len(nouns) == 1:  # «скелет» is not the skeleton archer, if there are plain ones
            plain_ones = [p for p in people if len(words_of(p.but(nicknames=()))) == 1]
            people = people if is_plural(nouns[0]) else plain_ones or people
        self.kind = people if nouns else self.kind
        numbers = [token.ordinal for token in tokens if token.ordinal]
        picks = bool(numbers or words & {*_NEXT, *_LAST, *_REST, *COUNTS})
        self.last = (
            self._numbered(numbers, people) if numbers else self._chosen(words, nouns, people)
        )
        self._remember(is_crowd=len(self.last) > 1 and not picks)
        return self.last

    def guessed(self, tokens: Sequence[Token]) -> list[str]:
        """«главарь» is likely one of a kind of his own, and «раненый» one of the last kind."""
        head, people = tokens[-1], [each.actor for each in self.scene.pack]
        if head.word.lemma in SAME and len(self.last) == 1:
            return self.last
        able = [p for p in people if p.name not in self.scene.fallen]
        fresh = [p for p in able if p.name not in self.used] or able
        count = max(COUNTS.get(t.norm, 2 * (t.norm in ("оба", "обе"))) for t in tokens)
        is_many = bool(count) or is_plural(head)
        if is_many or head.is_adjective:
            fresh.sort(key=lambda p: p not in self.kind)
        else:
            fresh.sort(key=lambda p: (bool(_number_of(p)), gender_of(p) != head.word.gender))
        self.last = [p.name for p in fresh[: count or (None if is_many else 1)]]
        self._remember(is_crowd=False)
        return self.last

    def _remember(self, is_crowd: bool) -> None:
        """After «Волки кружат. Один прыгает», the other wolves are still to be spoken of."""
        if is_crowd:
            self.crowd += self.last
        else:
            self.used += self.last
            self.crowd = self.crowd if set(self.crowd).isdisjoint(self.last) else []

    def _numbered(self, numbers: Sequence[int], people: Sequence[Person]) -> list[str]:
        for group in (self.kind, people):
            if found := [p for p in group if _number_of(p) in numbers]:
                return [p.name for p in found if words_of(p) == words_of(found[0])]
        return [p.name for place, p in enumerate(people, 1) if place in numbers]

    def _chosen(
        self, words: set[str], nouns: Sequence[Token], people: Sequence[Person]
    ) -> list[str]:
        count = max((COUNTS.get(word, 0) for word in words), default=0)
        is_of_kind = count or (words & EACH and len(self.kind) > 1) or not words & (ALL | _REST)
        names = [p.name for p in (self.kind if is_of_kind and self.kind and not nouns else people)]
        able = [name for name in names if name not in self.scene.fallen] or names
        unsingled = [name for name in able if name not in self.used]
        fresh = [name for name in unsingled if name not in self.crowd] or unsingled
        if count:
            return (able if "все" in words else fresh or able)[:count]
        if "они" in words:
            return self.last if len(self.last) > 1 else able
        if words & (_LAST | _NEXT):
            return (fresh or able)[-1:] if words & _LAST else (fresh or able)[:1]
        if words & (_REST | ALL) or any(map(is_plural, nouns)):
            return fresh if words & _REST else able
        again = [name for name in self.last if name in able] if len(self.last) == 1 else []
        return again or (fresh or able)[:1]


def is_plural(token: Token) -> bool:
    return "plural" in token.word.as_subject or token.norm in ("нежить", "стая")
