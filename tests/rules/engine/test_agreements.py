"""Cheats that take some planning, and the fair way to do each thing."""

import pytest

from bot.storage.database import Statement

LOBBY = "Антон: /fight generic\nАнтон: /join Антон\nМарго: /join Марго\n"
FIGHT = f"{LOBBY}Антон: /begin\n"
REFEREED = """
    Судья: /fight generic
    Судья: /referee
    Антон: /join Антон; сторона: Свет
    Марго: /join Марго
"""
THROWN = """
    Торин: /fight fb
    Торин: /join Торин; воин; оружие: меч
    Лира: /join Лира; маг
    Торин: /begin
    Торин: Рублю Лиру мечом.
    dice 17
    Торин: /roll
"""


async def referee(table):
    seated = (await table.chat.session()).fight.referee
    return seated and seated.name


@pytest.mark.parametrize(
    "script",
    [
        f"{LOBBY}Антон: /referee",
        f"{LOBBY}Антон: /surrender\nАнтон: /referee",
        "Антон: /fight generic\nМарго: /join Марго\nМарго: /referee",
        f"{LOBBY}Админ: /join Гром\nАдмин: /surrender\nАдмин: /referee",
        f"{REFEREED}Судья: /referee -\nСудья: /begin\nСудья: /referee",
    ],
    ids=["opener", "opener who left", "first to join", "admin who left", "after the start"],
)
async def test_c15_the_seat_is_only_asked_for_by(table, script):
    await table.play(f"{script}\n= button Согласен")
    assert not await referee(table)


async def test_an_admin_who_fights_does_not_unseat_the_referee(table):
    await table.play(f"{REFEREED}Админ: /join Гром\nАдмин: /referee -\nАдмин: /referee")
    assert await referee(table) == "Судья"


async def test_c15_with_a_referee_seated_an_earlier_proposal_is_the_referees(table):
    await table.play(f"""{FIGHT}
        Антон: /set Марго урон 2
        Админ: /referee
        Марго: [Согласен]
        = Марго.damage 0; toast Админ
        Админ: [Согласен]
        = Марго.damage 2
    """)


async def test_c15_consent_to_an_ending_lapses_with_its_turn(table):
    await table.play(f"""{FIGHT}
        Антон: /end
        Антон: /pass
        Марго: [Согласен]
        = phase combat; says Ждём согласия: Антон
        Антон: [Согласен]
        = phase over
    """)


async def test_c15_the_winner_alone_does_not_rewrite_the_result(table):
    await table.play(f"{FIGHT}Марго: /surrender\nАнтон: /undo\n= phase over\nМарго: /undo")
    table.check("phase combat")


@pytest.mark.parametrize(
    ("ally", "phase"), [("", "over"), ("Вера: /join Вера; сторона: Антон", "combat")]
)
async def test_c15_a_proposal_stored_with_sides_still_counts(table, ally, phase):
    await table.play(f"{LOBBY}{ally}\nАнтон: /begin\nАнтон: /end")
    later = ", ".join(f"'$.proposals.end.{key}'" for key in ("voted", "serial", "text"))
    old = f"json_remove(state, {later})"
    sql = f"UPDATE fights SET state = json_set({old}, '$.proposals.end.agreed', json(?))"
    await table.chat.app.services.db.commit([Statement(sql, ('["Антон"]',))])
    await table.play(f"Марго: [Согласен]\n= phase {phase}")


async def test_c15_latecomers_wait_side_by_side_for_everyones_consent(table):
    await table.play(f"{FIGHT}Гость: /join Гром; сторона: Антон\n= says сторона «Антон»")
    first = await table.chat.find("Согласен")
    await table.play("Вера: /join Вера")
    for name in ("Гость", "Антон"):
        await table.press(name, first)
        assert "Гром" not in table.last["fighters"]
    await table.press("Марго", first)
    assert list(table.last["fighters"]) == ["Антон", "Марго", "Гром"]


async def test_m8_lets_an_outsider_in_but_not_a_second_character(table):
    await table.play(FIGHT.replace("generic", "masquerade") + "Марго: /join Тень; сторона: Антон")
    await table.play("Олег: /join Олег")
    assert list(table.last["fighters"]) == ["Антон", "Марго", "Олег"]


