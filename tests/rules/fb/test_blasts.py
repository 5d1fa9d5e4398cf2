"""What counts as a blast, and who stands too close to it."""

import pytest

from rules.kit.fields import SheetRefusal
from tests.rules.fb.forum import MAGE, WARRIOR, duel, rolled

BOMBER = f"{WARRIOR}; особые: граната, бомба"


@pytest.mark.parametrize(
    ("sheet", "post"),
    [
        ("маг", "Кастую огненную стену. Ближе Лира, дальше Гром."),
        ("маг", "Торин напустил на врагов кислотный туман. Лира стояла ближе, Гром дальше."),
        ("маг; заклинания: огненный шар", "Швыряю огненный шар в Лиру и Грома."),
        ("маг; особые: ледяная буря", "Обрушиваю на Лиру ледяную бурю."),
        (BOMBER, "Кидаю гранату в Лиру. При 12-15 урон 1-4 ближнему, при 20 обоим по 4."),
        ("воин; уникальный: связка динамита", "Торин метнул в Лиру связку динамита."),
        (
            WARRIOR,
            "Их двое, а я один, и честного боя тут не выйдет. Ухмыляюсь и бросаю бомбу. Лира к ней "
            "ближе, а Гром дальше, у самой двери.",
        ),
    ],
)
def test_f10_area_spells_and_bombs_are_blasts(sheet, post):
    bench = duel(sheet, f"{MAGE}; сторона: Тьма", "Гром; сторона: Тьма")
    hurt = [[f.damage for f in rolled(bench, post, face).fighters] for face in (13, 18, 20)]
    assert hurt == [[0, 2, 0], [0, 0, 3], [0, 4, 4]]


@pytest.mark.parametrize("thing", ["гранат", "гранатовый браслет", "дымовая бомба"])
def test_f10_a_namesake_of_a_bomb_may_be_common(thing):
    assert duel(f"воин; обычные: {thing}").own("Торин").items[0].tier == 1


@pytest.mark.parametrize("thing", ["граната", "2 бомбы", "осколочная граната (урон)", "динамит"])
def test_f10_a_bomb_is_no_common_item(thing):
    with pytest.raises(SheetRefusal, match="УС 2 и выше"):
        duel(f"воин; обычные: {thing}")


@pytest.mark.parametrize(
    ("after_melee", "post", "own_damage"),
    [
        (False, "Подбегаю вплотную к Лире и бросаю бомбу ей под ноги.", 2),
        (False, "Торин подскочил к чародейке и швырнул гранату.", 2),
        (False, "Подхожу к ней и кидаю гранату.", 2),
        (False, "Сокращаю дистанцию и бросаю гранату.", 2),
        (False, "Бросаю гранату в упор.", 2),
        (False, "Делаю шаг вперёд и бросаю гранату.", 0),
        (False, "Подбегаю к стене и бросаю гранату.", 0),
        (False, "Бросаю гранату и подбегаю к ней.", 0),
        (False, "Смотрю на неё в упор и бросаю гранату.", 0),
        (False, "Подходить вплотную не рискую. Бросаю гранату.", 0),
        (True, "Бросаю бомбу ей под ноги и отпрыгиваю.", 2),
        (True, "Торин швырнул гранату, а потом отбежал к стене.", 2),
        (True, "Приседаю и бросаю бомбу.", 2),
        (True, "Отпрыгиваю в сторону и бросаю бомбу.", 0),
        (
            True,
            "Посох просвистел над самым ухом. Торин понял, что вблизи ему не выстоять. Он отбежал "
            "к дальней стене и уже оттуда метнул в чародейку гранату.",
            0,
        ),
    ],
)
def test_f10_point_blank_goes_by_the_moves_before_the_throw(after_melee, post, own_damage):
    bench = duel(BOMBER)
    if after_melee:
        bench.post()
        bench.post("Бью его посохом.", dice={"d20": 3})
    assert [f.damage for f in rolled(bench, post, 20).fighters] == [own_damage, 4]
