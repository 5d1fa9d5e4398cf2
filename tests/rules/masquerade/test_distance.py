from tests.rules.masquerade.arena import ARMED, IRMA, fight, lobby, passes, refused, turn


async def test_m7_melee_needs_reach_and_the_card_offers_the_steps(table):
    await table.play(f"""{fight()}
        {turn("Виктор: Делаю два шага назад.")}
        = says До Ирмы — 4 м
        Ирма: Бью Виктора кулаком.
        = warns unready; blocked
        Судья: [+ 3 шага]
        = total 10; ok; Виктор.damage 0
        Судья: [Принять]
        = Виктор.damage 1
    """)


async def test_m7_closing_in_stops_at_reach(table):
    await table.play(f"{fight()}Виктор: Делаю пять шагов.\n= total 10; says До Ирмы — 1 м")


async def test_m7_the_card_can_turn_a_step_round(table):
    await table.play(f"""{fight()}
        Виктор: Делаю шаг.
        Судья: [Исправить]
        Судья: [Куда]
        Судья: [дальше]
        = says До Ирмы — 3 м
    """)


async def test_m7_three_sides_all_start_two_metres_apart(table):
    await table.play(f"""{fight(ARMED, IRMA, "Олег; ОД 8")}
        {passes("Виктор")}
        {refused("Ирма: Бью Олега кулаком.", "unready")}
        Ирма: Делаю шаг и бью кулаком.
        = blocked; button Виктор; button Олег
        Ирма: [Олег]
        Судья: [Принять]
        = Олег.damage 1; Виктор.damage 0
    """)


async def test_m7_cover_stops_shots_and_disciplines_but_not_blows(table):
    await table.play(f"""{lobby(f"{ARMED}; дисциплины: тауматургия 1", IRMA)}
        Судья: /set Ирма
        Судья: [укрытие]
        Судья: [да]
        Судья: /begin
        {refused("Виктор: Достаю пистолет и стреляю в Ирму.", "unready")}
        {refused("Виктор: Применяю Тауматургию на Ирму.", "unready")}
        {turn("Виктор: Делаю шаг и бью Ирму кулаком.")}
        = Ирма.damage 1
    """)


async def test_m7_a_move_takes_cover_and_an_attack_gives_it_up(table):
    await table.play(f"""{fight(ARMED, f"{IRMA}; оружие: револьвер")}
        {turn("Виктор: Достаю пистолет.")}
        {turn("Ирма: Делаю шаг за колонну, в укрытие.")}
        {refused("Виктор: Стреляю в Ирму.", "unready")}
        {passes("Виктор")}
        {turn("Ирма: Достаю револьвер и стреляю в Виктора.")}
        {turn("Виктор: Стреляю в Ирму.")}
        = Ирма.damage 2
    """)


async def test_m7_one_tap_walks_round_the_cover(table):
    await table.play(f"""{fight()}
        {turn("Виктор: Достаю пистолет и делаю два шага назад.")}
        {turn("Ирма: Встаю за колонну.")}
        Виктор: Стреляю в Ирму.
        = warns unready; blocked
        Виктор: [+ обойти укрытие]
        = total 6; ok; says обходит укрытие Ирмы
        Судья: [Вернуть]
        Виктор: Делаю шаг влево и стреляю в Ирму.
        = blocked
        Виктор: [В обход укрытия]
        Судья: [Принять]
        = Ирма.damage 2; says на виду для: Виктор
    """)


async def test_m8_only_the_one_who_walks_past_thirty_metres_has_fled(table):
    await table.play(f"""{fight("Виктор; ОД 60", IRMA)}
        {turn("Виктор: Делаю 28 шагов назад.")}
        = Виктор.state active
        {turn("Ирма: Делаю шаг назад.")}
        = Ирма.state fled; Виктор.state active; winners Виктор
    """)


async def test_m8_a_latecomer_enters_thirty_metres_from_the_nearest(table):
    await table.play(f"""{fight("Виктор; ОД 12; сторона: А", IRMA)}
        {turn("Виктор: Делаю шесть шагов назад.")}
        Олег: /join Олег; ОД 13; сторона: А
        = turn Ирма; says до Ирмы — 38 м
        {passes("Ирма")}
        = turn Олег; round 2
    """)


async def test_m8_joining_closes_with_the_third_round(table):
    await table.play(f"""{fight()}
        {passes("Виктор", "Ирма") * 2}
        Олег: /join Олег; ОД 8
        = nowarn forbidden; round 3
        {turn("Виктор: Достаю пистолет и стреляю в Ирму.")}
        {passes("Ирма")}
        Марк: /join Марк
        = warns forbidden; round 4
    """)
