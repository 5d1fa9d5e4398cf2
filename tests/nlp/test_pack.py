"""One post for several creatures."""

import pytest

from models.scene import Person, Scene
from nlp import read

HEROES = (Person(name="Арно", gender="m"), Person(name="Берта", gender="f"))
NAMES = {"1": "Скелет 1", "2": "Скелет 2", "3": "Скелет 3", "л": "Скелет-лучник", "к": "Крыса"}


def deeds(text, fallen=()):
    pack = [Person(name=name, gender="f" if name == "Крыса" else "m") for name in NAMES.values()]
    scenes = tuple(
        Scene(actor=one, others=(*HEROES, *(other for other in pack if other != one)))
        for one in pack
    )
    reading = read(text, scenes[0].but(pack=scenes, fallen=tuple(NAMES[key] for key in fallen)))
    assert all(text[action.start : action.end] == action.quote for action in reading.actions)
    short = {name: key for key, name in NAMES.items()}
    found = (f"{short[a.by]} {a.kind} {a.target or ''}".strip() for a in reading.actions)
    return ", ".join(sorted(found))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Скелет 1 бьёт Арно дубиной.\nСкелет 3 кусает Арно.", "1 strike Арно, 3 bite Арно"),
        ("Скелет 2: бьёт Арно.\nКрыса: кусает Берту.", "2 strike Арно, к bite Берта"),
        ("Второй скелет рубит Берту, а лучник стреляет в Арно.", "2 strike Берта, л shoot Арно"),
        ("Первый скелет бьёт Арно. Третий кусает Берту.", "1 strike Арно, 3 bite Берта"),
        ("Первый скелет бьёт Арно, второй — Берту.", "1 strike Арно, 2 strike Берта"),
        ("Первый и третий скелеты ударили Берту.", "1 strike Берта, 3 strike Берта"),
        ("Скелеты 1 и 2 бьют Арно.", "1 strike Арно, 2 strike Арно"),
        ("Крыса и лучник бьют Арно.", "к strike Арно, л strike Арно"),
        (
            "Два скелета бьют Арно, ещё один кусает Берту.",
            "1 strike Арно, 2 strike Арно, 3 bite Берта",
        ),
        ("Один из скелетов бьёт Арно, другой кусает Берту.", "1 strike Арно, 2 bite Берта"),
        (
            "Крыса кусает Берту. Остальные бьют Арно.",
            "1 strike Арно, 2 strike Арно, 3 strike Арно, к bite Берта, л strike Арно",
        ),
        ("Скелеты молчат. Один бьёт Арно, другой кусает Берту.", "1 strike Арно, 2 bite Берта"),
        (
            "Скелеты молчат. Первый кусает Арно. Двое других бьют Берту.",
            "1 bite Арно, 2 strike Берта, 3 strike Берта",
        ),
        (
            "Скелеты молчат. Крыса кусает Арно. Лучник бьёт Арно. Остальные скелеты бьют Берту.",
            "1 strike Берта, 2 strike Берта, 3 strike Берта, к bite Арно, л strike Арно",
        ),
        ("Крыса с лучником бьют Арно.", "к strike Арно, л strike Арно"),
        (
            "Скелеты молчат. Каждый бьёт Арно.",
            "1 strike Арно, 2 strike Арно, 3 strike Арно, л strike Арно",
        ),
        ("Крыса прыгает на Арно. Тварь кусает его.", "к bite Арно, к jump Арно"),
        ("Скелеты молчат. Однорукий бьёт Арно.", "1 strike Арно"),
        ("Крыса молчит. Скелеты тоже. Оба мечника бьют Арно.", "1 strike Арно, 2 strike Арно"),
        ("Лучник бьёт Арно. Псина кусает Берту.", "к bite Берта, л strike Арно"),
        ("Крыса кусает Арно. Девушка падает на пол.", "к bite Арно"),
        ("Скелеты молчат. Обожжённый бьёт Арно.", "1 strike Арно"),
        ("Крыса кусает Арно. Вороны кружат над Бертой.", "к bite Арно"),
        ("Из темноты на Берту прыгает крыса и кусает её.", "к bite Берта, к jump Берта"),
        ("Лучник отступает на шаг. Он стреляет в Берту.", "л shoot Берта, л step"),
        ("2-й скелет бьёт Арно. Второй удар будет страшнее.", "2 strike Арно"),
        ("Арно ударил скелета, но крыса укусила Арно за ногу.", "к bite Арно"),
        ("Бью Арно кулаком.", "1 strike Арно"),
        (
            "Склеп наполнился сухим треском, и пламя факела дрогнуло. Второй скелет, волоча "
            "сломанную ногу, ударил Берту ржавым мечом в плечо. За его спиной лучник выстрелил в "
            "Арно, целясь в горло. Всё стихло лишь на миг: крыса метнулась к Берте и вцепилась "
            "зубами ей в лодыжку.",
            "2 strike Берта, к bite Берта, к run Берта, л shoot Арно",
        ),
    ],
)
def test_each_sentence_goes_to_its_creature(text, expected):
    assert deeds(text) == expected


def test_the_fallen_act_only_when_they_are_named():
    assert deeds("Скелеты бьют Арно.", fallen="2л") == "1 strike Арно, 3 strike Арно"
    assert deeds("Второй скелет бьёт Арно.", fallen="2") == "2 strike Арно"
