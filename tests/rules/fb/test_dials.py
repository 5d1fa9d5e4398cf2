import pytest

from tests.rules.fb.forum import MAGE, fight, passes, turn


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("урон 7", "ХП: 13 из 20"),
        ("хп 4", "ХП: 4 из 20"),
        ("запас хп 35", "ХП: 35 из 35"),
        ("кз 14", "КЗ 14"),
        ("прибавка кз 2", "КЗ 13 (11 + 2)"),
        ("поправка -2", "поправка −2 на 1 ход"),
        ("оружие кинжал", "В руках: кинжал"),
        ("заклинаний 12", "12 из 20 до медитации"),
        ("лечений 1", "Лечение: истрачено"),
        ("состояние бегство", "Побеждает Лира"),
    ],
)
async def test_a_referee_changes_any_figure(table, change, shown):
    await table.play(fight(torin="клирик; оружие: булава; запасное: кинжал"))
    await table.play(f"Судья: /set Торин {change}\n= says {shown}")


@pytest.mark.parametrize(
    ("change", "reason"), [("хп 99", "от 0 до 20"), ("оружие лук", "Есть: топор, арбалет, кинжал")]
)
async def test_a_wrong_value_is_refused_with_the_reason(table, change, reason):
    await table.play(f"{fight()}Судья: /set Торин {change}\n= says {reason}; Торин.damage 0")


async def test_a_referee_gives_a_spell_back(table):
    await table.play(f"""{fight(torin=MAGE)}{turn("Торин", "Кастую Луч холода.", 2)}{passes("Лира")}
        Судья: /set Торин заклинание луч холода
        Торин: Кастую Луч холода.
        = nowarn limit; button Бросить
    """)
