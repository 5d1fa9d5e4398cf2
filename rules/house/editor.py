"""The pages of /rule's buttons. Each button only words a wish, which then goes the usual way."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from models.note import Refusal
from rules import library
from rules.house.comparing import described, in_full
from rules.house.tables import lookup
from rules.house.wishes import OWN_RULES, Lemma, understand
from rules.house.wishes.figures import settings_of
from rules.house.wishes.words import say as wishes_say
from rules.house.words import say
from rules.kit.phrases import capital, number
from rules.kit.words import KINDS

SECTIONS: dict[str, str] = say.tables["editor"]["sections"]
_USUAL_ACTIONS = ("strike", "shoot", "cast", "block", "dodge", "step", "run", "jump", "throw")


@dataclass(frozen=True)
class Entry:
    name: str
    now: str
    start: str  # of a wish about it, which a typed answer ends
    wishes: tuple[tuple[str, str], ...]  # a button's label, and its wish


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]
    examples: tuple[str, ...]  # with none, this rulebook cannot add anything here


def page(book: str, house: library.Settings, section: str) -> Page:
    settings = in_full(book, house)
    entries = [*_listed(book, settings, section), *_own(house, section)]
    for each in settings_of(book):
        if each.get("section") == section:
            now = lookup(settings, tuple(each["key"][book].split(".")))
            entries.append(_figure(each["label"], now, f"{each['label']} "))
    examples = say.tables["editor"]["examples"].get(book, {}).get(section, ())
    return Page(tuple(entries), tuple(examples))


def fitting(book: str, house: library.Settings, entry: Entry, lemma: Lemma) -> list[int]:
    """The places of those of its wishes that the rules would take, and that change them."""
    places = []
    for place, (_, wish) in enumerate(entry.wishes):
        with suppress(Refusal):
            places += [place] * (understand(book, house, wish, lemma).settings != house)
    return places


def _listed(book: str, settings: dict[str, Any], section: str) -> Iterator[Entry]:
    """Prices, and the own-rules book's damage."""
    if section != "prices" and (book, section) != (OWN_RULES, "damage"):
        return
    table = settings.get(section, {})
    usual = _USUAL_ACTIONS if section == "prices" else ("strike", "shoot", "cast", "throw", "bite")
    known = {**KINDS, **wishes_say.tables["groups"]}
    for key in dict.fromkeys((*(usual if book == OWN_RULES else ()), *table)):
        if key in known:
            start = say(f"start_{section}", name=known[key])
            yield _figure(capital(known[key]), table.get(key, table["other"]), start)


def _figure(name: str, now: Any, start: str) -> Entry:
    middle = now if isinstance(now, int | float) else 3
    near = {middle + step for step in (-2, -1, 1, 2)} | {middle * 2, middle // 2, 1}
    values = [number(n) for n in sorted(near - {now}) if n >= 0]
    shown = number(now) if isinstance(now, int | float) else str(now or say("unset"))
    return Entry(name, shown, start, tuple((value, start + value) for value in values))


def _own(house: library.Settings, section: str) -> Iterator[Entry]:
    """What the chat has made up."""
    for table, kind in say.tables["editor"]["tables"].items():
        for name, value in house.get(table, {}).items() if kind["section"] == section else ():
            start = f"{kind['word']} {name}: "
            wishes = [(each, start + each) for each in kind["wishes"]]
            remove = say("remove_button"), say("remove_wish", word=kind["removed"], name=name)
            yield Entry(name, described(value), start, (remove, *wishes))
