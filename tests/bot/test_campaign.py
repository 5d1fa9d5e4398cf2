"""What lasts from fight to fight, and what a master does about it."""

import pytest

from bot.telegram.parsing.gifts import Gifts, parse_gifts
from rules import library


def fight(rulebook="generic", berta="Берта"):
    return f"""
        Админ: /fight {rulebook}
        Админ: /referee
        Арно: /join Арно
        Берта: /join {berta}
        Админ: /begin
    """


def wounded(rulebook="generic", berta="Берта; здоровье 5", damage=2):
    return f"""
        Админ: /campaign on
        {fight(rulebook, berta)}
        Админ: /set Берта урон {damage}
        Админ: /end
    """


async def own(table, name="Берта"):
    return (await table.chat.session()).board.fighter(name).own


async def rows(table, name):
    return await table.chat.app.services.db.rows(f"SELECT * FROM {name}")


@pytest.mark.parametrize("rulebook", library.names())
async def test_wounds_and_gifts_reach_the_next_fight_after_a_restart(table, rulebook):
    await table.play(f"{wounded(rulebook, 'Берта')}\nАдмин: /give Берте меч")
    await table.restart()
    await table.play(f"{fight(rulebook)}\n= Берта.damage 2; Арно.damage 0")
    assert "меч" in (await table.chat.session()).book.describe(await own(table))


async def test_a_chat_of_duels_sees_nothing_of_it(table):
    await table.play(f"""{fight()}
        Админ: /set Берта урон 2
        Админ: /end
        = never кампани; nobutton Отдых
        {fight()}
        = Берта.damage 0
    """)


async def test_a_new_sheet_neither_heals_nor_restocks(table):
    await table.play(f"""Админ: /campaign on
        {fight("masquerade", "Берта; хиты 5; кровь 10")}
        Админ: /set Берта урон 2
        Админ: /set Берта кровь 4
        Админ: /end
        Админ: /fight masquerade
        Берта: /join Берта; хиты 5; кровь 15
        = says кровь 4; nobutton Одобрить
        Берта: /join Берта; хиты 50
        = says прибавляет ему здоровья
    """)
    assert ((await own(table)).hits, (await own(table)).blood) == (3, 4)
    await table.whisper("Берта", "/rest Берта")
    await table.play("Берта: /hero Берта\n= says урон 2")


async def test_a_spent_gift_is_gone_and_a_spent_thing_returns_with_a_rest(table):
    await table.play(f"""Админ: /campaign on
        Берта: /hero Берта; снаряжение: эликсир, нож
        Админ: /give Берта метательный нож
        {fight("dozor")}
        Админ: /set Берта снаряжение нож
        Админ: /end
        = says потрачено: эликсир
        Админ: /fight dozor
        Берта: /join Берта; снаряжение: зелье, нож
        = says на проверку
        Админ: [Отклонить]
    """)
    assert [item.name for item in (await own(table)).gear] == ["нож"]
    await table.play("Админ: /отдых Берта")
    assert [item.name for item in (await own(table)).gear] == ["эликсир", "нож"]


async def test_whoever_fell_is_told_why_they_cannot_join(table):
    await table.play(f"""{wounded(damage=5)}
        Админ: /fight generic
        Берта: /join Берта
        = says Нужен отдых
        Админ: [Отдых всем]
        Берта: /join Берта
        = Берта.damage 0
        Админ: [Отменить]
        = says Нужен отдых
    """)
    assert not table.last["fighters"]


async def test_a_masters_changes_are_logged_and_taken_back_once(table):
    await table.play(f"""{wounded()}
        Берта: /give Берта опыт 10
        = says только админы
        Админ: [🎁 Берта]
        Админ: [Опыт +10]
        = says опыт +10, всего 10
    """)
    first = await table.chat.find("Отменить")
    await table.play("""
        Админ: /give Берта опыт 5, щит и меч
        Админ: /give Берта -щит
        Админ: /give Берта опыт -100
        = says от 0
    """)
    await table.press("Берта", first)
    table.check("toast только админы")
    await table.press("Админ", first)
    await table.press("Админ", first)
    await table.play("""
        = toast уже отменено
        Арно: /hero Берта
        = says Опыт: 5; says мастера: меч; says урон 2
        Арно: [Журнал]
        = says бой: урон 2; says (Админ) — отменено; says изъято: щит
    """)


