from importlib.resources import files

import pytest

from tests.rules.fb.forum import AXE, STAFF, against_two, fight, lobby, passes, turn


async def test_f1_the_card_shows_the_bands_and_then_what_to_describe(table):
    await table.play(f"""{fight()}
        Торин: {AXE}
        = blocked; says 1–11: мимо; says 12–20: урон 1–9
        dice 17
        Торин: [Бросить]
        = ok; Лира.damage 0; says Лира, опишите в своём посте: урон 6 (ХП: 14 из 20)
        Судья: [Принять]
        = Лира.damage 6; turn Лира
    """)


async def test_f1_a_roll_before_the_post_or_by_another_binds_nothing(table):
    await table.play(f"""{fight()}
        dice 20 20 13
        Торин: /roll
        Торин: {AXE}
        Лира: /roll
        = blocked
        Торин: /roll
        Судья: [Принять]
        = Лира.damage 2
    """)


async def test_f1_the_first_roll_binds_through_an_edit(table):
    await table.play(fight(torin="воин; уникальный: громовой камень (урон 10)"))
    post = await table.send("Торин", AXE)
    await table.play("dice 20 3\nТорин: /roll")
    await table.edit(post, "Бросаю в неё громовой камень.")
    table.check("says текст хода больше не меняется")
    await table.play("""
        Торин: /roll
        = says в силе первый бросок
        Судья: [Принять]
        = Лира.damage 9
    """)


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "taking_back", ["Торин: [Вернуть]", "Судья: [Вернуть]", "Судья: [Принять]\nСудья: /undo"]
)
async def test_f1_the_first_roll_binds_the_next_draft(table, taking_back, restart):
    await table.play(f"{fight()}Торин: {AXE}\ndice 13\nТорин: /roll\n{taking_back}")
    if restart:
        await table.restart()
    await table.play("""
        Торин: Стреляю в неё из арбалета.
        = ok; nobutton Бросить
        dice 20
        Торин: /roll
        Судья: [Принять]
        = Лира.damage 2
    """)


async def test_f1_an_open_card_keeps_its_roll_through_a_restart(table):
    await table.play(f"{fight()}Торин: {AXE}\ndice 13\nТорин: /roll")
    await table.restart(downtime=3600)
    await table.play("dice 20\nТорин: /roll\nСудья: [Принять]\n= Лира.damage 2")


@pytest.mark.parametrize(
    "telling", ["Топор рассёк мне плечо.", "Уворачиваюсь от топора.", "Принимаю удар на посох."]
)
async def test_f1_telling_the_last_roll_is_free(table, telling):
    await table.play(f"""{fight()}{turn("Торин", AXE, 12)}
        Лира: {telling} Отпрыгиваю и кастую Луч холода.
        = total 2; nowarn limit
    """)


async def test_f1_one_tap_makes_an_opening_move_a_telling(table):
    await table.play(f"""{fight()}{turn("Торин", AXE, 3)}
        Лира: Отскакиваю от топора. Подбегаю и бью его посохом.
        = warns limit
        Лира: [о прошлом броске]
        = total 2; nowarn limit
    """)


@pytest.mark.parametrize(
    ("post", "total"),
    [
        ("— Держись! — кричу я. Прыгаю и рублю её топором.", 2),
        ("Выхватываю арбалет и стреляю в неё.", 2),
        ("Стреляю в неё из арбалета.", 2),
        ("Выхватываю топор, прыгаю и рублю её.", 2),
        ("Достаю нож, отпрыгиваю и метаю нож в неё.", 2),
        ("Отбегаю к стене.", 1),
    ],
)
async def test_f2_one_action_and_one_attack_fit(table, post, total):
    await table.play(f"{fight()}Торин: {post}\n= total {total}; nowarn limit")


@pytest.mark.parametrize(
    "post",
    [
        "Дважды рублю её топором.",
        "Отбегаю к стене и прыгаю на стол.",
        "Отпрыгиваю, выхватываю арбалет и стреляю.",
        "Отпрыгиваю и стреляю в неё из арбалета.",
        "Бросаю в неё камень и рублю топором.",
        "Рублю её топором и ухожу в защиту.",
        "Рублю её топором и пытаюсь сбежать из боя.",
    ],
)
async def test_f2_more_is_over_the_limit(table, post):
    await table.play(f"{fight()}Торин: {post}\n= warns limit; blocked; nobutton Бросить")


