import pytest

from rules import library
from tests.support.duels import ratings, won

HEROES = "Арно: /hero Арно\nБерта: /hero Берта; прозвища: Рыжая\n"
CHALLENGED = f"{HEROES}Арно: /challenge Берта; generic\n"


@pytest.mark.parametrize("book", library.names())
async def test_one_tap_begins_the_duel_in_every_rulebook(table, book):
    await table.play(f"{HEROES}Арно: /вызов рыжая; {book}")
    await table.restart()
    begun = await table.play("Берта: [Принять вызов]")
    assert begun["phase"] in ("intro", "combat") and list(begun["fighters"]) == ["Арно", "Берта"]
    assert (await table.chat.session()).fight.rulebook == book
    await table.play("Арно: /surrender\n= winners Берта")
    assert await ratings(table) == {"Берта": 1105, "Арно": 895}


async def test_a_challenge_is_made_by_buttons_under_the_rules_last_played(table):
    await table.play(f"""{won("Арно", "Берта")}
        Арно: /hero Альба
        Арно: /rating
        Арно: [Бросить вызов]
        = button Берта; nobutton Альба
        Арно: [Берта]
        Берта: [Альба]
        = toast чужой герой
        Арно: [Альба]
        = says Альба — Берта; says Свои правила
        Берта: [Принять вызов]
        = phase combat; Альба.damage 0
    """)


async def test_only_the_invited_accepts_and_only_once(table):
    await table.play(f"{CHALLENGED}Арно: [Принять вызов]\n= toast Берта\nВера: [Отказаться]")
    table.check("toast Берта; phase None")
    accept = await table.chat.find("Принять вызов")
    await table.play("Берта: [Принять вызов]\nБерта: /surrender")
    await table.press("Берта", accept)
    table.check("toast не действует; phase over")


@pytest.mark.parametrize(
    "closing",
    ["Берта: [Отказаться]\n= says отклонён", "Арно: [Отказаться]\n= says отозван", "+25h"],
)
async def test_a_declined_withdrawn_or_expired_challenge_opens_nothing(table, closing):
    await table.play(CHALLENGED)
    accept = await table.chat.find("Принять вызов")
    await table.play(closing)
    await table.press("Берта", accept)
    table.check("toast не действует; phase None")


async def test_a_challenge_waits_for_a_fight_that_is_open(table):
    await table.play(f"""{CHALLENGED}
        Вера: /fight generic
        Берта: [Принять вызов]
        = toast уже открыт; phase lobby
        Берта: /challenge Арно
        = says уже открыт
        Вера: /end
        Берта: [Принять вызов]
        = phase combat
    """)


async def test_a_challenge_that_cannot_be_made_says_why(table):
    await table.play(f"""
        Глеб: /hero Глеб
        ---
        Арно: /challenge
        = says некого
        {HEROES}
        Арно: /challenge Глеб
        = says нет героя
        Арно: /challenge Арно
        = says своего
        Вера: /challenge Арно
        = says /hero
        Арно: /challenge Берта; шахматы
        = says шахматы
    """)


async def test_allies_may_fight_a_duel(table):
    await table.play("""
        Арно: /hero Арно; сторона: Свет
        Берта: /hero Берта; сторона: Свет
        Арно: [Бросить вызов]
        Берта: [Принять вызов]
        Берта: /surrender
        = winners Арно
    """)


async def test_a_campaigns_wounds_and_its_fallen_hold_for_a_challenge(table):
    await table.play("""
        Админ: /campaign on
        Админ: /fight generic
        Админ: /referee
        Арно: /join Арно
        Берта: /join Берта
        Админ: /begin
        Админ: /set Арно урон 1
        Админ: /set Берта урон 99
        Берта: /challenge Арно
        Арно: [Принять вызов]
        = toast Берта; phase over
        Админ: /rest Берта
        Арно: [Принять вызов]
        = phase combat; Арно.damage 1; Берта.damage 0
    """)


async def test_a_sheet_that_waits_for_a_master_does_not_fight(table):
    await table.play(f"""
        Админ: /approval on
        {CHALLENGED}
        Берта: [Принять вызов]
        = phase lobby; says одобрит
    """)
    assert not table.last["fighters"]


@pytest.mark.parametrize("who", ["Арно", "Берта"])
async def test_a_challenge_goes_with_either_players_data(table, who):
    erase = f"{who}: /erase\n{who}: [Мои данные]\n{who}: [Да, стереть]\n"
    await table.play(f"{CHALLENGED}{erase}Берта: [Принять вызов]\n= phase None")
    assert table.seen.toasts


async def test_a_challenger_who_never_wrote_in_the_duel_is_erased_from_it(table):
    await table.play("""
        Городецкий: /hero Арно
        Берта: /hero Берта
        Городецкий: /challenge Берта
        Берта: [Принять вызов]
        Берта: /surrender
        Городецкий: /erase
        Городецкий: [Мои данные]
        Городецкий: [Да, стереть]
        Берта: /log json 1
    """)
    assert "Городецкий" not in table.file[1].decode()
    assert await ratings(table) == {"Берта": 895}
