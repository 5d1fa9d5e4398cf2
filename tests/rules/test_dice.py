from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.note import Refusal
from rules.dice import throw


def rolled(text, *faces):
    queue = list(faces)
    roll = throw(text, "seed", 1, "message:1", lambda sides: queue.pop(0))
    assert not queue
    return roll


@pytest.mark.parametrize(
    ("text", "faces", "total", "shown"),
    [
        ("", [7], 7, "1d20 (7)"),
        ("1д20", [7], 7, "1d20 (7)"),
        ("2К6", [1, 5], 6, "2d6 (1, 5)"),
        ("2D6 + 3", [1, 5], 9, "2d6 (1, 5) + 3"),
        ("d8−1", [4], 3, "1d8 (4) - 1"),
        ("+3", [4], 7, "1d20 (4) + 3"),
        ("4d6kh3", [2, 6, 1, 4], 12, "4d6kh3 (2, 6, ~1~, 4)"),
        ("к20 преим", [4, 17], 17, "2d20kh1 (~4~, 17)"),
        ("d20+2 с помехой", [4, 17], 6, "2d20kl1 (4, ~17~) + 2"),
        ("d20 adv +1", [4, 17], 18, "2d20kh1 (~4~, 17) + 1"),
        ("d6!", [6, 6, 2], 14, "1d6e6 (6!, 6!, 2)"),
        ("2d6r1", [1, 3, 1, 5], 8, "2d6rr1 (~1~, ~1~, 5, 3)"),
        ("d6ro<3", [1, 2], 2, "1d6ro<3 (~1~, 2)"),
        ("d%", [37], 37, "1d100 (37)"),
        ("(d4+1)*2", [3], 8, "(1d4 (3) + 1) * 2"),
    ],
)
def test_a_roll_shows_each_die(text, faces, total, shown):
    roll = rolled(text, *faces)
    assert (roll.total, roll.shown) == (total, shown)


@pytest.mark.parametrize("text", ["d20 каст 2", "d20 # каст 2", "d20 - каст 2", "к20\nкаст 2"])
def test_a_comment_is_never_read_as_dice(text):
    roll = rolled(text, 9)
    assert (roll.total, roll.comment) == (9, "каст 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d1!", "не кончается"),
        ("d6rr<7", "не кончается"),
        ("101d6", "до 100"),
        ("60d6+60d6", "до 100"),
        ("0d6", "от 1"),
        ("d1001", "до 1000"),
        ("d0", "Граней"),
        ("d6" + "+1" * 60, "длиннее 100"),
        ("2d6+", "«\\+»"),
        ("2d6x", "«x»"),
        ("(d6", "скобки"),
        ("d6/0", "на ноль"),
        ("d6*99999999999", "миллиарда"),
        ("абракадабра", "нет кубика"),
    ],
)
def test_a_bad_expression_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        throw(text, "seed", 1, "")


def test_a_roll_replays_exactly_and_depends_on_seed_number_and_message():
    def faces(*arguments):
        return throw("30d6rr<3", *arguments).shown

    same = {faces("seed", 1, "message:1") for _ in range(5)}
    others = {faces("other", 1, "message:1"), faces("seed", 2, "message:1"), faces("seed", 1, "m")}
    assert (len(same), len(same | others)) == (1, 4)


def test_every_face_is_about_as_likely():
    counts = Counter(d.face for n in range(100) for d in throw("100d20", "seed", n, "").dice)
    assert set(counts) == set(range(1, 21))
    assert sum((count - 500) ** 2 / 500 for count in counts.values()) < 43.8  # χ², p = 0.001


@given(st.text("0123456789dкд%khlpreomia!+-*/()<>= #", max_size=25) | st.text(max_size=25))
def test_any_text_gives_a_roll_or_a_refusal(text):
    with suppress(Refusal):
        assert all(1 <= die.face <= die.sides for die in throw(text, "seed", 1, "").dice)
