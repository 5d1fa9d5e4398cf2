from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.kit.formulas import MOST, FormulaError, parse

VALUES = {"сила": 5, "сила воли": 2, "Ёмкость": 0, "цель.броня": 3}
NAMES = tuple(VALUES)


@pytest.mark.parametrize(
    ("text", "thrown", "shown"),
    [
        ("1d8 + сила", [4], "9 (4 на d8 + 5 сила)"),
        ("2К6+СИЛА−Цель.Броня", [7], "9 (7 на 2d6 + 5 сила − 3 броня цели)"),
        ("сила воли × (сила - броня цели)", [], "4 (2 сила воли × (5 сила − 3 броня цели))"),
        ("сила / 2 + сила / 2", [], "5 (5 сила / 2 + 5 сила / 2)"),
        ("1.5 * сила", [], "7 (1,5 × 5 сила)"),
        ("макс(1; -сила)", [], "1 (max(1, −5 сила))"),
        ("min(d6, d6)", [5, 2], "2 (min(5 на d6, 2 на d6))"),
        ("2 + 6 / емкость", [], "2 (2 + 6 / 0 Ёмкость; деление на ноль даёт 0)"),
        ("1000 * 1000 * сила", [], "1000000 (1000 × 1000 × 5 сила)"),
        ("сила", [], "5 (сила)"),
    ],
)
def test_a_formula_gives_a_whole_number_and_shows_how(text, thrown, shown):
    assert str(parse(text, NAMES).worked(VALUES, thrown)) == shown


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d8 + сла", "Может быть, «сила»"),
        ("удача", "неизвестное слово «удача»"),
        ("2 сила", "пропущен знак"),
        ("2(сила)", "пропущен знак"),
        ("сила +", "лишний знак"),
        ("9 ** 9 ** 9", "лишний знак"),
        ("(сила", "скобки"),
        ("()", "не хватает числа"),
        ("max(сила)", "меньше двух"),
        ("1,5 * сила", "через точку"),
        ("сила / (2 - 2)", "деление на ноль"),
        ("сила % 2", "знака «%»"),
        ("сила.real", "неизвестное слово"),
        ("open(1)", "неизвестное слово «open»"),
        ("999d6", "не бросить"),
        ("d1", "не бросить"),
        ("d6 + d6 + d6 + d6 + d6", "не больше 4"),
        ("9999999", "миллиона"),
        ("-" * 99 + "1", "слишком длинная"),
    ],
)
def test_a_bad_formula_is_refused_with_its_cause(text, cause):
    with pytest.raises(FormulaError, match=cause):
        parse(text, NAMES)


PIECES = [*"+-*/(),. ", "0", "7", "d6", "2d20kh1", "min", "max(", "цель.", *NAMES]


@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_or_gives_a_bounded_number(text):
    with suppress(FormulaError):
        formula = parse(text, NAMES)
        assert abs(formula.worked(dict.fromkeys(NAMES, 0), [1] * 4).value) <= MOST
        assert abs(formula.estimated(VALUES).value) <= MOST