@pytest.mark.parametrize(
    ("typed", "gifts"),
    [
        ("10 опыта", Gifts(10)),
        ("Опыт: −5.", Gifts(-5)),
        ("-опыт 5", Gifts(-5)),
        ("+3 xp и меч (урон 2, серебро)", Gifts(3, ("меч (урон 2, серебро)",))),
        ("опытный образец; — щит", Gifts(0, ("опытный образец",), ("щит",))),
    ],
)
def test_gifts_as_they_are_typed(typed, gifts):
    assert parse_gifts(typed) == gifts


async def test_undo_takes_an_ending_back_and_redo_writes_it_again(table):
    await table.play(f"""{wounded()}
        Админ: /give Берта опыт 3
        Админ: /undo
        Арно: /hero Берта
        = says Раны: нет; says Опыт: 3
        Админ: /rest Берта
        = says сейчас в бою
        Админ: /redo
        Арно: /hero Берта
        = says урон 2
        Админ: /rest Берта
        Админ: /undo
        = says был отдых; phase over
        Админ: /hero Берта
        Админ: [Журнал]
        Админ: [Отменить № 4]
        Админ: /undo
        = phase combat
    """)


async def test_a_cancelled_lobby_writes_nothing(table):
    await table.play("""
        Админ: /fight generic
        Админ: /referee
        Берта: /join Берта
        Админ: /campaign on
        Админ: /set Берта урон 2
        Админ: /end
        Арно: /hero Берта
        = says Раны: нет
    """)
    assert not await rows(table, "hero_changes")


async def test_a_hero_is_in_one_campaign_fight_at_a_time(table):
    await table.play(wounded())
    home = table.chat.place
    table.chat.place = topic = home._replace(topic=5)
    await table.play("Админ: /fight generic\nБерта: /join Берта\n= Берта.damage 2")
    table.chat.place = home
    await table.play("""
        Админ: /undo
        = says уже в другом бою; phase over
        Админ: /fight generic
        Берта: /join Берта
        = says уже в другом бою
        Админ: /rest Берта
    """)
    table.chat.place = topic
    await table.play("Берта: /status\n= Берта.damage 0\nБерта: /surrender")
    table.chat.place = home
    await table.play("Берта: /join Берта\n= Берта.damage 0")


async def test_an_ending_by_leaving_the_chat_is_written_too(table):
    await table.play(f"Админ: /campaign on\n{fight()}\nАдмин: /set Берта урон 2")
    await table.send("Арно", left_chat_member=table.chat.user("Арно"))
    await table.play("= phase over\nБерта: /hero Берта\n= says урон 2")


async def test_a_player_alone_in_a_lobby_cannot_heal_their_hero(table):
    await table.play(f"""{wounded()}
        Берта: /fight generic
        Берта: /join Берта
        Берта: /set Берта урон 0
        = Берта.damage 2
    """)


async def test_another_chat_knows_the_sheet_and_none_of_the_rest(table):
    await table.play(f"{wounded()}\nАдмин: /give Берта опыт 7, меч")
    take_back, users = await table.chat.find("Отменить"), dict(table.chat.users)
    await table.chat.fresh_chat()
    table.chat.users.update(users)
    take_back[0].chat = table.chat.place.chat
    await table.press("Админ", take_back)
    await table.play(f"""
        = toast больше нет
        Админ: /campaign on
        {fight()}
        = Берта.damage 0
        Арно: /hero Берта
        = says здоровье 5; says Опыт: 0; never меч
    """)


