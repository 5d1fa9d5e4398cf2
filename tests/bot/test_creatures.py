"""The referee's creatures: /npc, hits settled at once, and one post for them all."""

import pytest

from rules import library

FRAIL = {
    "dozor": "уровень 7",
    "masquerade": "смертный; хиты 1; ОД 8",
    "fb": "воин",
    "generic": "здоровье 1",
}


def lobby(rulebook, creatures):
    return f"""
        Судья: /fight {rulebook}
        Судья: /referee
        Арно: /join Арно; снаряжение: пистолет
        Судья: /npc {creatures}
        Берта: /join Берта
    """


def fight(rulebook, creatures):
    intros = "Арно: Стою у входа.\nБерта: Жду рядом.\n" * (rulebook == "dozor")
    lot = "Судья: /set Арно ОД 12\n" * (rulebook == "masquerade")
    return f"{lobby(rulebook, creatures)}{lot}Судья: /begin\n{intros}"


@pytest.mark.parametrize(
    "typed", ["Скелет x3", "скелет ×3", "Скелет х 3", "3 скелета", "три скелета", "Скелет 3 шт."]
)
async def test_the_count_is_read_however_it_is_typed(table, typed):
    last = await table.play(lobby("generic", f"{typed}; здоровье 2"))
    assert list(last["fighters"]) == ["Арно", "Скелет 1", "Скелет 2", "Скелет 3", "Берта"]


async def test_the_bestiary_keeps_the_kind_for_this_chat_alone(table):
    await table.play(f"""{lobby("generic", "Скелет x2; здоровье 2")}
        Судья: /npc Скелет
        = says Скелет 3; says здоровье 2
        Судья: /end
        Судья: /fight generic
        Судья: /referee
        Судья: /npc
        Судья: [Скелет]
        Судья: [×1]
        = Скелет.state active; says здоровье 2
        ---
        Судья: /fight generic
        Судья: /npc
        = says пока пуст
    """)


async def test_a_referee_who_is_no_master_cannot_replace_or_drop_a_kind(table):
    await table.play(f"""{lobby("generic", "Скелет x2; здоровье 2")}
        Судья: /npc Скелет; здоровье 9
        = says здоровье 9; says только на нынешний бой
        Судья: /npc забыть Скелет
        Судья: /npc Скелет
        = says здоровье 2
    """)


async def test_what_cannot_be_done_changes_nothing_and_says_why(table):
    last = await table.play(f"""{lobby("generic", "Огр")}
        Арно: /npc Волк x2
        = says только судья
        Судья: /npc Волк x40
        = says свободных мест: 9
        Судья: /npc Волк x2; здоровье много
        = warns sheet; says Здоровье
    """)
    assert list(last["fighters"]) == ["Арно", "Огр", "Берта"]


@pytest.mark.parametrize("rulebook", library.names())
async def test_a_hit_on_a_creature_is_settled_on_the_attackers_card(table, rulebook):
    attack = "Достаю пистолет и стреляю второму скелету в голову."
    throw = "dice 20\nАрно: [Бросить]" * (rulebook == "fb")
    await table.play(f"""{fight(rulebook, f"Скелет x3; {FRAIL[rulebook]}")}
        {"Судья: /set Скелет 2 хп 1" * (rulebook == "fb")}
        Арно: {attack}
        {throw}
        Судья: [Принять]
        = Скелет_1.state active; Скелет_3.state active
    """)
    assert table.last["fighters"]["Скелет 2"]["state"] in ("defeated", "down")


async def test_only_the_referee_changes_what_became_of_a_creature(table):
    await table.play(f"""{fight("dozor", "Огр")}
        Арно: Бью огра кулаком в живот.
        Арно: [Исправить]
        Арно: [каков исход]
        Арно: [Рана в голову]
        = toast судья
        Судья: [Не попала]
        Судья: [Принять]
        = Огр.damage 0
    """)


async def test_six_creatures_take_one_tap_and_one_undo(table):
    await table.play(f"""{fight("dozor", "Скелет x6")}
        Арно: /pass
        Судья: Первый и второй скелеты бьют Арно кулаками в живот. Остальные бьют Берту по ноге.
        = total 18; says Монстры; ok
        Судья: [Принять]
        = turn Берта
        Судья: /undo
        = turn Скелет 1
        Судья: /redo
        Берта: /pass
        Арно: /pass
        = Арно.damage 2; Берта.damage 2
    """)


