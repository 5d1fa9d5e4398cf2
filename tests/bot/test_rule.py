"""/rule in the chat."""

import re
from pathlib import Path

import pytest

from nlp import lemma
from rules import house, library
from rules.house.systems import systems
from rules.house.wishes import understand

GUIDE = (Path(__file__).parents[2] / "docs/ru/rule.md").read_text(encoding="utf-8")


async def grant(table, *wishes):
    for wish in wishes:
        await table.play(f"Админ: /rule {wish}\nАдмин: [Применить]\n= says правила изменены")


async def test_the_guides_system_is_set_up_by_messages_and_played_to_a_verdict(table):
    await table.play("Админ: /rule свои")
    await grant(table, *re.findall(r"(?m)^/rule (.+)", GUIDE.split("## ")[1]))
    await table.play("""
        Админ: /fight свои
        Админ: /referee
        Арно: /join Арно; сила 3; броня 1
        Берта: /join Берта; сила 2; броня 2
        Админ: /begin
        Арно: Бью Берту щитом.
        Админ: [Принять]
        Берта: /pass
        = turn Арно
        Арно: Снова наношу Берте удар щитом.
        = blocked; warns unready
        Админ: [Вернуть]
        dice 8 8 8
        Арно: Рублю Берту мечом.
        Админ: [Принять]
        = Берта.damage 9; turn Арно
        Арно: Рублю Берту мечом.
        Админ: [Принять]
        = Берта.damage 18; turn Арно
        Арно: Рублю Берту мечом.
        Админ: [Принять]
        = turn Берта
        Берта: Пытаюсь ударить Арно мечом.
        Админ: [Принять]
        = winners Арно
    """)


async def test_a_wish_beyond_the_book_leads_to_the_own_rules(table):
    await table.play("""
        Админ: /rule удар наносит 1d8+сила
        = says Свои правила; nobutton Применить
        Админ: [Перейти к своим правилам]
        = says 1d8 + сила; says новое число в анкете
        Админ: [Применить]
        Админ: /rule броня уменьшает урон
        = says Свои правила: что изменится
        Админ: /rule дозор: прыжок стоит 1
        = says Ночной Дозор: что изменится
    """)


async def test_changes_add_up_and_are_taken_back_from_the_end(table):
    await grant(table, "прыжок стоит 1")
    first = await table.chat.find("Отменить")
    await grant(table, "бюджет 12")
    await table.press("Админ", first)
    table.check("toast не последнее")
    await table.play("""
        Админ: /rule
        = says прыжок: 3 → 1; says 10 → 12
        Гость: /rule отмена
        = never отменено
        Админ: /rule отмена
        = says 12 → 10
        Админ: /rule отмена
        = says 1 → 3
        Админ: /rule отмена
        = says Отменять нечего
    """)


async def test_waiting_wishes_apply_in_any_order_once_and_only_as_shown(table):
    buttons = []
    for wish in ("прыжок стоит 1", "бюджет 12", "прыжок дороже на 2"):
        await table.play(f"Админ: /rule {wish}")
        buttons.append(await table.chat.find("Применить"))
    await table.press("Гость", buttons[1])
    table.check("silent")
    for button, check in zip(
        (1, 0, 0, 2), ("says 12", "says 3 → 1", "toast уже", "says изменится"), strict=True
    ):
        await table.press("Админ", buttons[button])
        table.check(check)


async def test_a_referees_wish_is_for_their_fight_alone(table):
    await table.play("""
        Судья: /fight dozor
        Судья: /referee
        Судья: /rule бюджет 12
        = says только в этом бою
        Судья: [Применить]
        Антон: /join Антон; маг
        = Антон.budget 12
        Судья: [Отменить]
        = Антон.budget 10
        Админ: /rule
        = never Изменено
    """)


