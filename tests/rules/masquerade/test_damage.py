import pytest

from tests.rules.masquerade.arena import ARMED, IRMA, fight, passes, refused, turn


async def test_m9_a_weapon_must_be_on_the_sheet_and_in_hand(table):
    await table.play(f"""{fight()}
        {refused("Виктор: Достаю меч, делаю шаг и бью Ирму мечом.", "unready")}
        {refused("Виктор: Стреляю в Ирму из дробовика.", "unready")}
        Виктор: Делаю шаг и бью Ирму ножом.
        = warns unready; blocked
        Судья: [+ достать]
        = total 9; ok
    """)


async def test_m9_a_clip_runs_out_until_reloaded(table):
    await table.play(f"""{fight(ARMED, "Ирма; хиты 20")}
        {turn("Виктор: Достаю пистолет и стреляю в Ирму.")}
        = says пистолет 1/2
        {passes("Ирма")}
        {refused("Виктор: Дважды стреляю в Ирму.", "unready")}
        {turn("Виктор: Стреляю в Ирму.")}
        {passes("Ирма")}
        Виктор: Стреляю в Ирму.
        = warns unready
        Судья: [+ перезарядка]
        = total 10
        Судья: [Принять]
        = Ирма.damage 6; says пистолет 1/2
    """)


async def test_m9_a_thrown_weapon_leaves_the_hand(table):
    await table.play(f"""{fight()}
        {turn("Виктор: Достаю нож и бросаю нож в Ирму.")}
        = Ирма.damage 2
        {passes("Ирма")}
        Виктор: Делаю шаг и бью Ирму ножом.
        = warns unready
    """)


@pytest.mark.parametrize(
    ("attack", "damage"),
    [
        ("бью Ирму кулаком", 0),
        ("достаю меч и дважды бью Ирму мечом", 6),
        ("достаю пистолет и стреляю в Ирму", 1),
        ("достаю факел и бью Ирму факелом", 2),
        ("достаю факел и бью Ирму факелом, урон непоглощаемый", 4),
        ("достаю меч и бью Ирму мечом, урон непоглощаемый", 3),
        ("бью Ирму когтями, урон агравированный", 3),
        ("хватаю Ирму за руку", 0),
    ],
)
async def test_m10_what_gets_through(table, attack, damage):
    weapons = "меч (урон 4), пистолет (урон 4), факел (урон 3, непоглощаемый)"
    attacker = f"Виктор; ОД 14; оружие: {weapons}; дисциплины: могущество 2, превращение 2"
    await table.play(f"""{fight(attacker, "Ирма; хиты 9; броня 1; дисциплины: стойкость 2")}
        {turn(f"Виктор: Делаю шаг, {attack}.")}
        = Ирма.damage {damage}
    """)


async def test_m10_the_referee_may_vouch_for_aggravated_damage(table):
    await table.play(f"""{fight(ARMED, f"{IRMA}; дисциплины: стойкость 2")}
        Виктор: Достаю пистолет и стреляю в Ирму, урон непоглощаемый.
        = warns lethal; ok
        Судья: [Исправить]
        Судья: [Какой урон]
        Судья: [непоглощаемый]
        Судья: [Принять]
        = Ирма.damage 2
    """)
