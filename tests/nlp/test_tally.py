"""The author's own sum is found however it is written, and is never an action."""

import pytest

from nlp import read

POST = "Отпрыгиваю к стене, подальше от фонаря, и бью её кулаком в живот."


@pytest.mark.parametrize(
    ("tally", "spent"),
    [
        ("Итого: прыжок 3 + удар 3 = 6", 6),
        ("(прыжок 3 + удар 3 = 6 ОД)", 6),
        ("[ОД: 6/10]", 6),
        ("Итого: 9/10", 9),
        ("прыг 3, удар 3", 6),
        ("прыжок(3) удар(3) 6/10", 6),
        ("прыжок3 удар3 =6", 6),
        ("Прыжок три, удар три. Шесть.", 6),
        ("прыжок — 3\nудар — 3\nВсего 6", 6),
        ("Расход: прыжок (3), удар (3). Остаток 4.", 6),
        ("((у меня 3+3, ровно шесть))", 6),
        ("// 3 + 3", 6),
        ("прыжок 3 + щит 3,5 = 6,5", 6.5),
        ("прыжок 3, щит 2.5", 5.5),
        ("Прыжок, удар: 2×3=6.", 6),
        ("Потрачено шесть очков.", 6),
        ("прыжок 3, два удара 6 — девять из десяти", 9),
        ("⚔ прыжок 3 | удар 3 | всего 6", 6),
    ],
)
def test_a_sum_is_found_and_not_counted(tally, spent, scene):
    reading = read(f"{POST}\n{tally}", scene)
    assert reading.tally.spent == spent
    assert [action.kind for action in reading.actions] == ["jump", "strike"]


def test_a_remainder_is_no_sum(scene):
    tally = read(f"{POST}\nОстаток: 4.", scene).tally
    assert (tally.spent, tally.left) == (None, 4)


@pytest.mark.parametrize(
    "text",
    [
        "Отпрыгиваю (3) и бью её в живот (3).",
        "Отпрыгиваю к стене (3 ОД). Бью её в живот (3 ОД).",
        "Отпрыгиваю 3, бью 3, итого 6",
    ],
)
def test_prices_among_the_deeds_hide_no_deed(text, scene):
    reading = read(text, scene)
    assert reading.tally.spent == 6
    assert [(action.kind, action.count) for action in reading.actions] == [
        ("jump", 1),
        ("strike", 1),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Бью в голову (1) и стреляю в ногу (2).",
        "Бью её. Между нами всего три метра.",
        "Бью её. На этот приём я потратил три года.",
        "Бью её.\n— Три, два, один!",
        "Бью её кулаком в живот, пока она не опомнилась.\nХП 8/10",
        "Бью её кулаком в живот, пока она не опомнилась.\n> Итого: 3 + 4 = 7",
        "Два шага. Три удара.",
    ],
)
def test_other_figures_are_no_sum(text, scene):
    assert read(text, scene).tally is None


def test_a_sum_lists_deeds_under_short_names(scene):
    listed = read(f"{POST}\nпрыг 3, фаер 4, два удара 6, мат 1 = 14", scene).tally.listed
    assert [(each.kind, each.count) for each in listed] == [
        ("jump", 1),
        ("cast", 1),
        ("strike", 2),
        ("speak", 1),
    ]


def test_a_call_after_a_sum_is_still_a_call(scene):
    assert read(f"{POST}\n3 + 4 = 7. Ход!", scene).actions[-1].name == "end"
