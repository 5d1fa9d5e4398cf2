import pytest

from tests.rules.masquerade.arena import ARMED, IRMA, fight, lobby, passes, refused, turn


async def test_m1_higher_points_act_first_and_refill_each_round(table):
    await table.play(f"""{fight(IRMA, ARMED, "Олег; ОД 11")}
        = turn Виктор; says Виктор → Олег → Ирма
        {turn("Виктор: Открываю дверь.")}
        = turn Олег; Олег.budget 11
        {passes("Олег", "Ирма")}
        = round 2; turn Виктор; Виктор.budget 12
    """)


async def test_m1_a_tie_goes_by_a_lot_drawn_once(table):
    await table.play(f"{fight('Виктор', 'Ирма')}= says жребий")
    fighters = (await table.chat.session()).board.fighters
    first, second = (f.name for f in sorted(fighters, key=lambda f: -f.lot))
    await table.play(f"= turn {first}\n{passes(first, second)}" * 3 + "= phase over")


async def test_m1_changed_points_wait_for_the_next_turn_and_cost_nobody_theirs(table):
    await table.play(f"""{fight()}
        Судья: /set Виктор ОД 8
        = turn Виктор; Виктор.budget 12
        {passes("Виктор")}
        = turn Ирма; round 1; Виктор.budget 8
        {passes("Ирма")}
        = turn Ирма; round 2
    """)


async def test_m2_prices(table):
    prices = {
        "Делаю три шага назад.": 6,
        "Отбегаю на пять шагов.": 10,
        "Прыгаю к Ирме.": 2,
        "Подхожу к Ирме.": 2,
        "Дважды стреляю в Ирму.": 8,
        "Открываю дверь.": 4,
        "Перезаряжаю пистолет.": 6,
        "Достаю нож.": 3,
        "Говорю: «Зря ты сюда пришла».": 4,
        "Активирую Стремительность.": 4,
        "Выпиваю зелье.": 4,
        "Атака! Ирма! Достаю нож. Ход!": 3,
        "Бью её ножом и кричу: «Урон непоглощаемый!»": 4,
    }
    await table.play(fight())
    for post, total in prices.items():
        await table.play(f"Виктор: {post}\n= total {total}\nСудья: [Вернуть]")


@pytest.mark.parametrize("more", ["делаю шаг", "говорю: «Вставай»"])
async def test_m3_pulling_a_stake_takes_the_whole_turn(table, more):
    sheets = ("Виктор; ОД 12; сторона: А", "Олег; ОД 11; сторона: А", IRMA)
    await table.play(f"""{fight(*sheets)}
        Судья: /set Олег кол да
        = Олег.state down
        {passes("Виктор", "Ирма")}
        = Олег.state down; turn Виктор
        {refused(f"Виктор: Вытаскиваю кол и {more}.", "limit")}
        Виктор: Вытаскиваю кол. Ход!
        = total 12; ok
        Судья: [Принять]
        = Олег.state active; turn Олег
    """)


async def test_m3_a_staked_vampire_never_rises_and_loses(table):
    await table.play(f"""{fight()}
        Судья: /set Ирма
        Судья: [кол]
        Судья: [да]
        = Ирма.state down; phase combat
        {passes("Виктор")}
        = Ирма.state down; winners Виктор
    """)


async def test_m3_pulling_an_unmarked_stake_only_draws_advice(table):
    await table.play(f"{fight()}Виктор: Вытаскиваю кол.\n= ok; warns no_stake")


@pytest.mark.parametrize("call", ["Атака! Виктор!", "Кричу: «Атака!» — и смотрю на Виктора."])
async def test_m4_the_call_with_a_target_starts_the_fight_for_everyone(table, call):
    await table.play(f"""{lobby(ARMED, IRMA, "Олег; ОД 13")}
        Ирма: Бью Виктора кулаком.
        = phase lobby; says не в счёт
        Ирма: {call}
        = phase combat; turn Олег
    """)


async def test_m4_the_call_needs_a_target_within_thirty_metres(table):
    await table.play(f"""{lobby(ARMED, IRMA)}
        Ирма: Атака!
        = phase lobby; says Назовите цель
        Судья: /set Виктор расстояние 31
        Ирма: Атака! Виктор!
        = phase lobby; warns forbidden
    """)


async def test_m4_a_lone_call_passes_and_a_post_waits_for_confirmation(table):
    await table.play(f"""{fight()}
        Виктор: Ход!
        = turn Ирма; total None
        Ирма: Открываю дверь. Ход!
        = turn Ирма; ok
    """)


async def test_m5_a_slow_player_is_reminded_once(table):
    await table.play(f"""{fight()}
        +59s
        = silent
        +2s
        = says время хода вышло; turn Виктор
        +600s
        = silent
    """)


async def test_m5_the_strict_minute_spares_a_posted_turn_and_survives_a_restart(table):
    await table.play(f"""{lobby(ARMED, IRMA)}
        Судья: [Строгая минута]
        Судья: /begin
        Виктор: Достаю нож.
        +300s
        = turn Виктор; ok
        Судья: [Принять]
        +40s
    """)
    await table.restart(downtime=3600)
    await table.play("= turn Ирма\n+21s\n= turn Виктор; round 2")


async def test_m6_everyone_fights_standing(table):
    posts = ("Приседаю.", "Ложусь на пол.", "Уклоняюсь.", "Блокирую удар.")
    await table.play(fight() + "".join(refused(f"Виктор: {p}", "forbidden") for p in posts))
