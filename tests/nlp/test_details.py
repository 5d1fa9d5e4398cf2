"""Details that take more than the nearest word to find."""

import pytest

from models.scene import Scene
from nlp import read


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Бью его головой в живот.", "torso"),
        ("Бью ребром ладони по шее.", "neck"),
        ("Бью не в голову, а по колену.", "limb"),
        ("Наношу удар в область шеи.", "neck"),
        ("Целясь ей в горло, стреляю.", "neck"),
        ("Вгоняю кол под лопатку, в сердце.", "heart"),
        ("Стреляю от бедра.", None),
    ],
)
def test_the_zone_is_where_the_blow_goes(text: str, zone: str | None, scene: Scene) -> None:
    assert [action.zone for action in read(text, scene).actions] == [zone]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Наношу серию ударов.", 3),
        ("Всаживаю в дверь пару пуль.", 2),
        ("В третий раз стреляю.", 1),
        ("Мечу один из трёх ножей.", 1),
        ("Бью мечом двумя руками.", 1),
    ],
)
def test_not_every_number_is_a_count(text: str, count: int, scene: Scene) -> None:
    assert [action.count for action in read(text, scene).actions] == [count]


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("Делаю двадцать пять шагов.", 25),
        ("Отбегаю метров на шесть.", 6),
        ("Бегу к воротам, до которых метров семь.", 7),
        ("Иду к ней, пять шагов.", 5),
    ],
)
def test_a_distance_belongs_to_its_move(text: str, steps: int, scene: Scene) -> None:
    assert [action.steps for action in read(text, scene).actions] == [steps]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Накладываю малое исцеление.", "малое исцеление"),
        ("Кидаю в него воздушную стрелу.", "воздушная стрела"),
        ("Бью Плетью Шааба.", "плеть шааба"),
        ("Кастую «Поцелуй вьюги».", "поцелуй вьюги"),
    ],
)
def test_a_spell_is_named_in_the_nominative(text: str, name: str, scene: Scene) -> None:
    assert [action.name for action in read(text, scene).actions] == [name]
