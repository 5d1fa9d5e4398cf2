"""Words that a rulebook watches for, and the part that they play."""

import pytest

from models.scene import Term
from nlp import read

WALL = Term(name="obstacle", spellings=("стена",))


@pytest.mark.parametrize(
    ("text", "preposition", "verb", "doer"),
    [
        ("Ныряю за кирпичную стену.", "за", "нырять", "author"),
        ("Антон нырнул вбок, за стену.", "за", "нырнуть", "author"),
        ("Делаю шаг, держась за стену.", "за", "держаться", "author"),
        ("Марго нырнула за стену.", "за", "нырнуть", None),
        ("Не отхожу к стене.", "к", "отходить", None),
        ("Пуля уходит в стену.", "в", "уходить", "thing"),
    ],
)
def test_a_sighting_comes_with_its_verb_and_doer(text, preposition, verb, doer, scene):
    (seen,) = read(text, scene.but(watched=(WALL,))).sightings
    assert (seen.name, seen.phrase) == ("obstacle", "стена")
    assert (seen.preposition, seen.verbs, seen.doer) == (preposition, (verb,), doer)


def test_a_preposition_alone_finds_the_thing_that_it_governs(scene):
    behind = scene.but(watched=(Term(name="behind", spellings=("за",)),))
    reading = read("Бегу за Марго, хватаю её за руку и ныряю за тяжёлую портьеру.", behind)
    assert [seen.phrase for seen in reading.sightings] == ["портьера"]


def test_watching_changes_nothing_else(scene):
    text = "Спиной по стене вниз. Потом рывок к стене, и стреляю."
    assert read(text, scene.but(watched=(WALL,))).but(sightings=()) == read(text, scene)


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("Делаю шаг в сторону Виктора.", "toward"),
        ("Делаю шаг в её сторону.", "toward"),
        ("Делаю шаг в сторону от Виктора.", "aside"),
    ],
)
def test_a_step_in_somebodys_direction_is_no_step_aside(text, direction, scene):
    assert [action.direction for action in read(text, scene).actions] == [direction]


def test_a_heading_is_no_call(scene):
    assert [action.kind for action in read("Ход: стреляю в Марго.", scene).actions] == ["shoot"]
