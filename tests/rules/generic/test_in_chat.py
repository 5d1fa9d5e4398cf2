"""What formulas and effects need of the engine: dice thrown once, skipped turns and undo."""

import pytest

SHOOTING = 'health = 30\nstats.сила = {}\ndamage.other = "1d8 + сила"'
ENTERING = """extends = "generic"
health = "10 + 1d6"
stats.ловкость = {}
resolution.initiative = "1d20 + ловкость"
"""


async def test_a_die_of_damage_is_shown_and_outlasts_a_rewritten_post(table, duel):
    await duel(SHOOTING, lira="сила 3")
    await table.play("""
        dice 5 8
        Лира: Бью его кулаком.
        = ok; says урон 8 (5 на d8 + 3 сила)
        Судья: [Вернуть]
        Лира: Прыгаю и стреляю в него.
        = says урон 8 (5 на d8 + 3 сила)
        Судья: [Принять]
        Борис: /pass
        = Борис.damage 8
    """)


@pytest.mark.parametrize(
    "second_thought",
    ["Лира: /pass", "Лира: [Вернуть]\nЛира: Пас", "Лира: [Вернуть]\nЛира: Прыгаю.", "Лира> прыжок"],
)
async def test_a_deed_given_up_after_a_poor_die_is_marked_and_waits(table, duel, second_thought):
    await duel(SHOOTING)
    await table.play(f"""
        dice 1
        Лира: Бью его кулаком.
        = nowarn known_die
        {second_thought}
        = warns known_die; turn Лира
        Судья: [Принять]
        = turn Борис
    """)


async def test_a_referees_correction_is_not_held_against_the_author(table, duel):
    await duel(SHOOTING)
    await table.play("Лира: Бью его кулаком.\nСудья> + прыжок\n= nowarn known_die; ok")


async def test_each_of_many_attacks_has_its_own_dice(table, duel):
    await duel('budget = 12\nhealth = 99\ndamage.other = "d4 + d6 + d8"')
    await table.play("""
        dice 1 1 1 2 2 2 3 3 3 4 4 4
        Лира: Бью его четыре раза.
        Судья: [Принять]
        Борис: /pass
        = Борис.damage 30
    """)


async def test_a_budget_may_be_thrown_for_each_post(table, duel):
    await duel('budget = "2 + 1d6"')
    await table.play("""
        dice 2
        Лира: Прыгаю и бью его кулаком.
        = blocked; warns over_budget; says 6 из 4 ОД (2 + 2 на d6)
    """)


async def test_health_and_initiative_are_thrown_as_fighters_enter_and_never_again(table):
    await table.upload("Админ", "rules.toml", ENTERING.encode())
    await table.play("""
        Админ: [Применить]
        Судья: /fight generic
        Судья: /referee
        Лира: /join Лира; ловкость 2
        = says здоровье 10 + d6
        Борис: /join Борис; здоровье 7
        dice 4 9 15
        Судья: /begin
        = turn Борис; says здоровье 14 (10 + 4 на d6), инициатива 11 (9 на d20 + 2 ловкость)
        Борис: /pass
        dice 6 12
        Судья: /join Вера
        = says здоровье 16 (10 + 6 на d6), инициатива 12
        dice 1 1
        Судья: /undo
        = turn Борис; says 0 из 16
        Борис: /pass
        = turn Вера
    """)


async def test_a_stunned_fighter_is_skipped_and_undo_takes_the_whole_effect_back(table, duel):
    await duel("""
        effects.оглушение = { turns = 2, skip = true, damage = 1 }
        actions.оплеуха = { damage = 0, effect = "оглушение" }
        resolution = { by = "threshold", threshold = 1 }
    """)
    await table.play("""
        Лира: Даю Борису оплеуху.
        Лира: [Бросить]
        Судья: [Принять]
        = turn Лира; Борис.damage 1; says Борис пропускает ход: оглушение; says Оглушение: 1 ход
        Лира: /pass
        = turn Лира; Борис.damage 2
        Судья: /undo
        Судья: /undo
        = turn Лира; Борис.damage 0
        Лира: Прыгаю.
        Судья: [Принять]
        = turn Борис
    """)


async def test_whoever_is_late_makes_the_default_defence_once(table, duel):
    await duel('clock = { minutes = 10, late = "skip", defence = "block" }')
    await table.play("""
        Лира: Дважды бью его кулаком.
        Судья: [Принять]
        +11m
        = turn Лира; Борис.damage 1; says Защита за опоздавшего: блок
        Лира: Бью его кулаком.
        Судья: [Принять]
        Борис: /pass
        = Борис.damage 2
    """)


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ("Отскакиваю в сторону, и меч проходит мимо.", "Прыжок по этим правилам не защита"),
        ("Блокирую удар. Клинок рассекает мне плечо.", "в посте признана рана"),
    ],
)
async def test_a_hit_on_one_who_tried_to_avoid_it_says_why(table, duel, answer, reason):
    await duel()
    await table.play(f"""
        Лира: Рублю Бориса мечом.
        Судья: [Принять]
        Борис: {answer}
        = ok; says {reason}
        Судья: [Отбита]
        Судья: [Принять]
        = Борис.damage 0
    """)


async def test_a_jump_away_from_a_deadly_blow_is_asked_about(table, duel):
    await duel("health = 1")
    await table.play(
        "Лира: Рублю его.\nСудья: [Принять]\nБорис: Отпрыгиваю.\n= blocked; offers Отбита"
    )


async def test_an_own_action_is_corrected_by_half_its_name(table, duel):
    await duel('actions."рассекающий вихрь".damage = 2')
    await table.play("""
        Лира: Обрушиваю на Бориса рассекающий вихрь.
        Лира> удар вместо вихря
        = says Ждёт ответа Бориса: удар
    """)
