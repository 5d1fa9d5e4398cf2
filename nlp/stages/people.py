"""Finds the scene's characters by name or nickname, and tells namesakes apart."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from models.scene import Person
from nlp.details.numbers import ordinal_of, value_of
from nlp.post import Post, Token, Who
from nlp.words.inflection import WORDS
from nlp.words.names import decline, gender_of
from nlp.words.spelling import plain

NOMINATIVE = "nom"
GOVERNED = {
    "к": ("dat",), "по": ("dat",), "в": ("acc", "loc"), "на": ("acc", "loc"), "за": ("acc", "ins"),
    "от": ("gen",), "до": ("gen",), "у": ("gen",), "против": ("gen",), "с": ("ins", "gen"),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class NameForm:
    person: Person
    case: str


def find_people(post: Post) -> None:
    forms = _name_forms((*post.scene.others, post.scene.actor))
    for token in post.tokens:
        if token.norm in forms and not _is_common_word(token, post):
            fitting = _by_neighbours(post, token, forms[token.norm], forms)
            _name(post, token, _by_case(token, fitting))


def _name(post: Post, token: Token, fitting: list[NameForm]) -> None:
    """A name that still fits two characters names neither, so that the card asks."""
    people = {form.person for form in fitting}
    token.person = fitting[0].person.name if len(people) == 1 else None
    token.verb = None
    is_author = post.scene.actor in people
    token.who = Who.OTHER if not is_author else Who.AUTHOR if token.person else Who.PROBABLY_AUTHOR
    is_subject = any(form.case == NOMINATIVE for form in fitting)
    keys = {"@person", "@name", "@nominative" if is_subject else "@oblique"}
    token.keys = frozenset(keys | {"@male"} if gender_of(fitting[0].person) == "m" else keys)


def _is_common_word(token: Token, post: Post) -> bool:
    """«вера» is no Вера and «колю» no Коля, in a post that capitalises names."""
    is_common = token.word.known and token.word.tags.isdisjoint({"Name", "Surn"})
    if token.verb and token.verb.person == 1 and token.word.known:
        return not token.capital or token.index == 0 or not post.tokens[token.index - 1].is_word
    return is_common and not token.capital and token.has("@weapon", "@body", "@preposition")


def _by_neighbours(
    post: Post, token: Token, fitting: list[NameForm], forms: dict[str, list[NameForm]]
) -> list[NameForm]:
    """«Анну Ладову», «Стража 1», «второго стража»."""
    before, after = post.before(token, 1), post.after(token, 1)
    for near in before + after:
        named = {form.person for form in forms.get(near.norm, ())}
        fitting = [form for form in fitting if form.person in named] or fitting
    numbers = {str(ordinal_of(near)) for near in before + after}
    numbers |= {str(value_of(near)) for near in after}
    return [f for f in fitting if not numbers.isdisjoint(WORDS.findall(f.person.name))] or fitting


def _by_case(token: Token, fitting: list[NameForm]) -> list[NameForm]:
    """«Александру» is her as an object, and him in the dative."""
    if len({form.person for form in fitting}) == 1:
        return fitting
    verb = token.clause.verb
    if token.preposition:
        cases = GOVERNED.get(token.preposition, ())
    elif verb and verb.verb and (verb.index < token.index or verb.verb.person == 1):
        may_be_dative = token.clause.has("@zone") or not verb.verb.transitive
        cases = ("acc", "dat") if may_be_dative else ("acc",)
    else:
        cases = (NOMINATIVE,)
    possible = [form for form in fitting if token.preposition or form.case != "loc"]
    return [form for form in fitting if form.case in cases] or possible or fitting


@lru_cache(maxsize=256)
def _name_forms(people: tuple[Person, ...]) -> dict[str, list[NameForm]]:
    """Every form of every word of a name. Somebody's name outranks another's nickname."""
    names = _declined([(person, person.name) for person in people])
    return _declined([(p, nickname) for p in people for nickname in p.nicknames]) | names


def _declined(names: list[tuple[Person, str]]) -> dict[str, list[NameForm]]:
    forms = defaultdict(list)
    for person, name in names:
        words = WORDS.findall(name)
        for word in (word for word in words if len(word) > 2 or len(words) == 1):
            for case, form in {NOMINATIVE: word, **decline(word, gender_of(person))}.items():
                forms[plain(form)].append(NameForm(person, case))
    return dict(forms)
