"""Making heroes outside a fight, the roster, and a master's approval of sheets."""

from bot.models.hero import Hero
from bot.storage import heroes
from rules.engine.state import User

GENERIC = "Админ: /fight generic\nАдмин: /end"


async def test_a_hero_is_made_changed_and_shown_to_anybody(table):
    await table.play(f"""{GENERIC}
        Берта: /герой Берта; здоровье 7; прозвища: Рыжая
        = says Новый герой; says здоровье 7
        Берта: /hero Берта; снаряжение: меч
        = never Новый герой
        Арно: /hero рыжая
        = says здоровье 7; says меч; says Игрок: Берта; says Опыт: 0; says 0 побед
        Арно: /hero Берта; здоровье 1
        = says герой другого игрока
        Арно: [✎ Анкета]
        = toast герой другого игрока
        Арно: /герои
        = says В этом чате 1 герой
        Админ: /fight generic
        Берта: /join Рыжая
        = says Берта, также Рыжая; says здоровье 7
    """)


async def test_a_hero_is_built_and_changed_by_buttons_alone(table):
    await table.play("""
        Берта: /start
        Берта: [Герои]
        Берта: [Создать героя]
        Берта: [Дозор]
        Берта: [оборотень]
        Берта: [4]
        Берта: [Дальше]
        Берта: Серая Тень
        Берта: [Готово]
        = says Серая Тень; says оборотень; says уровень 4
        Арно: /fight dozor
        Берта: /hero Серая Тень
        Берта: [✎ Анкета]
        Берта: [✎ уровень]
        Берта: [3]
        Берта: [Готово]
        Берта: [Вступить]
        = says Серая Тень; says уровень 3
    """)


async def test_the_builder_never_replaces_a_namesake(table):
    await table.play(f"""{GENERIC}
        Берта: /hero Берта; здоровье 7
        Берта: /hero
        Берта: [Создать героя]
        Берта: [Готово]
        = says уже есть
        Берта: /hero Берта
        = says здоровье 7
    """)


async def test_each_rulebook_keeps_its_own_fields_and_all_share_the_nicknames(table):
    await table.play("""
        Админ: /fight dozor
        Саша: /join Саша; пол: ж; уровень 2; прозвища: Лиса
        Админ: /end
        Админ: /fight generic
        Саша: [Вступить]
        = says Саша, также Лиса (она); says анкеты ещё не было
        Саша: /join Саша; здоровье 9
        = says также Лиса (она); says здоровье 9
        Саша: /hero Саша; прозвища: Сова
        Админ: /end
        Админ: /fight dozor
        Саша: /join Саша
        = says также Сова; says уровень 2
    """)


async def test_a_sheet_pasted_in_private_finds_its_rulebook(table):
    await table.whisper("Влад", "/hero Влад\nКлан: Бруха\nОД: 14\nДисциплины: стремительность 2")
    table.check("says Бруха; never Не понял")
    await table.whisper("Влад", "/hero Олаф; здоровье 8")
    table.check("says нескольким правилам")
    await table.whisper("Влад", "/heroes")
    table.check("says У вас 2 героя")
    await table.play("""
        Арно: /heroes
        = says пока нет
        Арно: /fight masquerade
        Влад: /join Влад
        = says Бруха
        Арно: /end
        Арно: /fight generic
        Влад: /join Олаф
        = says здоровье 8
    """)


async def test_a_wrong_field_opens_the_builder_and_keeps_the_rest(table):
    await table.play("""
        Арно: /fight dozor
        Берта: /hero Берта; оборотень; уровень 40
        = says Уровень
        Берта: [5]
        Берта: [Готово]
        = says оборотень; says уровень 5
    """)


async def test_the_roster_pages(table):
    chat, owner = table.chat.place.chat, User(id=7, name="Игрок")
    crowd = (Hero(chat=chat, owner=owner, name=f"Герой {n:03}") for n in range(500))
    await table.chat.app.services.db.commit(map(heroes.add, crowd))
    await table.play("""
        Арно: /heroes
        = says 500 героев; says Герой 009; never Герой 010
        Арно: [Дальше]
        = says Герой 010
        Арно: /heroes 999
        = says Герой 499; nobutton Дальше
        Арно: [Герой 495]
        = says Игрок: Игрок
    """)


async def test_a_player_removes_a_mistyped_hero_and_nobody_elses(table):
    await table.play("""
        Берта: /hero Брета
        Арно: [Убрать]
        = toast только админы
        Берта: [Убрать]
        Берта: [Да, убрать]
        Арно: /fight generic
        Берта: /join
        = nobutton Брета
    """)


async def test_a_new_sheet_waits_for_one_tap_of_a_master(table):
    await table.play("""
        Антон: /approval on
        = says только админы
        Админ: /campaign
        Админ: [Включить проверку]
        Админ: /fight dozor
        Антон: /join Антон; маг; уровень 1
        = says на проверку; says уровень 1
        Антон: [Одобрить]
        = toast только админы
    """)
    assert not table.last["fighters"]
    await table.play("""
        Админ: [Одобрить]
        = says одобрена; Антон.damage 0
        Антон: /join Антон; сторона: Свет
        = never на проверку
    """)


async def test_until_a_change_is_approved_the_old_sheet_fights(table):
    await table.play("""
        Админ: /fight dozor
        Антон: /join Антон; маг; уровень 6
        Админ: /end
        Админ: /approval on
    """)
    await table.whisper("Антон", "/hero Антон; уровень 1")
    await table.play("""
        Админ: /fight dozor
        Антон: [Вступить]
        = says Стало: маг; says в бою прежняя
        Админ: [Отклонить]
        Антон: /join Антон
        = says отклонил; nobutton Одобрить
    """)
    assert (await table.chat.session()).board.fighter("Антон").own.level == 6


async def test_a_master_approves_only_the_sheet_that_they_were_shown(table):
    await table.play("Админ: /approval on\nАнтон: /hero Антон; уровень 6")
    shown = await table.chat.find("Одобрить")
    await table.play("Антон: /hero Антон; уровень 1")
    await table.press("Админ", shown)
    table.check("toast заменена")


async def test_what_an_introduction_adds_waits_for_a_master_too(table):
    await table.play("""
        Админ: /fight dozor
        Антон: /join Антон
        Марго: /join Марго
        Админ: /approval on
        Админ: /begin
        Антон: Я маг первого уровня, и я выхожу на пустырь за гаражами.
        Антон: [В анкету]
        = says на проверку
    """)
    assert (await table.chat.session()).board.fighter("Антон").own.level != 1
    await table.play("Админ: [Одобрить]")
    assert (await table.chat.session()).board.fighter("Антон").own.level == 1


async def test_looking_at_a_hero_makes_no_twin_and_does_not_change_who_joins(table):
    await table.play(f"""{GENERIC}
        Лира: /hero Лира Серая; прозвища: Тень
        Лира: /hero Тень; здоровье 8
        Лира: /hero Гром
        Арно: /hero Лира
        = says Лира Серая; says здоровье 8; never Новый герой
        Лира: /hero Лира Серая
        Админ: /fight generic
        Лира: [Вступить]
        = Гром.damage 0
    """)


async def test_a_private_edit_reaches_a_groups_card_when_its_player_asks(table):
    await table.play(f"{GENERIC}\nБерта: /hero Берта; здоровье 7")
    await table.whisper("Берта", "/hero Берта; здоровье 9")
    table.check("never нескольким")
    await table.play("Берта: /hero Берта\n= says здоровье 9")
