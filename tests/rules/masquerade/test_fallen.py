import pytest

from tests.rules.masquerade.arena import ARMED, fight, lobby, passes, refused, turn

STAB = turn("Виктор: Достаю нож, делаю шаг к Ирме и бью Ирму ножом.")
SIP = turn("Виктор: Пью кровь Ирмы.")
FRAIL = "Ирма; ОД 10; хиты 2"
MORTAL = f"{FRAIL}; смертная"


@pytest.mark.parametrize(
    "post",
    ["Добиваю.", "Бью Ирму ножом: «Добиваю!»", "Бью её ножом со словами «добиваю». Ход!"],
)
async def test_m11_a_blade_and_the_word_bring_torpor(table, post):
    await table.play(f"""{fight(ARMED, FRAIL)}{STAB}
        = Ирма.state down; phase combat
        {turn(f"Виктор: {post}")}
        = Ирма.state torpor; winners Виктор
    """)


async def test_m11_nothing_else_finishes_a_fighter_off(table):
    await table.play(f"""{fight(ARMED, FRAIL)}
        {refused("Виктор: Добиваю её ножом.", "forbidden")}
        {STAB}
        {refused("Виктор: Добиваю её кулаком.", "unready")}
        {refused("Виктор: Приканчиваю её ножом.", "unready")}
        {refused("Виктор: Добиваю её ножом и бью кулаком.", "limit")}
        {turn("Виктор: Бью её ножом.")}
        = Ирма.state beast; Ирма.damage 2
    """)


async def test_m11_claws_finish_too_and_a_mortal_dies(table):
    await table.play(f"""{fight("Виктор; ОД 12; дисциплины: превращение 2", MORTAL)}
        {turn("Виктор: Делаю шаг и бью Ирму когтями.")}
        {turn("Виктор: Добиваю её когтями.")}
        = Ирма.state defeated; winners Виктор
    """)


async def test_m12_the_beast_rises_once_every_enemy_has_had_a_turn(table):
    await table.play(f"""{fight(ARMED, "Олег; ОД 11", f"{FRAIL}; дисциплины: стремительность 1")}
        {STAB}{passes("Олег")}
        = Ирма.state down; round 2
        {passes("Виктор")}
        = Ирма.state beast; says 1 из 2 · кровь 0
        {passes("Олег")}
        {refused("Ирма: Активирую Стремительность.", "unready")}
        Судья: /skip
        {turn("Виктор: Бью Ирму кулаком.")}
        = Ирма.state torpor; phase combat
    """)


async def test_m12_a_beast_whose_place_has_passed_waits_for_the_next_round(table):
    await table.play(f"""{fight(ARMED, "Ирма; ОД 13; хиты 2")}
        {passes("Ирма")}{STAB}{passes("Виктор")}
        = Ирма.state beast; turn Ирма; round 3
    """)


@pytest.mark.parametrize("way_out", ["Ход!", "/pass", "пас", "Пропускаю ход.", "/surrender"])
async def test_m12_the_beast_neither_passes_nor_surrenders(table, way_out):
    await table.play(f"""{fight(ARMED, FRAIL)}{STAB}{passes("Виктор")}
        Ирма: {way_out}
        = warns forbidden; turn Ирма; Ирма.state beast
        Судья: /skip
        = turn Виктор; Ирма.state beast
    """)


async def test_m12_a_referee_skips_a_beast_that_they_play(table):
    await table.play(f"""{lobby(ARMED)}
        Судья: /join {FRAIL}
        Судья: /begin
        {STAB}{passes("Виктор")}
        Судья: /skip
        = turn Виктор; Ирма.state beast
    """)


async def test_m12_with_no_referee_the_clock_skips_the_beast_and_it_fights_on(table):
    await table.play(f"""
        Виктор: /fight masquerade
        Виктор: [Строгая минута]
        Виктор: /join {ARMED}
        Ирма: /join {FRAIL}
        Виктор: /begin
        Виктор: Достаю нож, делаю шаг к Ирме и бью Ирму ножом.
        Ирма: [Принять]
        Виктор: Ход!
        +61s
        = turn Виктор; Ирма.state beast
        Виктор: Ход!
        Ирма: Убегаю.
        = warns forbidden; blocked
        Ирма: [Вернуть]
        Ирма: Кусаю Виктора.
        Виктор: [Принять]
        = Виктор.damage 1; turn Виктор
    """)


async def test_m12_a_mortal_stays_down(table):
    await table.play(f"""{fight(ARMED, MORTAL)}{STAB}
        = phase combat
        {passes("Виктор")}
        = Ирма.state down; winners Виктор
    """)


async def test_m15_an_attack_breaks_the_drinking(table):
    await table.play(f"""{fight(ARMED, "Олег; ОД 11", FRAIL)}
        {STAB}{passes("Олег")}{SIP}{passes("Олег")}{SIP}
        = Ирма.state down; says раунд 2 из 3
        {turn("Олег: Бью Виктора кулаком.")}
        {SIP}
        = Ирма.state down; says раунд 1 из 3
    """)


async def test_m15_a_turn_without_drinking_lets_the_victim_rise(table):
    await table.play(f"{fight(ARMED, FRAIL)}{STAB}{SIP * 2}{passes('Виктор')}= Ирма.state beast")


async def test_m15_drinking_a_vampire_is_diablerie_and_no_quiet_round(table):
    await table.play(f"""{fight(ARMED, "Олег; ОД 11", FRAIL)}
        {STAB}{(passes("Олег") + SIP) * 3}
        = Ирма.state defeated; says Диаблери; nobutton Становление
        {passes("Олег")}
        = phase combat
    """)


async def test_m15_only_a_vampire_drinks_and_only_from_the_fallen(table):
    await table.play(f"""{fight(f"{ARMED}; человек", FRAIL)}{STAB}
        {refused("Виктор: Пью её кровь.", "forbidden")}
        {passes("Виктор")}
        {refused("Ирма: Пью его кровь.", "forbidden")}
    """)


async def test_m15_a_drained_mortal_may_be_embraced_after_the_fight(table):
    await table.play(f"""{fight(ARMED, MORTAL)}{STAB}{SIP * 3}
        = Ирма.state defeated; winners Виктор
        +290s
        Виктор: [Становление]
        = says Виктор даёт Ирме Становление; Ирма.state defeated
        +20s
        = silent
    """)


async def test_m15_the_time_for_the_embrace_runs_out_even_across_a_restart(table):
    await table.play(f"{fight(ARMED, MORTAL)}{STAB}{SIP * 3}+200s")
    await table.restart(downtime=3600)
    await table.play("+99s\n= silent\n+2s\n= says уже не дать Становление; nobutton Становление")
