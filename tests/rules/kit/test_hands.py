"""Weapons let go of, and blows with whatever came to hand."""

import pytest

from tests.rules.bench import Bench, codes


@pytest.fixture(params=["dozor", "masquerade"])
def armed(request):
    house = {"introductions": False} if request.param == "dozor" else {}
    bench = Bench(request.param, "Злата; оружие: нож, пистолет", "Рустам", **house)
    bench.post("Достаю нож, достаю пистолет и делаю шаг к Рустаму.")
    bench.post()
    return bench


@pytest.mark.parametrize(
    ("post", "is_in_hand"),
    [
        ("Роняю пистолет.", False),
        ("Злата убрала пистолет в кобуру.", False),
        ("Бросаю пистолет на землю.", False),
        ("Пистолет выпал из ослабевших пальцев.", False),
        ("Не убираю пистолет.", True),
        ("— Брось пистолет! — кричу я.", True),
        ("Рустам убрал пистолет.", True),
        ("Выбрасываю вперёд руку с пистолетом.", True),
        ("Убираю нож.", True),
    ],
)
def test_a_weapon_let_go_of_must_be_drawn_again(armed, post, is_in_hand):
    armed.post(post)
    armed.post()
    assert ("unready" not in codes(armed.assess("Стреляю в Рустама."))) == is_in_hand


def test_letting_go_takes_its_place_among_the_deeds(armed):
    assert "unready" not in codes(armed.assess("Стреляю в Рустама и убираю пистолет."))
    assert "unready" in codes(armed.assess("Убираю пистолет и стреляю в Рустама."))


def test_the_card_may_keep_the_weapon_in_hand(armed):
    post, answers = "Убираю пистолет и стреляю в Рустама.", {"hand:пистолет": "kept"}
    assert "unready" not in codes(armed.assess(post, answers=answers))


@pytest.mark.parametrize(
    ("how", "is_asked"),
    [("рацией", True), ("ножом", False), ("кулаком", False), ("резким движением", False)],
)
def test_a_blow_with_a_strange_thing_is_a_question(armed, how, is_asked):
    questions = armed.assess(f"Бью его {how} по голове.").questions
    assert any(each.key.startswith("tool:") and not each.default for each in questions) == is_asked