async def test_the_editor_changes_a_price_by_buttons_or_a_typed_value(table):
    await table.play("""
        Админ: /rule
        Админ: [Цены]
        Админ: [Прыжок]
        Админ: [1]
        = says прыжок: 3 → 1
        Админ: [Применить]
        Админ: /rule
        Админ: [Цены]
        Админ: [Бег]
        Админ: [Другое…]
        Админ: 2,5
        = says бег: 3 → 2,5
        Админ: /rule
        Админ: [Другие правила]
        Админ: [Свои правила]
        Админ: [Эффекты]
        Админ: [Добавить]
        Админ: укус отравляет
        = says Эффект · яд
    """)


@pytest.mark.parametrize("system", systems(), ids=lambda system: system.key)
async def test_a_ready_system_is_chosen_by_a_button_and_then_amended(table, system):
    await table.play(f"""
        Админ: /rule
        Админ: [Готовые системы]
        Админ: [{system.title}]
        Админ: [Применить]
        Админ: /rule бюджет 7
        = says {system.title}: что изменится
    """)


@pytest.mark.parametrize("start", ["", "/rule ", "```toml\n"])
async def test_pasted_rules_work_like_a_file_and_export_briefly(table, start):
    await table.send("Админ", f"{start}extends = «дозор»\n[prices]\nпрыжок = 1")
    await table.play("""
        = says прыжок: 3 → 1
        Админ: [Применить]
        Админ: /rule
        Админ: [Скачать только изменения]
    """)
    text = table.file[1].decode()
    assert (house.load(text).settings, "strike" in text) == ({"prices": {"jump": 1}}, False)


def test_every_example_in_the_guides_tables_is_understood():
    own, ready = (re.findall(r"(?m)^\|(.+?)\|(.+)\|", part) for part in GUIDE.split("## ")[2:])
    for name, cell in (*(("свои", cell) for _, cell in own), *ready):
        for wish in re.findall("`(.+?)`", cell):
            assert understand(library.find(name.strip(" `")), {}, wish, lemma).settings, wish


HARVEST = "Кровавая жатва — заклинание 3 уровня, урон 3"


async def fight(table, book, first, second):
    await grant(table, f"{book}: {HARVEST}")
    await table.play(f"""
        Судья: /fight {book}
        Судья: /referee
        Антон: /join Антон; {first}
        Марго: /join Марго; {second}
        Судья: /begin
    """)


async def test_a_house_spell_has_its_level_and_damage_in_the_night_watch(table):
    await fight(table, "dozor", "маг; уровень 2", "маг; уровень 4")
    await table.play("""
        Антон: Стою у фонаря.
        Марго: Жду во дворе.
        Антон: Насылаю на Марго Кровавую жатву.
        = total 3.5; ok
        Судья: [Принять]
        Марго: Отвечаю ему Кровавой жатвой.
        = warns forbidden
        Судья: [Вернуть]
        Марго: Бью Антона кулаком.
        Судья: [Принять]
        = Марго.damage 3
    """)


async def test_a_house_spell_is_a_discipline_in_masquerade(table):
    await fight(table, "masquerade", "од 12; дисциплины: Кровавая жатва 3", "од 8")
    await table.play("""
        Антон: Применяю Кровавую жатву на Марго. Ход!
        Судья: [Принять]
        = Марго.damage 3
    """)


async def test_a_house_spell_has_its_tier_and_damage_in_the_forum_fight(table):
    await fight(table, "fb", "маг", "воин")
    await table.play("""
        Антон: Насылаю на Марго Кровавую жатву.
        = says УС 2
        dice 18
        Антон: /roll
        Судья: [Принять]
        = Марго.damage 3
    """)


async def test_an_answer_that_was_not_understood_may_be_given_once_more(table):
    await table.play("""
        Админ: /rule свои
        Админ: [Действия]
        Админ: [Добавить]
        Админ: Ледяные оковы
        = says Не понял
        Админ: Ледяные оковы — урон 3
        = button Применить
        Админ: ну и хорошо
        = silent
    """)


async def test_a_figure_that_is_not_set_is_shown_in_russian(table):
    await table.play("Админ: /rule свои\nАдмин: [Бюджет и]\n= never None; says дистанция: нет")
