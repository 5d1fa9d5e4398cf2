"""«Исправить»: every correction takes three taps at most."""

import pytest

from tests.support.fights import DUEL

POST = "Антон: Бью её кулаком в живот и отпрыгиваю."


@pytest.mark.parametrize(
    ("taps", "checks"),
    [
        (["убрать"], "total 3; says прыжок"),
        (["+ действие", "фраза"], "total 7"),
        (["заменить", "очередь"], "total 10"),
        (["✎ удар", "×2"], "total 9; says удар ×2"),
        (["✎ удар", "шея"], "total 6; says шея"),
    ],
)
async def test_an_action_is_corrected(table, taps, checks):
    await table.play(f"{DUEL}{POST}\nСудья: [Исправить]")
    await table.play("\n".join(f"Судья: [{tap}]" for tap in taps))
    table.check(checks)


async def test_a_proposed_outcome_is_changed(table):
    await table.play(f"""{DUEL}{POST}
        Судья: [Принять]
        Марго: Блокирую удар.
        Судья: [Исправить]
    """)
    card = await table.chat.open_card()
    await table.press("Судья", (card, card.keyboard[-2][0]))
    await table.play("Судья: [корпус]\nСудья: [Принять]\n= Марго.damage 1")


async def test_a_correction_survives_an_edit_that_moves_its_action(table):
    await table.play(DUEL)
    post = await table.send("Антон", "Бью её кулаком.")
    await table.play("Судья: [Исправить]\nСудья: [✎ удар]\nСудья: [×2]\n= total 6")
    await table.edit(post, "Приседаю. Бью её кулаком.")
    table.check("total 9; says удар ×2")


async def test_an_intention_is_listed_and_one_tap_from_being_counted(table):
    await table.play(f"""{DUEL}
        Антон: Бью её кулаком и собираюсь отпрыгнуть.
        = total 3; says (намерение)
        Судья: [+ прыжок]
        = total 6
    """)


async def test_an_onlooker_cannot_even_open_the_menu(table):
    await table.play(f"{DUEL}{POST}\nЗритель: [Исправить]\n= silent; toast правят")


async def test_made_up_button_data_changes_nothing(table):
    await table.play(DUEL + POST)
    card, button = await table.chat.find("Исправить")
    for data in (button.callback_data.replace("edit:0", "drop:9"), "r:nothing:::", "r:x::0:0", "?"):
        await table.press("Судья", (card, button.model_copy(update={"callback_data": data})))
        table.check("silent; total 6")
