"""Whom a hero means among several of a kind."""

import pytest

from models.scene import Person, Scene
from nlp import decline, read

FOES = {
    "1": "Гоблин 1", "2": "Гоблин 2", "ш": "Гоблин-шаман", "а": "Волчица 1", "б": "Волчица 2",
    "т": "Старый тролль",
}  # fmt: skip


def aims(text):
    """«1+2» is both of them, and «1/2» is one or the other."""
    others = tuple(Person(name=name) for name in FOES.values())
    short = {name: key for key, name in FOES.items()}
    actions = read(text, Scene(actor=Person(name="Берта"), others=others)).actions
    return " ".join(
        "+".join(short[name] for name in (a.target, *(a.other_targets or ())) if name)
        or "/".join(short[name] for name in a.one_of or ())
        or "-"
        for a in actions
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Бью шамана в лицо.", "ш"),
        ("Рублю гоблина-шамана.", "ш"),
        ("Рублю Гоблин-шамана.", "ш"),
        ("Рублю гоблина шамана.", "ш"),
        ("Рублю ближайшего гоблина. Потом бью шамана.", "1/2 ш"),
        ("Пинаю раненую волчицу, а потом колю тролля.", "а/б т"),
        ("Стреляю в волчиц.", "а/б"),
        ("Стреляю в обеих волчиц.", "а+б"),
        ("Стреляю по всем гоблинам.", "1+2+ш"),
        ("Всаживаю нож в горло второму.", "2"),
        ("Рублю первую волчицу, затем пинаю вторую.", "а б"),
        ("Рублю первого гоблина, затем пинаю другого.", "1 1/2/ш"),
        ("Бью первого и второго гоблина.", "1+2"),
        ("Бью второй рукой.", "-"),
        ("Бью первой.", "-"),
        ("Стреляю со второго этажа.", "-"),
        ("Бью тролля после второго удара.", "т"),
    ],
)
def test_a_target_is_found_or_left_open(text, expected):
    assert aims(text) == expected


@pytest.mark.parametrize(
    ("name", "genitive"), [("Скелет-лучник", "Скелета-лучника"), ("Орк-вождь", "Орка-вождя")]
)
def test_both_halves_of_a_creatures_name_decline(name, genitive):
    assert decline(name, "m")["gen"] == genitive