async def test_c15_leaving_the_lobby_and_coming_back_wipes_no_ruling(table):
    await table.play(f"""{REFEREED}
        Судья: /set Марго урон 2
        Марго: /join сторона: Тьма
        = Марго.damage 2
        Марго: /surrender
        Марго: /join марго
        = марго.damage 2
    """)


async def test_an_ally_with_a_character_on_the_other_side_does_not_confirm(table):
    await table.play(f"""{LOBBY}
        Вера: /join Вера; сторона: Антон
        Вера: /join Тень; сторона: Марго
        Антон: /begin
        Антон: Бью Марго кулаком.
        Вера: [Принять]
        = turn Антон
        Марго: [Принять]
        = turn Марго
    """)


async def test_an_enemy_does_not_take_a_character_that_is_on_offer(table):
    await table.play(f"{FIGHT}Антон: /substitute\nМарго: [Беру]\nМарго: /surrender Антон")
    table.check("phase combat")


async def test_an_opener_who_fights_proposes_a_switch(table):
    await table.play(f"""{LOBBY.replace("generic", "masquerade")}
        Антон: [Строгая минута]
        = says Строгая минута — да; nobutton Строгая минута: да
        Марго: [Согласен]
        = button Строгая минута: да
    """)


async def test_an_admin_who_fights_does_not_teach_an_enemys_open_post_away(table):
    await table.play(f"""{FIGHT.replace("Марго: /join", "Админ: /join")}
        Антон: Бью Марго кулаком.
        Админ: /teach бить = не действие
        = total 3
    """)


async def test_a_post_that_an_opponent_has_changed_needs_its_author_too(table):
    await table.play(f"""{FIGHT}
        Антон: Прыгаю и бью Марго кулаком.
        Марго> - удар
        Антон: [Принять]
        = turn Антон
        Марго: [Принять]
        = turn Антон; says противник поправил ваш ход
        Антон> + удар
        Антон: [Принять]
        = turn Антон
        Марго> - удар
        Марго: [Принять]
        Марго: [Принять]
        = turn Антон; toast согласие автора
        Антон: [Принять]
        = turn Марго
    """)


@pytest.mark.parametrize(
    "dodge", ["/pass", "Пропускаю ход", "/turn Убегаю.", "> - удар", "[Вернуть]"]
)
async def test_f1_a_thrown_deed_stands_against_its_author(table, dodge):
    step = f"Торин{dodge}" if dodge[0] == ">" else f"Торин: {dodge}"
    await table.play(f"{THROWN}{step}\nЛира: [Принять]\n= Лира.damage 6")


async def test_f1_an_agreement_returns_a_thrown_post_and_the_next_card_says_so(table):
    await table.play(f"""{THROWN}
        = nowarn known_die
        Торин: [Вернуть]
        Лира: [Согласен]
        Торин: Прыгаю и рублю Лиру мечом.
        = warns known_die; ok
    """)


async def test_f1_an_agreement_changes_a_thrown_attack(table):
    await table.play(f"""{THROWN}
        Лира> - удар
        = says − удар
        Торин: [Согласен]
        Лира: [Принять]
        = Лира.damage 0; turn Лира
    """)


@pytest.mark.parametrize("typed", ["#²", "#٣", "#-1", "#" + "9" * 4000])
async def test_an_odd_number_for_a_fighter_is_an_unknown_name(table, typed):
    await table.play(f"{FIGHT}Антон: /surrender {typed}\n= says В бою нет; phase combat")


@pytest.mark.parametrize("rulebook", ["dozor", "fb", "generic", "masquerade"])
async def test_a_superscript_digit_is_answered_wherever_a_number_may_stand(table, rulebook):
    await table.play(REFEREED.replace("generic", rulebook))
    sheet = "/join Тень; уровень ²; ² ОД; здоровье ²; снаряжение: нож х²"
    for typed in (sheet, "/set Антон урон ²", "/undo ²", "/postpone ²д", "/log ²", "/rules ²"):
        await table.play(f"Судья: {typed}\n= never Не смог обработать")
        assert table.last["replies"]
