import pytest


@pytest.mark.parametrize(
    ("setting", "check", "code"),
    [
        ("budget = 5", "budget", "over_budget"),
        ("limits.strike = 1", "limits", "limit"),
        ("limits.attack = 0", "limits", "forbidden"),
        ("pools.силы = { size = 1, costs.attack = 1 }", "pools", "unready"),
        ("min_length = 300", "length", "short"),
    ],
)
@pytest.mark.parametrize(
    ("strictness", "verdict"),
    [("off", "ok; nowarn"), ("advise", "ok; warns"), ("block", "blocked; warns")],
)
async def test_a_check_is_off_advises_or_blocks(
    table, duel, setting, check, code, strictness, verdict
):
    await duel(f'{setting}\nchecks.{check} = "{strictness}"')
    await table.play(f"Лира: Дважды бью его кулаком.\n= {verdict} {code}")


async def test_a_chat_limits_a_category_of_its_own(table, duel):
    await duel('categories.трюки = ["jump", "crouch"]\nlimits.трюки = 1')
    await table.play("Лира: Прыгаю и приседаю.\n= blocked; says Лимит «трюки»")


async def test_each_defence_stops_one_attack_and_the_card_can_say_otherwise(table, duel):
    await duel()
    await table.play("""
        Лира: Трижды бью его кулаком.
        Судья: [Принять]
        = Борис.damage 0
        Борис: Блокирую удар.
        = says (2 из 5)
        Судья: [Исправить]
        Судья: [Атака 3]
        Судья: [Отбита]
        Судья: [Принять]
        = Борис.damage 1
    """)


async def test_the_referee_chooses_each_outcome_from_the_table(table, duel):
    await duel('resolution.by = "referee"\nresults = [{ min = 1, name = "увечье", damage = 3 }]')
    await table.play("""
        Лира: Бью его кулаком.
        Судья: [Принять]
        Борис: Блокирую удар.
        = blocked
        Борис: [Отбита]
        = blocked; toast судья
        Судья: [увечье]
        Судья: [Принять]
        = Борис.damage 3
    """)


async def test_a_rewritten_post_keeps_its_die(table, duel):
    await duel('resolution.by = "threshold"')
    await table.play("""
        Лира: Бью его кулаком.
        dice 10
        Лира: [Бросить]
        Судья: [Вернуть]
        Лира: Стреляю в него.
        = ok; says 10 против 11 → мимо
    """)


async def test_ties_may_go_to_the_attacker(table, duel):
    await duel('resolution = { by = "opposed", ties = "attacker" }')
    await table.play("Лира: Бью его.\ndice 7 7\nЛира: [Бросить]\n= says 7 против 7 → попадание")


async def test_spells_attack_defend_or_heal_by_their_names(table, duel):
    await duel()
    await table.play("""
        Лира: Бросаю файербол и кастую Молнию.
        Судья: [Принять]
        Борис: Ставлю Щит и кастую Исцеление.
        = says файербол → отбита; says молния → попадание; says Лечение Бориса
        Судья: [Принять]
        = Борис.damage 0
    """)


async def test_a_new_action_can_defend_and_heal(table, duel):
    await duel("""
        categories.defence = ["нырок"]
        actions.нырок = { words = ["поднырнуть"], price = 1 }
        actions.перевязка = { words = ["перевязаться"], healing = 2 }
    """)
    await table.play("""
        Судья: /set Борис урон 3
        Лира: Бью его кулаком.
        Судья: [Принять]
        Борис: Я поднырнул и перевязался.
        = total 4
        Судья: [Принять]
        = Борис.damage 1
    """)


async def test_without_health_damage_never_defeats(table, duel):
    await duel("health = 0")
    await table.play("Судья: /set Борис урон 50\n= phase combat; Борис.damage 50")


async def test_the_referee_defeats_and_revives_by_a_figure(table, duel):
    await duel()
    await table.play("""
        Вера: /join Вера
        Судья: [Согласен]
        Судья: /set Лира урон 5
        = Лира.state defeated; turn Борис
        Судья: /set Лира здоровье 6
        = Лира.state active; turn Борис
        Вера: /surrender
        Судья: /set Вера урон 0
        = Вера.state defeated
    """)


async def test_a_sheet_keeps_within_the_chats_stats(table, duel):
    await duel("stats.Ранг = { min = 1, max = 5 }")
    await table.play("""
        Вера: /join Вера; ранг 9
        = warns sheet; says от 1 до 5
        Вера: /join Вера; ранг 4
        = says Ранг 4
    """)


async def test_a_late_fighter_is_warned_skipped_and_at_last_defeated(table, duel):
    await duel('clock = { minutes = 60, warn_minutes = 10, late = "skip", skips = 2 }')
    await table.play("""
        +51m
        = says осталось 10 мин; turn Лира
        +10m
        = turn Борис
        Борис: /pass
        +61m
        = phase over; winners Борис
    """)


async def test_a_post_that_waits_for_the_referee_is_not_late(table, duel):
    await duel('clock = { minutes = 60, late = "defeat" }')
    await table.play("Лира: Прыгаю.\n+5h\n= ok; phase combat")


async def test_a_reminder_comes_once(table, duel):
    await duel("clock.minutes = 10")
    await table.play("+11m\n= says время на пост вышло\n+5h\n= silent; turn Лира")


# A rehearsal starts at noon in Moscow.
NIGHT = 'late = "defeat", quiet_from = "23:00", quiet_until = "08:00"'


async def test_the_clock_stands_in_quiet_hours(table, duel):
    await duel(f"clock = {{ minutes = 720, {NIGHT} }}")
    await table.play("+1259m\n= phase combat\n+2m\n= phase over")


async def test_a_pause_never_moves_a_deadline_into_the_night(table, duel):
    await duel(f"clock = {{ minutes = 60, {NIGHT} }}")
    await table.play("""
        Лира: /pause
        +630m
        Лира: /resume
        +569m
        = phase combat
        +32m
        = phase over
    """)
