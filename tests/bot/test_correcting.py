"""Putting a card right in one tap, or in words."""

import pytest

DUEL = """
    Судья: /fight dozor
    Судья: /referee
    Антон: /join Антон; снаряжение: пистолет, нож; заклинания: Фриз
    Глеб: /join Глеб
    Судья: /begin
    Антон: Жду во дворе, в сером плаще.
    Глеб: Стою напротив, в тёмной куртке.
"""
POST = "Антон: Прыгаю вперёд и бью Глеба кулаком в живот."


def lines(table):
    """The priced lines of the card that the last step showed, without their quotations."""
    card = next(text for text in table.last["replies"] if " из " in text.partition("\n")[0])
    return [line[3:].partition(" «")[0] for line in card.splitlines() if line[0:1].isdigit()]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("-прыжок", ["удар, корпус"]),
        ("− Прыжок.", ["удар, корпус"]),
        ("убрать прыжок", ["удар, корпус"]),
        ("- прыжок + блок", ["удар, корпус", "блок"]),
        ("-прыжок\\n+уворот", ["удар, корпус", "уклонение"]),
        ("- прыжок, удар", []),
        ("+ фаер в голову", ["прыжок", "удар, корпус", "Файербол, голова"]),
        ("+ 2 шага", ["прыжок", "удар, корпус", "2 шага"]),
        ("блок и два удара", ["блок", "удар ×2, корпус"]),
        ("удар х3 в голову", ["удар ×3, голова"]),
        ("Щит, прыжок, удар по ноге", ["Щит", "прыжок", "удар, конечность"]),
        ("не прыжок, а присед", ["удар, корпус", "присед"]),
        ("прыжок -> 2 шага", ["удар, корпус", "2 шага"]),
        ("щит вместо прыжка", ["удар, корпус", "Щит"]),
        ("прыжка не было", ["удар, корпус"]),
        ("удар в голову, а не в корпус", ["прыжок", "удар, голова"]),
        ("добавь ещё фразу, пожалуйста", ["прыжок", "удар, корпус", "фраза"]),
        ("+ подсечька", ["прыжок", "удар, корпус", "подсечка"]),
    ],
)
async def test_c18_a_reply_is_read_as_people_type_it(table, reply, expected):
    await table.play(f"{DUEL}{POST}\nСудья> {reply}\n= says ✎ Судья")
    assert lines(table) == expected


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        ("Судья> + кульбит", "Не понял «кульбит»"),
        ("Судья> прыжок, кульбит", "Не понял «кульбит»"),
        ("Судья> второй удар не считаем", "Не понял"),
        ("Судья> - выстрел", "нет действия «выстрел»"),
        ("Судья> прыжок, удар", "так и есть"),
        ("Антон> + кульбит", "Не понял «кульбит»"),
        ("Глеб> - прыжок", "правят его автор и судья"),
    ],
)
async def test_c18_a_reply_that_changes_nothing_says_why(table, step, answer):
    await table.play(f"{DUEL}{POST}\n{step}\n= total 6; says {answer}")


@pytest.mark.parametrize("step", ["Судья> сейчас посмотрю", "Зритель> - прыжок", "Зритель> + ого"])
async def test_c18_talk_in_reply_to_a_card_gets_no_answer(table, step):
    await table.play(f"{DUEL}{POST}\n{step}\n= total 6; silent")


async def test_c18_the_authors_speech_in_reply_to_the_card_joins_the_post(table):
    await table.play(f"{DUEL}{POST}\nАнтон> — Получай!\n= total 7")


async def test_c18_a_draw_that_is_added_goes_before_the_shot(table):
    await table.play(f"{DUEL}Антон: Стреляю в Глеба.\n= blocked\nСудья> + достать\n= ok; total 6")


async def test_c18_one_of_several_blows_is_removed(table):
    await table.play(f"{DUEL}Антон: Трижды бью Глеба кулаком.\nСудья> - удар\n= total 6")


async def test_the_editor_stays_open_between_changes(table):
    await table.play(f"""{DUEL}{POST}
        Судья: [Исправить]
        Судья: [убрать]
        = total 3; says Что исправить?; ok
        Судья: [✎ удар]
        Судья: [×2]
        = total 6; button • ×2
        Судья: [голова]
        Судья: [Принять]
        = says удар в голову ×2
    """)


async def test_adding_a_spell_offers_the_authors_first_and_then_the_catalogue(table):
    await table.play(
        f"{DUEL}{POST}\nСудья: [+ другое]\nСудья: [заклинание]\n= says Какое заклинание?"
    )
    assert table.last["buttons"][0] == "Фриз"
    first_page = table.last["buttons"]
    await table.play("Судья: [Ещё »]")
    assert table.last["buttons"] != first_page
    await table.play(f"Судья: [{table.last['buttons'][0]}]\n= total 10; says Что исправить?")


async def test_the_card_lists_nothing_that_a_referee_would_not_count(table):
    await table.play(f"""{DUEL}
        Антон: Кровь вскипела. Не стреляю, хотя вчера стрелял, а бью Глеба кулаком.
        = total 3; nobutton + выстрел; nobutton −
    """)
    assert "Не засчитано" not in table.text
    assert "Сверьте" not in table.text


async def test_c9_a_returned_post_keeps_its_corrections_and_another_post_does_not(table):
    await table.play(f"""{DUEL}{POST}
        Судья> + блок
        Судья: [Вернуть]
        {POST}
        = total 9; says ✎ Судья: + блок
        Судья: [Вернуть]
        Антон: Приседаю за машиной.
        = total 3
    """)


async def test_c11_a_dispute_that_changed_the_turn_says_what_changed(table):
    await table.play(f"""{DUEL}{POST}
        Глеб: [Оспорить]
        Судья> - прыжок
        Судья: [Принять]
        = says ход исправлен (Судья). − прыжок. Было 6, стало 3.
    """)


@pytest.mark.parametrize(
    "steps",
    [
        "Антон: Швыряю огненный шар.\nСудья: [Исправить]\nСудья: [заменить]\nСудья: [превращение]",
        f"{POST}\nСудья> - прыжок",
        "Антон: Бью его в голову.\nСудья: [Исправить]\nСудья: [убрать]",
    ],
)
async def test_no_word_is_offered_to_remember_when_the_correction_was_not_about_it(table, steps):
    await table.play(f"{DUEL}{steps}\n= says ✎ Судья; nobutton Запомнить")