async def test_one_press_throws_for_them_all_and_one_answer_aims_them(table):
    await table.play(f"""{fight("fb", "Гоблин x3")}
        Арно: /pass
        Судья: Гоблины бьют дубинами.
        Судья: [Берта]
        dice 5 12 15
        Судья: [Бросить]
        Судья: [Принять]
        = Берта.damage 5; Арно.damage 0; turn Берта
    """)


async def test_a_deed_of_the_fallen_is_pointed_out_and_a_doer_can_be_changed(table):
    await table.play(f"""{fight("dozor", "Скелет x3")}
        Судья: /set Скелет 2 урон 5
        Арно: /pass
        Судья: Второй скелет бьёт Арно кулаком в живот.
        = warns unable; total 0
        Судья: [Исправить]
        Судья: [Скелет 2: удар]
        Судья: [делает Скелет 3]
        = total 3; nowarn unable; says Без действий: Скелет 1
    """)


@pytest.mark.parametrize("rulebook", library.names())
async def test_a_creature_may_come_into_a_fight_that_has_begun(table, rulebook):
    await table.play(f"{fight(rulebook, 'Скелет x2')}Судья: /npc Огр\n= Огр.state active")


async def test_a_name_that_fits_several_is_asked_about_and_never_taken_for_another(table):
    await table.play(f"""{fight("generic", "Волк x2; здоровье 2")}
        Судья: /npc Тролль; здоровье 9
        Арно: Рублю раненого волка и пинаю его. Потом колю тролля в брюхо.
        = says Кого атакуете
        Арно: [Волк 2]
        Судья: [Принять]
        = Волк_2.state defeated; Волк_1.damage 0; Тролль.damage 1
        Судья: /pass
        Берта: Бью тролля. Затем рублю волка.
        Судья: [Принять]
        = Волк_1.damage 1; Тролль.damage 2
    """)


@pytest.mark.parametrize(
    ("before", "after", "foes"),
    [
        ("", "", ["Огр"]),
        ("", "Судья: [Каждый за себя]", ["Берта", "Огр"]),
        ("Берта: /join сторона: Тьма", "", ["Берта", "Огр"]),
        ("Судья: /npc Пёс; сторона: Арно", "", ["Берта", "Огр"]),
    ],
)
async def test_heroes_stand_together_unless_somebody_says_otherwise(table, before, after, foes):
    await table.play(f"""
        Судья: /fight generic
        Судья: /referee
        Арно: /join Арно
        Берта: /join Берта
        {before}
        Судья: /npc Огр
        {after}
    """)
    assert (await table.chat.session()).board.foes("Арно") == foes


async def test_only_a_creature_has_figures_of_its_own_in_the_forum_fight(table):
    await table.play(f"{lobby('fb', 'Орк; хп 6; кз 14')}Берта: /join Берта; хп 90; кз 20")
    orc, berta = map((await table.chat.session()).board.fighter, ("Орк", "Берта"))
    assert (orc.own.hit_points, orc.own.defence) == (6, 14)
    assert (berta.own.hit_points, berta.own.defence) == (20, 11)


async def test_a_doer_who_is_guessed_is_pointed_out(table):
    await table.play(f"""{fight("generic", "Разбойник x2")}
        Судья: /npc Атаман
        Арно: /pass
        Судья: Разбойники молчат. Оба бьют Арно. Главарь рубит Берту саблей.
        = total 9; warns doer; says «Главарь»; says Атаман: удар
    """)


async def test_the_report_heads_a_packs_turn_with_those_who_acted(table):
    await table.play(f"""{fight("generic", "Волк x3")}
        Арно: /pass
        Судья: Второй и третий волки кусают Арно.
        Судья: [Принять]
        Судья: /log
    """)
    assert '<span class="name">Волк 2, Волк 3</span>' in table.file[1].decode()


async def test_a_packs_early_post_waits_though_its_first_creature_falls(table):
    await table.play(f"""{fight("generic", "Скелет x3; здоровье 1")}
        Судья: Второй и третий скелеты бьют Берту.
        Арно: Бью первого скелета кулаком.
        Судья: [Принять]
        = Скелет_1.state defeated
        Судья: [Сходить]
        = total 6
    """)
