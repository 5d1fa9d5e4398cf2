"""Small things that a player on a phone meets in every fight."""

import re

DUEL = """
    Антон: /fight generic
    Антон: /join Антон
    Глеб: /join Глеб
"""


def called(message):
    return [
        each.extract_from(message.text) for each in message.entities if each.type == "text_link"
    ]


def new_messages(table):
    return [message for message in table.seen.messages if not message.edited]


async def test_the_dice_hash_is_folded_away(table):
    await table.play("Антон: /fight generic")
    (lobby,) = table.seen.messages
    (folded,) = (each for each in lobby.entities if each.type == "expandable_blockquote")
    assert re.search("[0-9a-f]{64}", folded.extract_from(lobby.text).splitlines()[3])


async def test_a_deadline_is_in_moscow_time_for_a_client_that_shows_plain_text(table):
    await table.play(f"{DUEL}Антон: /begin\nАнтон: /postpone 2ч\n= says в 14:00 МСК")


async def test_an_attack_in_the_lobby_is_answered_and_talk_is_not(table):
    await table.play(f"""{DUEL}
        Антон: Бью Глеба кулаком.
        = says Бой ещё не начался; phase lobby
        Антон: ну что, начинаем?
        = silent
    """)


async def test_the_wizard_asks_the_heros_name(table):
    await table.play("""
        Антон: /fight generic
        Ира: [Новый герой]
        = says Как зовут героя?
        Ира: ой, а что тут писать
        = silent
        Ира: Анна де Бейль
        = says Анкета: Анна де Бейль
        Ира: [Готово]
    """)
    assert list(table.last["fighters"]) == ["Анна де Бейль"]


async def test_c16_the_opponent_is_called_to_confirm_and_not_again_to_move(table):
    await table.play(f"{DUEL}Антон: /begin\nАнтон: Бью Глеба.")
    assert list(map(called, new_messages(table))) == [["Глеб"]]
    await table.play("Глеб: [Принять]\n= says Ходит Глеб")
    assert new_messages(table) == []


async def test_c16_the_referee_is_called_again_once_the_die_is_thrown(table):
    await table.play(f"""{DUEL.replace("generic", "fb")}
        Админ: /referee
        Антон: /begin
        Антон: Бью Глеба мечом.
        Антон: [Бросить]
    """)
    assert list(map(called, new_messages(table))) == [["Админ"]]


async def test_c16_a_chat_can_turn_the_calls_off(table):
    await table.play(f"""
        Админ: /settings
        Админ: [Свои]
        Админ: [Звать]
        {DUEL}
        Админ: /referee
        Антон: /begin
        Антон: Бью Глеба.
    """)
    assert list(map(called, new_messages(table))) == [[]]
    await table.play("Админ: [Принять]\n= says Ходит Глеб")
    assert new_messages(table) == []
