from pathlib import Path

ROOT = Path(__file__).parents[3]


def example(name):
    return (ROOT / "examples" / f"{name}.toml").read_text(encoding="utf-8")


async def test_the_demonstration_plays(table):
    last = await table.play((ROOT / "rules/books/generic/demo.txt").read_text(encoding="utf-8"))
    assert last["phase"] == "over"


async def test_three_actions_a_post(table, duel):
    await duel(example("three-actions"))
    await table.play("""
        Лира: Прыгаю вперёд, бью его кулаком, приседаю и отскакиваю.
        = total 4; warns over_budget; blocked; says 4 из 3 действий
        Судья: [Вернуть]
        Лира: Трижды бью его кулаком.
        = total 3; warns limit; blocked
        Судья: [Вернуть]
        Лира: Бью его кулаком и тараню.
        = total 3; ok
        Судья: [Принять]
        Борис: Блокирую удар и бью её ногой.
        Судья: [Принять]
        = Борис.damage 2
        Лира: Уклоняюсь. Протаранила его снова.
        Судья: [Принять]
        Борис: /pass
        = Лира.damage 0; phase over; winners Лира
    """)


async def test_opposed_d10_plus_rank(table, duel):
    await duel(example("opposed-d10"), lira="ранг 3", boris="ранг 1")
    await table.play("""
        Лира: Бью его кулаком и ставлю блок.
        = blocked; button Бросить d10
        dice 5 6
        Лира: /roll d10
        = ok; says 8 (5 + 3 ранг) против 7 (6 + 1 ранг)
        Судья: [Принять]
        = Борис.damage 1
        Борис: Бью её ногой.
        dice 7 4
        Борис: [Бросить]
        = says 8 (7 + 1 ранг) против 8 (4 + 3 ранг + 1 защита) → мимо
        Судья: [Принять]
        = Лира.damage 0
    """)


async def test_2d6_on_a_severity_table_with_mana(table, duel):
    await duel(example("severity-2d6"))
    await table.play("""
        Лира: Бросаю файербол.
        dice 4 5
        Лира: [Бросить]
        = says рана, урон 4; says Мана: 6 → 2, к следующему ходу 3 из 6
        Судья: [Принять]
        Борис: Бью её кулаком и ставлю блок.
        dice 2 3
        Борис: [Бросить]
        Судья: [Принять]
        = Лира.damage 0; Борис.damage 4
        Лира: Бросаю файербол.
        = warns unready; blocked; says не хватает 1
        Судья: [Вернуть]
        Лира: Медитирую и бросаю файербол.
        dice 4 4
        Лира: [Бросить]
        = says 6 (8 − 2 защита) против 6 → царапина
        Судья: [Принять]
        = phase over; winners Лира
    """)
