"""Each ready system, played to a verdict."""

import pytest

from rules import house, library
from rules.house.systems import systems

TEXTS = {system.key: system.text for system in systems()}


@pytest.mark.parametrize(
    ("key", "facts"),
    [
        (
            "armour",
            ["d8 + сила", "вычитается броня цели", "вычитает из неё урон / 2", "уклонение 1"],
        ),
        (
            "energy",
            ["откат 2 хода", "1 раз за бой", "в начале боя 0", "пропуск хода", "вложить до 5"],
        ),
        (
            "magic",
            ["поглотит 4 + воля", "нельзя: движение", "только против", "не больше 3 эффектов"],
        ),
        (
            "tactics",
            ["d20 + ловкость", "Один раз на все", "сначала 6 м", "ответный удар", "кровотечение"],
        ),
    ],
)
def test_the_rules_command_describes_a_system(key, facts):
    book = library.open_rulebook("generic", house.load(TEXTS[key]).settings)
    text = " ".join(line for article in book.articles() for line in article.ours)
    assert [fact for fact in facts if fact not in text] == []


def test_each_system_has_a_title_and_a_sentence_for_its_button():
    assert len({system.title for system in systems()}) == len(TEXTS) == 4
    assert all(20 < len(each.description) < 100 for each in systems())


async def test_armour(table, duel):
    await duel(TEXTS["armour"], lira="сила 4; ловкость 3; броня 1", boris="сила 2; броня 2")
    await table.play("""
        dice 6
        Лира: Не дожидаясь, пока он поднимет топор, рублю его мечом по плечу.
        Судья: [Принять]
        dice 3
        Борис: Едва успеваю заблокировать клинок древком. Рука немеет, но я бью её в ответ.
        = says − 5 блок (10 урон / 2) − 2 броня цели
        Судья: [Принять]
        dice 8 1
        Лира: Уклоняюсь и дважды колю его в грудь.
        Судья: [Принять]
        = Лира.damage 0; Борис.damage 3
        Борис: /pass
        = phase over; winners Лира
    """)


async def test_energy(table, duel):
    await duel(TEXTS["energy"], lira="сила 3", boris="сила 2")
    await table.play("""
        Лира: Я долго смотрела на него. Потом шагнула вперёд и нанесла оглушающий удар в висок.
        = total 2
        Судья: [Принять]
        Борис: В глазах темнеет. Бью её кулаком в живот.
        Судья: [Принять]
        Лира: Наношу сокрушительный удар, вложив в него всю ярость.
        = blocked; says Усилить «сокрушительный удар»
        Лира: [Вложить 1]
        Судья: [Принять]
        = turn Лира; Лира.damage 4; Борис.damage 14
        Лира: Снова бью его сокрушительным ударом.
        = blocked; warns unready; says на откате
        Судья: [Вернуть]
        Лира: Вкладываю 1 очко ярости и рублю его мечом.
        Судья: [Принять]
        Борис: /pass
        = phase over; winners Лира
    """)


async def test_magic(table, duel):
    await duel(TEXTS["magic"], lira="разум 5", boris="разум 1; воля 1")
    await table.play("""
        dice 4
        Лира: Воздух над ладонью дрожит, и я швыряю в Бориса огненный шар.
        Судья: [Принять]
        Борис: Блокирую пламя рукой и ставлю магический щит.
        Судья: [Принять]
        = Борис.damage 8; says поглотит 5
        Лира: Пускаю в него ледяную стрелу.
        Судья: [Принять]
        Борис: /pass
        = Борис.damage 10; says Оковы
        dice 2
        Лира: Бросаю файербол.
        Судья: [Принять]
        Борис: Отпрыгиваю.
        = blocked; warns forbidden
        Судья: [Вернуть]
        Борис: /pass
        = phase over; winners Лира
    """)


async def test_tactics(table, duel):
    await table.play("dice 15 3")
    await duel(TEXTS["tactics"], lira="сила 3; ловкость 2", boris="сила 1")
    await table.play("""
        Лира: Бью его мечом.
        = blocked; warns unready; says До Бориса — 6 м
        Судья: [Вернуть]
        Лира: Бегу к Борису, бью его мечом и парирую.
        dice 10 4
        Лира: [Бросить]
        Судья: [Принять]
        = Борис.damage 7
        Борис: Дважды бью её кулаком.
        dice 13 1 1
        Борис: [Бросить]
        = says 11 (13 + 1 бонус; says Ответный удар Лиры
        Судья: [Принять]
        = Лира.damage 0; Борис.damage 13
        Лира: Рублю его мечом.
        dice 19 1
        Лира: [Бросить]
        = says точное попадание, урон 8
        Судья: [Принять]
        = phase over; winners Лира
    """)
