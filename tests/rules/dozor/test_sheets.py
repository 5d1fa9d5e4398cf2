import pytest

from models.note import Refusal
from rules import library
from rules.kit.sheet_parser import parse_sheet

BOOK = library.open_rulebook("dozor")


def admitted(text):
    typed = parse_sheet(f"Антон; {text}", BOOK.form)
    assert not typed.unknown
    return BOOK.admit(typed.sheet.fields)


@pytest.mark.parametrize(
    ("gear", "points"),
    [
        ("нож, кинжал", "4"),
        ("метательный нож", "1"),
        ("пистолет, пистолет-пулемёт", "4"),
        ("длинный пистолет-пулемёт", "3"),
        ("пистолет-пулемёт (60 см)", "3"),
        ("пистолет-пулемёт длиной менее 50 см", "2"),
        ("автоматическая винтовка", "4"),
        ("дробовик", "4"),
        ("копьё", "4"),
        ("кастет, цепь, нож тычкового типа", "3"),
        ("эликсир, талисман, кольцо", "1,5"),
        ("меч и топор", "4"),
        ("щит", "3"),
        ("меч двуручный", "4"),
        ("фонарик, зажигалка, фляга, губная гармошка", "2"),
        ("три метательных ножа, 2 кольца, эликсир x2", "5"),
        ("нож (2), пистолет — 2 очка, кольцо (0,5)", "4,5"),
        ("Глок 17, амулет щита", "2,5"),
        ("пистолет с глушителем и обоймой", "2"),
    ],
)
def test_d18_gear_is_priced_by_the_books_table(gear, points):
    assert f"({points} из 6)" in BOOK.describe(admitted(f"снаряжение: {gear}"))


async def test_d18_too_much_gear_is_refused_with_the_sum(table):
    await table.play("""
        Судья: /fight dozor
        Антон: /join Антон; маг; снаряжение: винтовка, нож, фляга
        = warns sheet; says выходит 6,5 очка; says винтовка — 4
    """)


def test_d18_the_origin_is_shown_for_the_referee_to_judge():
    own = admitted("снаряжение: нож; происхождение: отцовский, с войны")
    assert BOOK.describe(own).endswith("происхождение: отцовский, с войны")


@pytest.mark.parametrize(
    ("text", "nature", "level"),
    [
        ("", "human", 5),
        ("светлый маг 3-го уровня", "human", 3),
        ("маг-перевертыш; 4 ур.", "beast", 4),
        ("высший вампир", "vampire", 1),
        ("тёмная, ведьма 6", "human", 6),
        ("Уровень: второй\nРаса: Оборотень", "beast", 2),
        ("Иной; седьмого уровня", "human", 7),
    ],
)
def test_a_sheet_is_read_as_people_write_it(text, nature, level):
    own = admitted(text)
    assert (own.nature, own.level) == (nature, level)


def test_spells_take_the_catalogues_names_and_keep_their_levels():
    own = admitted("заклинания: фаербол (5), щит мага 6 уровня, морфей - 7, шёпот бездны")
    spells = [(spell.name, spell.level) for spell in own.spells]
    assert spells == [("Файербол", 5), ("Щит", 6), ("Морфей", 7), ("Шёпот бездны", None)]


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("уровень 9", "level"),
        ("уровень: 4.5", "level"),
        ("уровень: сильный", "level"),
        ("заклинания: щит 12", "spells"),
        ("заклинания: 5", "spells"),
        ("снаряжение: 999 колец", "gear"),
    ],
)
def test_a_wrong_field_is_named(text, field):
    with pytest.raises(Refusal) as refused:
        admitted(text)
    assert (refused.value.field, refused.value.note.code) == (field, "sheet")


@pytest.mark.parametrize("field", BOOK.form, ids=lambda field: field.key)
def test_every_button_and_example_makes_a_valid_sheet(field):
    blank = BOOK.admit({})
    assert admitted(field.example) != blank
    assert len({repr(BOOK.admit({field.key: choice})) for choice in field.choices}) == len(
        field.choices
    )