async def test_f2_a_swapped_weapon_stays_in_hand(table):
    await table.play(f"""{fight()}{turn("Торин", "Выхватываю арбалет.")}{passes("Лира")}
        Торин: Отпрыгиваю и стреляю в неё из арбалета.
        = total 2; nowarn limit
    """)


async def test_f2_attacks_that_the_referee_allows_share_the_roll(table):
    await table.play(f"""{fight()}
        Торин: Дважды рублю её топором.
        Судья: [Разрешить]
        dice 14
        Торин: /roll
        Судья: [Принять]
        = Лира.damage 6
    """)


@pytest.mark.parametrize(
    ("calling", "bonuses"),
    [("воин", (1, 2, 3)), ("паладин", (1, 2, 3)), ("маг", (1, 1, 2)), ("клирик", (1, 1, 2))],
)
async def test_f3_defence_rises_by_class_until_the_next_turn(table, calling, bonuses):
    await table.play(fight(torin=calling))
    posts = ("Отбегаю к стене.", "Отступаю и ухожу в защиту.", "Принимаю защитную позицию.")
    for post, bonus in zip(posts, bonuses, strict=True):
        await table.play(f"""{turn("Торин", post)}
            = Торин.defence {11 + bonus}
            Лира: /pass
            = Торин.defence 11
        """)


@pytest.mark.parametrize(
    ("post", "face", "defence"),
    [
        ("Выхватываю арбалет.", None, 11),
        ("Прыгаю и рублю её топором.", 5, 11),
        ("Выхватываю кинжал и ухожу в защиту.", None, 13),
        ("Отступаю и прикрываюсь щитом.", None, 13),
        ("Прикрываюсь щитом и ухожу в защиту.", None, 14),
    ],
)
async def test_f3_only_movement_or_a_defence_counts(table, post, face, defence):
    await table.play(f"{fight()}{turn('Торин', post, face)}= Торин.defence {defence}")


async def test_f4_every_enemy_gets_one_turn_at_a_runner(table):
    await table.play(f"""{against_two()}{turn("Торин", "Отбегаю и пытаюсь сбежать из боя.")}
        = Торин.defence 11
        {turn("Лира", STAFF, 15)}
        = Торин.state active; turn Гром
        Гром: /pass
        = Торин.state fled; winners Лира Гром
    """)


async def test_f4_a_runner_who_is_killed_has_not_fled(table):
    await table.play(f"""{fight()}
        Судья: /set Торин хп 3
        {turn("Торин", "Пытаюсь сбежать из боя.")}{turn("Лира", STAFF, 15)}
        = Торин.state defeated; winners Лира
    """)


async def test_with_several_enemies_the_card_asks_before_the_roll(table):
    await table.play(f"""{against_two()}
        Торин: Рублю топором.
        = blocked; nobutton Бросить
        Торин: [Гром]
        dice 15
        Торин: /roll
        Судья: [Принять]
        = Гром.damage 4; Лира.damage 0
    """)


async def test_a_changed_figure_defeats_and_revives(table):
    await table.play(f"""{against_two()}{passes("Торин")}
        Судья: /set Лира урон 20
        = Лира.state defeated; turn Гром
        Судья: /set Лира хп 5
        = Лира.state active; Лира.damage 15
        Судья: /set Гром кз 15
        = Гром.defence 15
        +23h
        Гром: /pass
        +2h
        = nowarn overdue
    """)


async def test_latecomers_join_only_a_quest(table):
    late = "Гром: /join Гром; воин"
    await table.play(f"""{fight()}{late}
        = warns forbidden
        ---
        {lobby()}
        Судья: [Квест]
        Судья: /begin
        {late}
        Судья: [Согласен]
        {passes("Торин", "Лира")}
        = turn Гром
    """)


async def test_the_demonstration_plays_to_its_result(table):
    await table.play((files("rules.books.fb") / "demo.txt").read_text(encoding="utf-8"))
    table.check("phase over; winners Торин")
