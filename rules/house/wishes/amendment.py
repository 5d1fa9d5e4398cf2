"""House rules while a wish is changing them."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from models.note import Refusal
from rules import library
from rules.house.tables import Path, lookup, with_value
from rules.house.wishes.sentence import Sentence, is_filler, plain
from rules.house.wishes.words import say
from rules.kit.phrases import fold
from rules.kit.typed import stems, teachable

OWN_RULES = "generic"

Lemma = Callable[[str], str]  # the dictionary form of a phrase

_NOT_IN_A_NAME = re.compile(rf"(?:{'|'.join(say.tables['words']['not_in_a_name'].split())})")
_DECLARED = re.compile(r"(?m)[«\"“]([^«»\"”]+)[»\"”]|^([^\n:—–«\"]+?)\s*(?:[:—–]| - )")
_LONE_ADJECTIVE = re.compile(r"(?:ый|ск[иа][йя])$")
_PARTICIPLE = re.compile(r"(?:щ|нн|вш)\w{2,3}$")


class Unclear(Exception):
    """A rule took the wish for its own, and then could not account for these words."""


class Beyond(Refusal):
    """The wish is clear, and this rulebook has no such setting."""


@dataclass
class Amendment:
    book: str
    settings: dict[str, Any]
    lemma: Lemma
    typed: str
    notes: list[str] = field(default_factory=list)
    added: dict[str, list[str]] = field(default_factory=dict)  # names to announce, by phrase
    shift: int = 0  # ±1: the wish raises or lowers a figure by so much
    continues: str = ""  # a later clause of its line, which must name what it is about

    def copy(self) -> "Amendment":
        """The settings are never changed in place, and so are shared."""
        added = {phrase: list(names) for phrase, names in self.added.items()}
        return replace(self, notes=list(self.notes), added=added)

    def get(self, *path: str) -> Any:
        return lookup(library.merged(library.defaults(self.book), self.settings), path)

    def names(self, table: str) -> list[str]:
        return list(self.get(table) or ())

    def put(self, path: Path, value: Any, *, usual: Any = None) -> None:
        """`usual` is what holds while the setting is unsaid."""
        if self.shift and type(value) in (int, float):
            now = self.get(*map(str, path))
            now = usual if now is None else now
            if type(now) not in (int, float):
                raise say.refusal("nothing_to_shift")
            value = now + self.shift * value
        self.settings = with_value(self.settings, path, value)

    def note(self, key: str, **values: object) -> None:
        if (text := say(key, **values)) not in self.notes:
            self.notes.append(text)

    def announce(self, phrase: str, name: str) -> None:
        self.added.setdefault(phrase, []).append(name)

    def all_notes(self) -> tuple[str, ...]:
        added = (
            say(
                phrase,
                names=", ".join(f"«{n}»" for n in names),
                name=names[0],
                n=min(len(names), 2),
            )
            for phrase, names in self.added.items()
            if names
        )
        return (*added, *self.notes)

    def beyond(self, key: str = "beyond", **values: object) -> Beyond:
        return Beyond(say(key, title=library.defaults(self.book)["title"], **values))

    def require_own_rules(self) -> None:
        if self.book != OWN_RULES:
            raise self.beyond()

    def find(self, text: str, known: Iterable[str]) -> str | None:
        """The known name that this is a form of."""
        known = list(known)
        for form in (fold, stems, lambda name: stems(self.lemma(name))):
            if found := next((name for name in known if form(name) == form(text)), None):
                return found
        return None

    def new_name(self, text: str) -> str:
        """In the nominative, with its ё. Refuses what reads as a condition or a clause."""
        if declared := self._declared(text):
            return declared
        is_clause = any(_NOT_IN_A_NAME.fullmatch(w) or self._is_verb(w) for w in text.split())
        if is_clause or is_filler(text) or not teachable(text) or _LONE_ADJECTIVE.search(text):
            raise Unclear(text)
        spelled = {fold(word): word.lower() for word in re.findall(r"[\w-]+", self.typed)}
        return " ".join(spelled.get(fold(word), word) for word in self.lemma(text).split())

    def _declared(self, text: str) -> str | None:
        """A name in quotes, or one that opens the wish before a dash, stays as it is written."""
        for quoted, head in _DECLARED.findall(self.typed):
            name = " ".join((quoted or head).lower().split())
            if not teachable(name) or Sentence(plain(name)).rest() != [text]:
                continue
            first, *rest = name.split()
            is_clause = is_filler(first) or any(map(_NOT_IN_A_NAME.fullmatch, (first, *rest)))
            if not first.endswith(("у", "ю")) and (quoted or not is_clause):
                return name
        return None

    def _is_verb(self, word: str) -> bool:
        """In any form but the infinitive, which may name an action."""
        lemma = fold(self.lemma(word))
        is_noun = lemma.endswith("сть") or stems(lemma) == stems(word) or _PARTICIPLE.search(word)
        return lemma.endswith(("ть", "ться", "ти", "чь")) and not is_noun
