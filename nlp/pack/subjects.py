"""Which creatures each stretch of a post is about: «второй скелет», «лучник», «остальные»."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from models.scene import Person, Scene
from nlp.lexicon import lexicon
from nlp.words.morphology import Word, look_up
from nlp.words.spelling import plain

WORD = re.compile(r"\d+(?:-[а-я]{1,2}\b)?|[^\W\d_]+")

_SENTENCE_END = re.compile(r"[.!?…\n]")
_CLAUSE_START = re.compile(r"(?:[,;]\s*(?:а|но|и|пока|зато)?|\s(?:а|и|но))\s+")
_SPOKEN = re.compile(r"«[^»]*»|\"[^\"]*\"|\(\([^)]*\)+|^\s*[—–-][^—–\n]*", re.MULTILINE)
_NEXT = {"один", "одна", "другой", "другая", "следующий", "следующая", "ближайший", "ближайшая"}
_LAST = {"последний", "последняя", "оставшийся", "уцелевший"}
_REST = {"остальные", "другие", "прочие"}
_ALL = {"все", "оба", "обе", "каждый", "каждая", "оставшиеся", "уцелевшие"}
_COUNTS = {"два": 2, "две": 2, "двое": 2, "пара": 2, "три": 3, "трое": 3, "четыре": 4, "четверо": 4}
_CHOOSING = {*_NEXT, *_LAST, *_REST, *_ALL, *_COUNTS, "они"}
_OF_THEM = {"них", "других", "остальных", "оставшихся", "уцелевших"}
_GLUE = {"и", "из", "номер", "еще", "же", *_OF_THEM}
_EVERYONE = {"монстр", "тварь", "чудовище", "враг", "нежить", "стая"}

Stretch = tuple[int, int]


@dataclass
class Passage:
    who: list[str]
    subject: Stretch
    start: int = 0
    end: int = 0
    plural_until: int = 0
    borrowed: tuple[Stretch, ...] = ()  # for «второй — Берту»: the subject and verb before it


@dataclass(frozen=True)
class _Token:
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
    def is_verb(self) -> bool:
        return self.word.mostly_verb and bool(self.word.verb and self.word.verb.form == "finite")


def _words_of(person: Person) -> set[str]:
    names = (person.name, *person.nicknames)
    return {plain(word) for name in names for word in WORD.findall(name) if word.isalpha()}


def _number_of(person: Person) -> int | None:
    last = person.name.rpartition(" ")[2]
    return int(last) if last.isdecimal() else None


@dataclass
class _Roll:
    """The pack, and who has been spoken of so far."""

    scene: Scene
    used: list[str] = field(default_factory=list)
    kind: list[Person] = field(default_factory=list)  # the creatures of the last noun
    last: list[str] = field(default_factory=list)
    crowd: list[str] = field(default_factory=list)  # spoken of only all together

    def named(self, token: _Token) -> list[Person]:
        people = [each.actor for each in self.scene.pack]
        forms = {token.norm, token.word.lemma}
        named = [p for p in people if any(forms & {w, look_up(w).lemma} for w in _words_of(p))]
        return named or (people if token.word.lemma in _EVERYONE and _is_plural(token) else [])

    def meant(self, tokens: Sequence[_Token]) -> list[str]:
        words, nouns = {t.norm for t in tokens}, [t for t in tokens if self.named(t)]
        people = [each.actor for each in self.scene.pack]
        for noun in nouns:
            people = [p for p in people if p in self.named(noun)] or self.named(noun)
        if len(nouns) == 1:  # «скелет» is not the skeleton archer, if there are plain ones
            plain_ones = [p for p in people if len(_words_of(p.but(nicknames=()))) == 1]
            people = people if _is_plural(nouns[0]) else plain_ones or people
        self.kind = people if nouns else self.kind
        numbers = [token.ordinal for token in tokens if token.ordinal]
        picks = bool(numbers or words & {*_NEXT, *_LAST, *_REST, *_COUNTS})
        self.last = (
            self._numbered(numbers, people) if numbers else self._chosen(words, nouns, people)
        )
        self._remember(is_crowd=len(self.last) > 1 and not picks)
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
                return [p.name for p in found if _words_of(p) == _words_of(found[0])]
        return [p.name for place, p in enumerate(people, 1) if place in numbers]

    def _chosen(
        self, words: set[str], nouns: Sequence[_Token], people: Sequence[Person]
    ) -> list[str]:
        names = [
            p.name for p in (people if nouns or words & (_ALL | _REST) else self.kind or people)
        ]
        able = [name for name in names if name not in self.scene.fallen] or names
        unsingled = [name for name in able if name not in self.used]
        fresh = [name for name in unsingled if name not in self.crowd] or unsingled
        if count := max((_COUNTS.get(word, 0) for word in words), default=0):
            return (fresh or able)[:count]
        if "они" in words:
            return self.last if len(self.last) > 1 else able
        if words & (_LAST | _NEXT):
            return (fresh or able)[-1:] if words & _LAST else (fresh or able)[:1]
        if words & (_REST | _ALL) or any(map(_is_plural, nouns)):
            return fresh if words & _REST else able
        again = [name for name in self.last if name in able] if len(self.last) == 1 else []
        return again or (fresh or able)[:1]


def _is_plural(token: _Token) -> bool:
    return "plural" in token.word.as_subject or token.norm in ("нежить", "стая")


def passages(text: str, scene: Scene) -> list[Passage]:
    """They cover the whole text. With no subject at all, it is about whoever has the turn."""
    narrated = _SPOKEN.sub(lambda found: "·" * len(found[0]), text)
    tokens = [
        _Token(plain(w[0]) or "?", *w.span(), look_up(plain(w[0]))) for w in WORD.finditer(narrated)
    ]
    roll, found = _Roll(scene), list[Passage]()
    for phrase in _subjects(narrated, tokens, roll):
        subject, who = (phrase[0].start, phrase[-1].end), roll.meant(phrase)
        if found and re.fullmatch(r"\s*(?:,|и)\s*", narrated[found[-1].subject[1] : subject[0]]):
            found[-1].who += who
            found[-1].subject = (found[-1].subject[0], subject[1])
        else:
            found.append(Passage(list(who), subject))
    for place, passage in enumerate(found):
        _bound(narrated, tokens, passage, found[place - 1] if place else None)
    return found or [Passage([scene.actor.name], (0, 0), end=len(text))]


def _bound(text: str, tokens: Sequence[_Token], passage: Passage, before: Passage | None) -> None:
    """A passage runs from its sentence, or its clause in a shared one, up to the next."""
    start, end = passage.subject
    stop = _SENTENCE_END.search(text, end)
    passage.end, passage.plural_until = len(text), stop.start() if stop else len(text)
    if mark := re.match(r"\s*[:—–-]\s", text[end:]):
        passage.subject = (start, end + mark.end() - 1)
    if not before:
        return
    since = before.subject[1]
    sentences, clauses = (
        list(p.finditer(text, since, start)) for p in (_SENTENCE_END, _CLAUSE_START)
    )
    passage.start = sentences[-1].end() if sentences else clauses[-1].end() if clauses else start
    before.end = passage.start if sentences or not clauses else clauses[-1].start()
    before.plural_until = min(before.plural_until, before.end)
    verbs = [
        token for token in tokens if token.is_verb and since <= token.start < passage.plural_until
    ]
    clause = re.split(r"[,;]", text[passage.subject[1] : passage.plural_until])[0]
    has_verb = any(passage.start <= v.start < passage.subject[1] + len(clause) for v in verbs)
    earlier = [(verb.start, verb.end) for verb in verbs if verb.end <= before.end]
    if mark and ":" not in mark[0] and not has_verb:
        passage.borrowed = (before.subject, earlier[-1]) if earlier else before.borrowed


def _subjects(text: str, tokens: Sequence[_Token], roll: _Roll) -> Iterator[list[_Token]]:
    place = 0
    while place < len(tokens):
        phrase = _phrase(text, tokens, place, roll)
        if phrase and _is_subject(text, tokens, place, phrase, roll):
            yield phrase
        place += len(phrase) or 1


def _phrase(text: str, tokens: Sequence[_Token], place: int, roll: _Roll) -> list[_Token]:
    """The longest run of words from here that may name creatures of one kind."""
    phrase: list[_Token] = []
    for token in tokens[place:]:
        gap = text[phrase[-1].end : token.start].strip() if phrase else ""
        is_number = bool(token.ordinal) and (bool(phrase) or not token.norm.isdecimal())
        is_second_name = any(map(roll.named, phrase)) and (gap == "," or phrase[-1].norm == "и")
        is_part = is_number or token.norm in _CHOOSING or roll.named(token)
        if gap not in ("", "-", "№", "#", "," * is_number) or (
            is_second_name and not token.norm.isdecimal()
        ):
            break
        if not (is_part or (token.norm in _GLUE and (phrase or token.norm == "еще"))):
            break
        phrase.append(token)
    while phrase and phrase[-1].norm in _GLUE - _OF_THEM:
        phrase.pop()
    return phrase


def _is_subject(
    text: str, tokens: Sequence[_Token], place: int, phrase: Sequence[_Token], roll: _Roll
) -> bool:
    before = tokens[place - 1] if place else None
    after = next(iter(tokens[place + len(phrase) :]), None)
    is_joined = before and not text[before.end : phrase[0].start].strip()
    if is_joined and before and before.word.pos == "PREP":
        return False
    nouns = [token for token in phrase if roll.named(token)]
    if not nouns:  # «второй» by itself, and not «второй удар» or «всё кончено»
        is_bare = after and (
            after.word.mostly_verb or after.word.pos not in ("NOUN", "ADJF", "ADJS", "PRTS")
        )
        is_dashed = re.match(r"\s*[:—–-]\s", text[phrase[-1].end :])
        follows_verb = is_joined and before and before.word.mostly_verb
        is_everything = phrase[-1].norm == "все" and not (
            after and after.word.verb and after.word.verb.plural
        )
        is_theirs = phrase[0].norm == "они" and len(roll.last) < 2
        return bool(is_bare or is_dashed) and not (follows_verb or is_everything or is_theirs)
    exact = any(nouns[0].norm in _words_of(person) for person in roll.named(nouns[0]))
    is_counted = phrase[0].norm in _CHOOSING and any(
        t.norm in (*_COUNTS, *_ALL, "из") for t in phrase
    )
    is_object_too = (
        "accs" in nouns[0].word.cases and is_joined and before and before.word.mostly_verb
    )
    return (
        (exact and not is_object_too) or is_counted or (_is_plural(nouns[0]) and not is_object_too)
    )
