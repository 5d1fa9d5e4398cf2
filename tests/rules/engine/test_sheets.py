import pytest

from models.note import Refusal
from rules import library
from rules.kit.phrases import fill
from rules.kit.sheets import parse_sheet

FORM = library.wording("dozor").form
CLEAN = parse_sheet("Антон; маг; уровень 4; сторона: Свет; снаряжение: пистолет, нож", FORM)


@pytest.mark.parametrize(
    "typed",
    [
        "Антон\nмаг\nуровень: 4\nсторона Свет\nснаряжение: пистолет, нож",
        "Антон; СНАРЯЖЕНИЕ: пистолет, нож; Сторона: Свет; 4 уровень; маг.",
        "Антон, маг, уровень 4, снаряжение: пистолет, нож, сторона: Свет",
        "уровень = 4; имя: Антон; маг; снаряжние: пистолет, нож; сторона — Свет;",
        "Антон; маг 4-го уровня; снаряжение: пистолет; снаряжение: нож; команда: Свет",
    ],
)
def test_a_sheet_reads_alike_however_it_is_typed(typed):
    assert parse_sheet(typed, FORM) == CLEAN


def test_what_fits_no_field_is_named_and_the_rest_is_kept():
    typed = parse_sheet("Саша; ж; рост: 180; уровень 3", FORM)
    assert typed.unknown == ("рост: 180",)
    assert (typed.sheet.name, typed.sheet.gender, typed.sheet.fields["level"]) == ("Саша", "f", "3")


def test_a_name_that_swallowed_the_sheet_is_refused():
    with pytest.raises(Refusal, match="точкой с запятой"):
        parse_sheet("Антон Городецкий светлый маг четвёртого уровня", FORM)


@pytest.mark.parametrize(
    ("n", "words"),
    [
        (1, "1 шаг"),
        (2, "2 шага"),
        (5, "5 шагов"),
        (11, "11 шагов"),
        (21, "21 шаг"),
        (0.5, "0,5 шага"),
    ],
)
def test_numbers_take_the_right_plural(n, words):
    assert fill("{n} {n:шаг|шага|шагов}", n=n) == words
