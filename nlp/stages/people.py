"""Finds the scene's characters by name or nickname, and tells namesakes apart."""

from collections import defaultdict
from collections.abc import Iterator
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
_OBJECT_ENDINGS = {"m": ("ого", "его", "ому", "ему"), "f": ("ую", "ью", "ой", "ей")}


@dataclass(frozen=True, slots=True)
class NameForm:
    person: Person
    case: str
    is_part: bool = False  # «шаман» of «Гоблин-шаман»


def find_people(post: Post) -> None:
    forms = _name_forms((*post.scene.others, post.scene.actor))
    kind: list[Person] = []  # those whom the last shared name fits
    for token in post.tokens:
        if token.norm in forms and not _is_common_word(token, post):
            fitting = _by_neighbours(post, token, forms[token.norm], forms)
            whole = [form for form in fitting if not form.is_part]
            _name(post, token, _by_case(token, whole or fitting))
            kind = _sharing(post, forms[token.norm]) or kind
        elif "plur" in token.word.tags and (many := _sharing(post, forms.get(token.lemma, []))):
            kind, token.namesakes = many, tuple(person.name for person in many)
        elif ordinal_of(token) or token.has("другой", "последний", "следующий"):
            _pick_out(post, token, kind, forms)


def _sharing(post: Post, forms: list[NameForm]) -> list[Person]:
    people = dict.fromkeys(form.person for form in forms if form.person != post.scene.actor)
    return list(people) if len(people) > 1 else []


def _pick_out(
    post: Post, token: Token, kind: list[Person], forms: dict[str, list[NameForm]]
) -> None:
    """«бью второго», «в горло четвёртому», «потом другого»: one of a kind, with no noun."""
    following = next(iter(post.after(token, 1)), None)
    if following and (following.norm in forms or _agrees(token, following)):
        return
    if following and following.norm in ("и", ","):  # «первого и второго гоблина»
        nouns = (
            _sharing(post, forms.get(t.norm) or forms.get(t.lemma, []))
            for t in post.after(token, 5)
        )
        kind = next(filter(None, nouns), kind)
    numbered = [person for person in post.scene.others if person.name[-1].isdecimal()]
    # «вторую» may as well be an arrow, unless the post has spoken of such creatures.
    group = kind or [p for p in numbered if gender_of(p) == "m" or token.norm.endswith("ой")]
    people = [p for p in group if token.norm.endswith(_OBJECT_ENDINGS[gender_of(p)])]
    if number := ordinal_of(token):
        people = [person for person in people if str(number) in WORDS.findall(person.name)]
    is_instrument = token.norm.endswith(("ой", "ей")) and not token.preposition
    if not is_instrument and token.preposition not in ("с", "со", "из", "от", "после"):
        token.namesakes = tuple(person.name for person in people)


def _agrees(adjective: Token, noun: Token) -> bool:
    is_nominal = noun.word.pos in ("NOUN", "ADJF") and not noun.verb
    return is_nominal and not adjective.word.cases.isdisjoint(noun.word.cases - {"accs", "nomn"})


def _name(post: Post, token: Token, fitting: list[NameForm]) -> None:
    """A name that still fits two characters names neither, so that the card asks."""
    people = {form.person for form in fitting}
    token.person = fitting[0].person.name if len(people) == 1 else None
    token.verb = None
    is_author = post.scene.actor in people
    if not (token.person or is_author):
        token.namesakes = tuple(dict.fromkeys(form.person.name for form in fitting))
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
            for form, name_form in _spellings(person, word):
                forms[plain(form)].append(name_form)
    return dict(forms)


def _spellings(person: Person, word: str) -> Iterator[tuple[str, NameForm]]:
    """Each half of a double word names its bearer, and the first may or may not decline."""
    gender, parts = gender_of(person), word.split("-")
    halves = [{NOMINATIVE: part, **decline(part, gender)} for part in parts]
    for case, form in {NOMINATIVE: word, **decline(word, gender)}.items():
        declined = [half[case] for half in halves]
        for whole in dict.fromkeys(
            (form, "-".join(declined), "-".join(parts[:-1] + declined[-1:]))
        ):
            yield whole, NameForm(person, case)
        for part in declined if len(parts) > 1 else ():
            if len(part) > 2:
                yield part, NameForm(person, case, is_part=True)
