"""/rule's reading of plain Russian, by the table in wishes.txt."""

from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.note import Refusal
from nlp import lemma
from rules import library
from rules.house import editor
from rules.house.tables import dotted, leaves
from rules.house.wishes import understand
from rules.house.wishes.words import say

LINES = Path(__file__).with_name("wishes.txt").read_text(encoding="utf-8").splitlines()


def table():
    for line in LINES:
        if line.startswith("---"):
            book, *earlier = line[4:].split(" | ")
        elif "→" in line:
            wording, expected = line.split(" → ")
            yield pytest.param(book, earlier, wording, expected, id=f"{book} {wording}")


def granted(book, *wishes, house=None):
    for wish in wishes:
        house = understand(book, house or {}, wish, lemma).settings
    return house or {}


def flat(house):
    return {dotted(path): str(value) for path, value in leaves(house)}


@pytest.mark.parametrize(("book", "earlier", "wording", "expected"), list(table()))
def test_a_wording(book, earlier, wording, expected):
    before = granted(book, *earlier)
    if expected.startswith("✗"):
        with pytest.raises(Refusal, match=expected[2:]):
            granted(book, wording, house=before)
        return
    old, new = flat(before), flat(granted(book, wording, house=before))
    changed = {f"{key}={new.get(key)}" for key in old | new if old.get(key) != new.get(key)}
    assert {each for each in changed if each[:-5] not in old or old[each[:-5]] != "{}"} == set(
        expected.split("; ")
    )


def test_a_pasted_list_changes_what_is_understood_and_names_the_rest():
    pasted = "Правила арены:\n1. У каждого 30 хп.\n2) Уважайте соперника.\n• Удар наносит 1d6"
    understood = understand("generic", {}, pasted, lemma)
    assert flat(understood.settings) == {"health": "30", "damage.strike": "1d6"}
    assert ["Уважайте соперника" in note for note in understood.notes] == [True]


def test_the_examples_that_a_refusal_shows_are_understood():
    for topic in say.tables["topics"]:
        assert all(granted("generic", wish) for wish in topic.get("examples", ()))


RICH = ("молния — заклинание, урон 5", "укус отравляет", "добавь броню", "мана 10")


@pytest.mark.parametrize("book", library.names())
def test_the_editors_buttons_make_wishes_that_are_understood(book):
    house = granted(book, *RICH) if book == "generic" else {}
    for section in editor.SECTIONS:
        page = editor.page(book, house, section)
        assert all(granted(book, wish, house=house) for wish in page.examples)
        for entry in page.entries:
            assert granted(book, entry.wishes[1][1], house=house) != house, entry


WORDS = sorted({word for line in LINES if "→" in line for word in line.split(" → ")[0].split()})


@settings(max_examples=30)
@given(st.sampled_from(library.names()), st.lists(st.sampled_from(WORDS), max_size=6))
def test_any_words_give_valid_rules_or_a_refusal(book, words):
    with suppress(Refusal):
        assert library.open_rulebook(book, granted(book, " ".join(words))).ruleset
