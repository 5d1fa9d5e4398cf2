"""Which of a pack's creatures some words mean, given who has been spoken of so far."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from models.scene import Person, Scene
from nlp.pack.text import WORD, Token
from nlp.words.morphology import look_up
from nlp.words.names import gender_of
from nlp.words.spelling import plain

_NEXT = {
    "один", "одна", "одно", "другой", "другая", "другое", "следующий", "следующая", "ближайший",
    "ближайшая", "ближний", "ближняя", "дальний", "дальняя", "левый", "левая", "правый", "правая",
    "передний", "передняя", "задний", "задняя",
}  # fmt: skip
_LAST = {"последний", "последняя", "оставшийся", "уцелевший"}
_REST = {"остальные", "другие", "прочие"}
ALL = {"все", "оба", "обе", "каждый", "каждая", "оставшиеся", "уцелевшие"}
COUNTS = {"два": 2, "две": 2, "двое": 2, "пара": 2, "три": 3, "трое": 3, "четыре": 4, "четверо": 4}
EACH = {"оба", "обе", "каждый", "каждая"}
CHOOSING = {*_NEXT, *_LAST, *_REST, *ALL, *COUNTS, "они"}
FELLOWS = {
    "собрат", "сородич", "напарник", "напарница", "товарищ", "товарка", "приятель", "дружок",
    "подельник", "брат", "братец", "сестра", "сестрица", "подруга", "двойник", "близнец", "сосед",
}  # fmt: skip
_EVERYONE = {"монстр", "тварь", "чудовище", "враг", "нежить", "стая"}
SAME = {"монстр", "тварь", "чудовище", "существо", "зверь"}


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
    singled: list[str] = field(default_factory=list)  # spoken of alone
    is_counting: bool = False  # the last was «один», so «второй» is the next and not number 2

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
        is_spent = all(p.name in (*self.singled, *self.scene.fallen) for p in self.kind)
        if nouns:
            self.kind = people
        elif len(self.kind) < 2 or (is_spent and words & _NEXT):
            self.kind = self._likeliest_kind()
        if tokens[-1].word.lemma in FELLOWS and not words & {*COUNTS, *ALL}:
            words.add("остальные" if is_plural(tokens[-1]) else "другой")
        is_paired = any(token.norm in ("с", "со") for token in tokens)  # «первый со вторым»
        numbers = [t.number for t in tokens if t.number and (t.ordinal or is_paired)]
        if self.is_counting and numbers == [2]:
            numbers, words = [], {"другой"}
        self.is_counting = bool(words & {"один", "одна"})
        picks = bool(numbers or words & {*_NEXT, *_LAST, *_REST, *COUNTS})
        self.last = (
            self._numbered(numbers, people) if numbers else self._chosen(words, nouns, people)
        )
        self._remember(is_crowd=len(self.last) > 1 and not picks)
        return self.last

    def _likeliest_kind(self) -> list[Person]:
        """For «второй» or «оба» before any noun: the first numbered kind with any left to move."""
        numbered = [each.actor for each in self.scene.pack if _number_of(each.actor)]
        fresh = (p for p in numbered if p.name not in (*self.used, *self.scene.fallen))
        first = next(fresh, None)
        return [p for p in numbered if first and words_of(p) == words_of(first)] or self.kind

    def guessed(self, tokens: Sequence[Token]) -> list[str]:
        """«главарь» is likely one of a kind of his own, and «раненый» one of the last kind."""
        head, people = tokens[-1], [each.actor for each in self.scene.pack]
        if head.word.lemma in SAME and len(self.last) == 1:
            return self.last
        able = [p for p in people if p.name not in self.scene.fallen]
        fresh = [p for p in able if p.name not in self.used] or able
        count = max(COUNTS.get(t.norm, 2 * (t.norm in ("оба", "обе"))) for t in tokens)
        is_many = bool(count) or is_plural(head)
        is_lone = len(self.last) == 1 and not self.last[0][-1].isdecimal()
        if is_lone and not (is_many or head.is_adjective) and all(map(_number_of, fresh)):
            return self.last  # «Ярл встаёт. Древний владыка бьёт»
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
            self.singled += self.last if len(self.last) == 1 else []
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
        if words & {"оба", "обе"}:
            return able if len(able) <= 2 else (fresh or able)[:2]
        if count:
            return (able if "все" in words else fresh or able)[:count]
        if "они" in words:
            return self.last if len(self.last) > 1 else able
        if words & (_LAST | _NEXT):
            left = fresh or [name for name in able if name not in self.singled]
            left = left or [name for name in self.last if name in able] or able
            return left[-1:] if words & _LAST else left[:1]
        if words & (_REST | ALL) or any(map(is_plural, nouns)):
            return fresh if words & _REST else able
        again = [name for name in self.last if name in able] if len(self.last) == 1 else []
        return again or (fresh or able)[:1]


def is_plural(token: Token) -> bool:
    return "plural" in token.word.as_subject or token.norm in ("нежить", "стая")
