from bot.storage.database import Place
from tests.support.fights import DUEL


async def test_any_text_in_private_is_priced(table):
    await table.whisper("Гость", "Отпрыгиваю и дважды стреляю.")
    table.check("says 9 из 10")


async def test_a_draft_is_priced_against_the_real_position_and_nothing_is_recorded(table):
    before = await table.play(DUEL + "Антон: Ухожу в Сумрак.\nСудья: [Принять]")
    await table.whisper("Антон", "Стреляю ей в ногу из пистолета.")
    table.check("says 3 из 14; warns unready; total None")
    assert [m.chat for m in table.seen.messages] == [table.chat.users["Антон"]]
    assert (table.last["turn"], table.last["fighters"]) == (before["turn"], before["fighters"])


async def test_check_in_a_group_opens_no_draft(table):
    await table.play(DUEL + "Антон: /check Отпрыгиваю.\n= says 3 из 10; total None")


async def test_a_whole_fight_can_be_played_alone_in_private(table):
    table.chat.place = Place(table.chat.user("Я")["id"])
    await table.play("""
        Я: /fight dozor
        Я: /join Антон
        Я: /join Марго
        Я: /begin
        Я: В плаще.
        Я: В куртке.
        Я: Бью её кулаком.
        Я: [Принять]
        = turn Марго
    """)
