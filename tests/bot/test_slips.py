"""What newcomers type by mistake gets an answer that leads somewhere."""

import pytest

FIGHT = """
    Судья: /fight generic
    Судья: /referee
    Антон: /join Антон Городецкий
    Вера: /join Вера
    Судья: /begin
"""


async def test_a_mistyped_command_is_answered_with_the_nearest_one(table):
    await table.play("""
        Вера: /fihgt
        = says Может быть, /fight?
        Вера: /weather
        = silent
        Вера: /stat@other_bot
        = silent
    """)
    await table.whisper("Вера", "/weather")
    table.check("says /help")


@pytest.mark.parametrize("words", ["отмена", "/отмена", "/cancel"])
async def test_cancelling_a_question_undoes_no_turn(table, words):
    await table.play(f"""{FIGHT}
        Антон: /pass
        Судья: /postpone
        Судья: {words}
        = says Вопрос снят; turn Вера
        Судья: 2 дня
        = silent
        Судья: /отмена
        = turn Антон Городецкий
    """)


@pytest.mark.parametrize(
    ("typed", "term"),
    [("1 месяц", "1 месяц"), ("на сутки", "1 день"), ("до завтра", "1 день"), ("5М", "5 минут")],
)
async def test_a_term_is_read_by_its_whole_word(table, typed, term):
    await table.play(f"{FIGHT}Вера: /postpone {typed}\n= says отложен на {term} (")


async def test_an_unclear_term_gets_buttons_and_the_chatter_after_it_gets_nothing(table):
    await table.play(f"""{FIGHT}
        Вера: /postpone 30 секунд
        = says Не понял срок
        Вера: ну вот
        = silent
        Вера: [3 часа]
        = says отложен на 3 часа
    """)


async def test_skipping_and_passing_point_to_the_way_that_works(table):
    await table.play(f"""{FIGHT}
        Судья: /pass
        = says /skip; turn Антон Городецкий
        Судья: /referee -
        Вера: /skip
        = says через 72 ч
    """)


async def test_set_knows_a_fighter_by_one_word_of_the_name(table):
    await table.play(f"{FIGHT}Судья: /set Антон урон 2")
    assert table.last["fighters"]["Антон Городецкий"]["damage"] == 2


async def test_rules_open_at_the_topic_asked_for(table):
    await table.play("""
        Вера: /fight dozor
        Вера: /rules щит
        = says Щиты; nobutton Щиты
        Вера: /rules абракадабра
        = says Не знаю правил
    """)


async def test_the_menu_reaches_the_settings_erasing_and_a_new_fight(table):
    await table.play(f"""{FIGHT}
        Судья: /end
        Судья: /menu
        = button Новый бой
        Судья: [Настройки]
        = says Настройки чата
        Судья: [Удалить данные]
        = says Что стереть?
    """)


async def test_a_choice_of_the_builder_may_be_typed(table):
    await table.play("""
        Вера: /fight dozor
        Вера: [Вступить]
        Вера: Оборотень
        = says Уровень?
        Вера: сейчас подумаю
        = silent
        Вера: 4
        = says Уровень: 4
    """)


@pytest.mark.parametrize(
    ("typed", "name", "echo"),
    [
        ("Антон маг 4 уровня с пистолетом", "Антон", "маг, уровень 4"),
        ("Антон маг с пистолетом", "Антон", "Не понял «с пистолетом»"),
        ("Вера оборотень, нож", "Вера", "оборотень"),
        ("Анна де Бейль", "Анна де Бейль", "уровень 5"),
        ("Тёмный Маг; уровень 3", "Тёмный Маг", "уровень 3"),
    ],
)
async def test_a_sheet_without_semicolons_is_not_all_name(table, typed, name, echo):
    await table.play(f"Вера: /fight dozor\nВера: /join {typed}\n= says {echo}")
    assert list(table.last["fighters"]) == [name]


async def test_a_latecomer_is_refused_before_building_a_sheet(table):
    await table.play("""
        Антон: /fight dozor
        Антон: /join Антон
        Вера: /join Вера
        Антон: /begin
        Антон: Стою у фонаря в сером плаще.
        Вера: Жду на другом краю двора.
        Олег: /join
        = warns forbidden; nobutton Дальше
    """)


async def test_a_signed_number_moves_a_figure_from_where_it_stands(table):
    await table.play(f"""{FIGHT}
        Судья: /set Вера урон 2
        Судья: /set Вера урон +1 за падение
        = Вера.damage 3
        Судья: /set Вера урон -2
        = Вера.damage 1
    """)


async def test_a_signed_figure_is_set_and_not_moved(table):
    await table.play("""
        Судья: /fight fb
        Судья: /referee
        Вера: /join Вера
        Олег: /join Олег
        Судья: /begin
        Судья: /set Вера поправка -2
        Судья: /set Вера поправка -1
        = says → −1
    """)


async def test_a_roll_before_the_post_is_said_not_to_count(table):
    await table.play("""
        Торин: /fight fb
        Торин: /join Торин
        Лира: /join Лира
        Торин: /begin
        Торин: /roll
        = says Не в счёт хода
    """)


async def test_the_real_introduction_is_kept_after_a_hasty_one(table):
    await table.play(f"""
        Антон: /fight dozor
        Антон: /join Антон
        Вера: /join Вера
        Антон: /begin
        Антон: привет, я готов
        Антон: {"Серый плащ, усталые глаза, старые наушники. " * 6}
        Антон: /log json
    """)
    assert "усталые глаза" in table.file[1].decode()
