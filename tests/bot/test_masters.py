import pytest

from bot.storage import chats

LOBBY = """
    Судья: /fight generic
    Судья: /referee
    Лира: /join Лира
    Борис: /join Борис
"""
FIGHT = f"{LOBBY}Судья: /begin\n"
RULES = b'extends = "generic"\n[prices]\njump = 1\n'


async def stored(table):
    return await chats.settings(table.chat.app.services.db, table.chat.place.chat)


async def test_c19_a_master_teaches_for_good_until_dismissed(table):
    await table.play(f"""{FIGHT}
        Судья: /master Судья
        = says только админы
        Судья: /master
        Судья: [+ Судья]
        = toast только админы
        Админ: [+ Судья]
        = says Судья теперь мастер
        Судья: /end
        Судья: /teach салютовать = удар
        = says Запомнил; never только в этом бою
        Судья: /master Лира
        = says только админы
        Админ: /master снять Судья
        Судья: /teach бить = не действие
        = says только судья
    """)
    assert [each.phrase for each in (await stored(table)).taught] == ["салютовать"]


async def test_a_reply_names_a_master_who_never_fought_and_erasing_forgets_them(table):
    hello = await table.send("Гость", "привет")
    await table.send("Админ", "/master", reply_to_message=hello)
    assert list((await stored(table)).masters.values()) == ["Гость"]
    await table.play("Гость: /erase\nГость: [Мои данные]\nГость: [Да, стереть]")
    assert not (await stored(table)).masters


@pytest.mark.parametrize("name", ["@someone", "Никто"])
async def test_an_unknown_name_appoints_nobody(table, name):
    await table.play(f"{FIGHT}Админ: /master {name}\n= says Не знаю точно")
    assert not (await stored(table)).masters


async def test_c19_a_referees_word_outranks_the_chats_for_one_fight(table):
    await table.play(f"""
        Админ: /teach салютовать = удар
        {FIGHT}
        Судья: /teach салютовать = не действие
        = says только в этом бою
        Лира: /teach
        = says не действие (на этот бой)
        Лира: Салютую и прыгаю.
        = total 3
        Судья: /end
        {FIGHT}
        Лира: Салютую и прыгаю.
        = total 6
    """)


async def test_c19_a_referees_file_and_reset_change_their_fight_alone(table):
    await table.upload("Админ", "rules.toml", b'extends = "generic"\n[prices]\njump = 2\n')
    await table.play(f"Админ: [Применить]\n{FIGHT}Лира: Прыгаю.\n= total 2")
    before = await stored(table)
    await table.upload("Судья", "rules.toml", RULES)
    await table.play("""
        = says только в этом бою
        Судья: [Применить]
        = total 1; says только в этом бою
        Судья: /settings
        Судья: [Сбросить]
        Судья: [Да, сбросить]
        = total 3
        Судья: /settings dozor
        Судья: [без подтверждения]
        = toast только своего боя
    """)
    assert await stored(table) == before


async def test_a_referees_change_reaches_the_sheets_only_in_the_lobby(table):
    await table.play(LOBBY)
    await table.upload("Судья", "rules.toml", b'extends = "generic"\nbudget = 12')
    await table.play("Судья: [Применить]\nСудья: /begin\n= Лира.budget 12")
    await table.upload("Судья", "rules.toml", b'extends = "generic"\nbudget = 5')
    await table.play("Судья: [Применить]\n= toast бой уже начался; Лира.budget 12")
