"""A chat's own words, as people write them: «пырнуть = удар»."""

from collections.abc import Iterable, Mapping

from models.action import Kind
from models.scene import Taught
from rules.house.faults import perhaps
from rules.house.words import say
from rules.kit.phrases import fold
from rules.kit.typed import MAX_PHRASE, MAX_WORDS, closest, teachable
from rules.kit.words import KINDS

MAX_TAUGHT = 100
NOT_AN_ACTION = say("not_an_action")

_COMMON: Mapping[str, str] = {k: name for k, name in KINDS.items() if k != Kind.CALL}


def phrase(typed: str) -> str:
    text = " ".join(typed.strip(' \n«»"“”.,!').split())
    if not teachable(text):
        raise say.refusal("bad_phrase", words=MAX_WORDS, n=MAX_PHRASE)
    return text


def lesson(typed: str, meant: str, kinds: Mapping[str, str]) -> Taught:
    """`kinds` are the rulebook's. A meaning is an action's name or key, or «не действие»."""
    names: dict[str, str | None] = {
        name: kind or None for name, kind in say.tables["senses"].items()
    }
    for table in (_COMMON, kinds):
        names |= {fold(name): kind for kind, label in table.items() for name in (kind, label)}
    meant = meant.strip(' \n«»"“”.!')
    if fold(meant) not in names:
        guess = perhaps(closest(meant, names, 0.6))
        examples = ", ".join(list(kinds.values())[:5])
        raise say.refusal("bad_meaning", meant=meant[:MAX_PHRASE], guess=guess, examples=examples)
    return Taught(phrase=phrase(typed), kind=names[fold(meant)])


def meaning(taught: Taught, kinds: Mapping[str, str]) -> str | None:
    """The name that `lesson` reads back; None for an action that this rulebook lacks."""
    return NOT_AN_ACTION if taught.kind is None else {**_COMMON, **kinds}.get(taught.kind)


def learned(known: Iterable[Taught], lessons: Iterable[Taught]) -> tuple[Taught, ...]:
    """A phrase that is taught again takes its new meaning, and becomes the newest."""
    words: dict[str, Taught] = {}
    for each in (*known, *lessons):
        words.pop(fold(each.phrase), None)
        words[fold(each.phrase)] = each
    if len(words) > MAX_TAUGHT:
        raise say.refusal("too_many_words", n=MAX_TAUGHT)
    return tuple(words.values())