async def test_erasing_takes_a_players_heroes_a_masters_name_and_a_chats_all(table):
    await table.play(f"{wounded()}\nАдмин: /give Арно опыт 7")
    for who in ("Берта", "Админ"):
        await table.play(f"{who}: /erase\n{who}: [Мои]\n{who}: [Да]")
    for name in ("heroes", "hero_aliases", "hero_changes", "hero_seats"):
        stored = str([tuple(row) for row in await rows(table, name)]).lower()
        assert "берт" not in stored
        assert "админ" not in stored
    await table.play("Админ: /erase\nАдмин: [чата]\nАдмин: [Да]")
    assert [row["chat"] for row in await rows(table, "heroes")] == [table.chat.users["Арно"]]
    assert not await rows(table, "hero_changes")


async def test_used_spells_and_items_of_the_forum_fight_stay_used(table):
    await table.play("""
        Админ: /campaign on
        Админ: /fight fb
        Админ: /referee
        Берта: /join Берта; маг; заклинания: волшебная стрела; особые: бомба (взрыв)
        Арно: /join Арно
        Админ: /give Берта огонь алхимика (урон -2, ослепление 2), 100 монет
        Админ: /begin
        dice 15 15
        Берта: Отступив на шаг, выпускаю в Арно волшебную стрелу.
        Берта: [Бросить]
        Админ: [Принять]
        Арно: /pass
        Берта: Бросаю в Арно огонь алхимика.
        Берта: [Бросить]
        Админ: [Принять]
        Админ: /set Берта предметы бомба
        Админ: /end
        = says огонь алхимика
        Админ: /fight fb
        Берта: /join Берта
    """)
    berta = await own(table)
    assert [(item.name, item.left) for item in berta.items] == [("бомба", 0), ("монет", 100)]
    assert (berta.spent_spells, berta.casts) == (("волшебная стрела",), 1)


async def test_a_pool_of_the_house_rules_lasts(table):
    await table.upload(
        "Админ", "rules.toml", 'extends = "generic"\n[pools."мана"]\nsize = 10\n'.encode()
    )
    await table.play(f"""Админ: [Применить]
        Админ: /campaign on
        {fight()}
        Админ: /set Берта мана 3
        Админ: /end
        {fight(berta="Берта; мана 20")}
    """)
    assert ((await own(table)).pools, (await own(table, "Арно")).pools) == (
        {"мана": 3},
        {"мана": 10},
    )


async def test_a_latecomer_brings_their_wounds_and_creatures_are_no_heroes(table):
    await table.play(f"""{wounded()}
        Админ: /fight generic
        Админ: /referee
        Арно: /join Арно
        Админ: /npc Скелет
        Админ: /begin
        Берта: /join Берта
        Админ: [Согласен]
        = Берта.damage 2
        Админ: /set Берта урон 3
        Админ: /end
        Арно: /heroes
        = says 2 героя; says урон 3
    """)


async def test_a_fight_does_not_begin_lost_when_the_rules_change_in_its_lobby(table):
    await table.play(f"""{wounded(berta="Берта")}
        Судья: /fight generic
        Судья: /referee
        Арно: /join Арно
        Берта: /join Берта
    """)
    await table.upload("Судья", "rules.toml", b'extends = "generic"\nhealth = 2\n')
    await table.play("Судья: [Применить]\nСудья: /begin\n= says Нужен отдых; phase lobby")


async def test_a_player_who_referees_their_own_fight_cannot_heal_in_it(table):
    await table.play(f"""{wounded()}
        Берта: /fight generic
        Берта: /referee
        Берта: /join Берта
        Берта: /join Чучело
        Берта: /begin
        Берта: /set Берта урон 0
        = Берта.damage 0
        Берта: /end
        = says Берта: урон 2
    """)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/give Берта 10", "Кому и что"),
        ("/give Берта опыт много", "целое число"),
        ("/give Берта -меч", "только выданное"),
        ("/give Никто меч", "нет героя"),
        ("/hero ;;;", "Начните с имени"),
        ("/campaign ну", "/campaign on"),
    ],
)
async def test_a_slip_is_named_and_changes_nothing(table, typed, answer):
    await table.play(f"Берта: /hero Берта\nАдмин: {typed}")
    assert answer in table.text
    assert not await rows(table, "hero_changes")
