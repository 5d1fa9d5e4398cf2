"""Where a pack's post speaks of its enemies: by name, by what they are, or as «тебя»."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from models.scene import Person
from nlp.pack.roll import Roll, words_of
from nlp.pack.text import Text, Token, starting_between
from nlp.words.names import decline, gender_of
from nlp.words.spelling import plain

_AT = ("в", "во", "на", "по", "к", "ко")
_YOU = ("тебя", "тебе", "твой", "твою", "твое", "твоей", "твоему")
_THEM = ("него", "нее")
# Words for one calling. The first is the sheet's.
_CALLINGS = (
    ("маг", "магичк", "колдун", "волшебни", "чароде", "заклинател"),
    ("клирик", "жрец", "жриц", "священни"),
    ("паладин",),
    ("воин", "воител", "рыцар", "варвар", "мечни"),
)
_NOT_PEOPLE = ("@body", "@weapon", "@beast")


@dataclass(frozen=True)
class Mention:
    token: Token
    hero: str | None  # None if the word may mean anybody
    preposition: str
    is_beside: bool  # they act or own something here, and so are not the target

    @property
    def start(self) -> int:
        return self.token.start

    @property
    def is_aimed(self) -> bool:
        return not self.is_beside and self.preposition in ("", *_AT)


class Heroes:
    def __init__(self, text: Text, roll: Roll) -> None:
        pack = {each.actor.name for each in roll.scene.pack}
        self._people = [person for person in roll.scene.others if person.name not in pack]
        self.names: dict[str, set[str]] = defaultdict(set)
        for hero in self._people:
            for word in words_of(hero):
                for form in (word, *decline(word, gender_of(hero)).values()):
                    self.names[plain(form)].add(hero.name)
        self._mentions = list(self._found(text, roll))

    def between(self, start: int, end: int) -> list[Mention]:
        return starting_between(self._mentions, start, end)

    def _found(self, text: Text, roll: Roll) -> Iterator[Mention]:
        addressed = _only(self._people)
        for place, token in enumerate(text.tokens):
            before = text.joined_before(place)
            preposition = before.norm if before and before.word.pos == "PREP" else ""
            if preposition == "у" and _is_part(text.joined_before(place - 1)):
                preposition = ""  # «на рукаве у Дины»
            if token.norm in self.names:
                named = [hero for hero in self._people if hero.name in self.names[token.norm]]
                is_subject = token.norm in words_of(named[0]) and not _governs(before)
                if (
                    is_subject
                    and not before
                    and text.narrated.startswith((",", ".", "!", ":"), token.end)
                ):
                    addressed = _only(named)
                yield Mention(token, _only(named), preposition, is_subject or _owns(before, token))
            elif token.norm in _YOU:
                yield Mention(token, addressed, preposition, is_beside=False)
            elif token.norm in _THEM and preposition == "на":
                yield Mention(token, None, preposition, is_beside=False)
            elif _is_somebody(token) and not roll.named(token):
                is_subject = not preposition and "nomn" in token.word.cases
                fitting = self._called(token)
                if fitting or not is_subject:
                    yield Mention(
                        token, _only(fitting), preposition, is_subject or _owns(before, token)
                    )

    def _called(self, token: Token) -> list[Person]:
        """«в мага» is the mage, and «лучницу» the only woman."""
        lemma, is_woman = token.word.lemma, token.word.gender == "f"
        people = [hero for hero in self._people if gender_of(hero) == "f" or not is_woman]
        calling = next((words for words in _CALLINGS if lemma.startswith(words)), (lemma,))
        called = [hero for hero in people if calling[0] in map(plain, hero.epithets)]
        is_object = "nomn" not in token.word.cases and lemma.endswith(("ца", "ка", "ша", "нья"))
        return called or (people if is_woman and is_object else [])


def _is_part(word: Token | None) -> bool:
    return bool(word and not word.word.other_keys.isdisjoint(("@body", "@outside")))


def _governs(word: Token | None) -> bool:
    """A name that does not decline is an object after these."""
    verb = word.word.verb if word and word.word.mostly_verb else None
    return bool(word and (word.word.pos == "PREP" or (verb and verb.transitive)))


def _owns(thing: Token | None, owner: Token) -> bool:
    """«стрелы Радима», but not «горло Радима» or «бьёт мечом Радима»."""
    if not thing or thing.word.pos != "NOUN" or thing.is_verb or "ablt" in thing.word.cases:
        return False
    is_genitive = owner.norm.endswith(("а", "я", "ы", "и"))
    return is_genitive and not _is_part(thing) and "@time" not in thing.word.other_keys


def _is_somebody(token: Token) -> bool:
    word = token.word
    is_noun = {"NOUN", "anim", "sing"} <= word.tags and word.tags.isdisjoint(("Name", "Surn"))
    return is_noun and not word.mostly_verb and word.other_keys.isdisjoint(_NOT_PEOPLE)


def _only(people: list[Person]) -> str | None:
    return people[0].name if len(people) == 1 else None
