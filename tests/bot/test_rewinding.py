"""Undoing several turns, and putting them back."""

import json

from rules.dice import seal

FIGHT = """
    Арно: /fight generic
    Арно: /join Арно
    Берта: /join Берта
    Арно: /begin
    Арно: Бью Берту.
    Берта: [Принять]
    Берта: Бью Арно.
    Арно: [Принять]
    Арно: Бью Берту.
    Берта: [Принять]
"""
REFEREED = FIGHT + "Админ: /referee\n"


async def logged(table):
    await table.play("Арно: /log json")
    return json.loads(table.file[1])


async def test_c9_without_a_referee_both_need_agreement(table):
    await table.play(f"""{FIGHT}
        Арно: /undo 2
        = says отменить 2 последних хода; turn Берта; round 2
        Берта: [Согласен]
        = turn Берта; round 1; Арно.damage 0
        Арно: /redo
        = round 1
        Берта: [Согласен]
        = turn Берта; round 2; Арно.damage 1
    """)


async def test_c9_single_undos_come_back_one_by_one_and_the_log_has_each_turn_once(table):
    await table.play(REFEREED)
    before = [(turn["number"], turn["damage"]) for turn in (await logged(table))["turns"]]
    await table.play("Админ: /undo\nАдмин: /undo")
    await table.restart()
    await table.play("""
        Админ: /redo
        = turn Арно; round 2; says Возвращён ход 2
        Админ: /redo
        = turn Берта; round 2
        Админ: /redo
        = says Возвращать нечего
    """)
    assert [(turn["number"], turn["damage"]) for turn in (await logged(table))["turns"]] == before
    await table.play("Админ: /undo три\n= turn Арно; round 1; Берта.damage 0")


async def test_c9_too_deep_an_undo_changes_nothing(table):
    await table.play(f"""{REFEREED}
        Админ: /undo 9
        = says не больше; round 2
        Админ: /undo 0
        = says Сколько ходов; round 2
    """)


async def test_c9_an_ending_comes_back_with_its_new_seed_revealed(table):
    await table.play(f"{REFEREED}Берта: /surrender\nАдмин: /undo\nАдмин: /redo\n= winners Арно")
    seeds = (await logged(table))["seeds"]
    assert [seal(each["seed"]) for each in seeds] == [each["seal"] for each in seeds]
    assert len(seeds) == 2
