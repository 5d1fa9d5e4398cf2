from contextlib import suppress

import pytest

from rules import library
from rules.kit.fields import SheetRefusal

OPEN = "Судья: /fight dozor\n"


async def test_a_sheet_is_built_wholly_by_buttons(table):
    await table.play("""
        Вера: /start
        Вера: [Новый бой]
        Вера: [Дозор]
        Вера: [Вступить]
        Вера: [оборотень]
        Вера: [4]
        Вера: [пистолет]
        Вера: [Дальше]
        Вера: [Готово]
        = says Вера (она) в бою: оборотень, уровень 4; says пистолет
    """)


@pytest.mark.parametrize("rulebook", library.names())
def test_every_choice_of_every_form_suits_some_character(rulebook):
    book = library.open_rulebook(rulebook)

    def admitted(fields):
        with suppress(SheetRefusal):
            return book.describe(book.admit(fields))

    kinds = [{}, *({f.key: choice} for f in book.form if f.essential for choice in f.choices)]
    for field in book.form:
        for choice in field.choices:
            assert any(admitted(kind | {field.key: choice}) for kind in kinds), choice


async def test_a_saved_character_rejoins_with_one_tap(table):
    await table.play(f"""{OPEN}
        Вера: /join Волчица; оборотень; уровень 3
        Судья: /end
        {OPEN}
        Вера: [Вступить]
        = says Волчица (она) в бою: оборотень, уровень 3
    """)


async def test_a_refused_field_is_named_with_an_example_and_the_rest_is_kept(table):
    await table.play(f"""{OPEN}
        Вера: /join Вера; оборотень; уровень 12; снаряжение: нож
        = warns sheet; says Уровень; says Пример
        Вера: /join уровень 2
        = says оборотень, уровень 2; says нож
    """)


async def test_an_unknown_piece_is_named_and_the_fighter_still_joins(table):
    await table.play(f"""{OPEN}
        Вера: /join Вера; рост: 170
        = nowarn sheet; says Не понял «рост: 170»; Вера.state active
    """)


async def test_a_field_can_be_typed_from_the_builder(table):
    await table.play(f"""{OPEN}
        Вера: [Новый герой]
        Вера: [Дальше]
        Вера: [Дальше]
        Вера: [Дальше]
        Вера: [имя]
        Вера: Тигрёнок
        Олег: [Готово]
        = toast чужая
        Вера: [Готово]
        = Тигрёнок.state active
    """)


async def test_a_name_belongs_to_whoever_took_it_first(table):
    await table.play(f"{OPEN}Вера: /join Тень\nОлег: /join тень\n= warns sheet; says занято")
    assert list(table.last["fighters"]) == ["Тень"]
