import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.note import Refusal
from rules.dice import Hero, Request, requests, throw, throw_exactly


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
        ("4d10>=8f1", [9, 1, 8, 5], 1, "4d10>=8f=1 (9✓, 1✗, 8✓, 5)"),
        ("4dF+1", [1, 3, 5, 6], 2, "4dF (−, 0, +, +) + 1"),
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


@given(
    st.text("0123456789dкд%khlpreomiacsfFx!+-*/(){}[],.;<>= #", max_size=25) | st.text(max_size=25)
)
def test_any_text_gives_a_roll_or_a_refusal(text):
    with suppress(Refusal):
        assert all(1 <= die.face <= die.sides for die in throw(text, "seed", 1, "").dice)


ARNO = Hero("Арно", {"сила": 3, "ловкость": -1, "сила воли": 5})
READINGS = """
два d6 | 2d6 |
три кубика d8 + 1 | 3d8+1 |
2в6 | 2d6 |
d20 атака +3 | 1d20+3 | атака
атака d20+3 | 1d20+3 | атака
атака: d20+3 | 1d20+3 | атака
атака - d20+3 | 1d20+3 | атака
атака +3 | 1d20+3 | атака
d20+3 по стражу 2 | 1d20+3 | по стражу 2
d20 2-я атака из-за угла! | 1d20 | 2-я атака из-за угла!
d20 клинок | 1d20 | клинок
d20 hit | 1d20 | hit
d20 лучший друг | 1d20 | лучший друг
d20 без преимущества | 1d20 | без преимущества
d20+3 сл 15 | 1d20+3 | сл 15
d20 # меч +1 | 1d20 | меч +1
2d6 [меч] + 1d4 [яд] | 2d6+1d4 | меч яд
d20+2 атака с преимуществом | 2d20kh1+2 | атака
d4+d20 (помеха) | 1d4+2d20kl1 |
d20 плюс три | 1d20+3 |
d20 со штрафом 2 | 1d20-2 |
d20 (+3) | 1d20+3 |
[[1d6+2]] | 1d6+2 |
ｄ２０➕３ | 1d20+3 |
2 к 6 − 1 | 2d6-1 |
2d6 x 2 | 2d6*2 |
2d6 крит х2 | 2d6*2 | крит
2d6 ÷ 2 | 2d6/2 |
2d6 // 2 | 2d6//2 |
d20*1,5 | 1d20*1.5 |
100 удача | 1d100 | удача
5-10 | 1d6+4 |
4d6 kh3 | 4d6kh3 |
2d20k1+2 | 2d20kh1+2 |
2d20H | 2d20kh1 |
2d20L | 2d20kl1 |
4d6dl1 | 4d6pl1 |
4d6d1 | 4d6pl1 |
4d6-L | 4d6pl1 |
4d6dh1 | 4d6ph1 |
4d6 без худшего | 4d6pl1 |
4d6 три лучших | 4d6kh3 |
max(d20+1, d12) | (1d20+1,1d12)kh1 |
{d20,d12}kl1 | (1d20,1d12)kl1 |
3d6!>=5 | 3d6e>4 |
2d6r<=2 | 2d6rr<3 |
2d6min2 | 2d6mi2 |
5d10≥8 | 5d10cs>=8 |
5d10>7f1 | 5d10cs>7df=1 |
5d10>=8! | 5d10e10cs>=8 |
6d10 t7 ie10 | 6d10e10cs>=7 |
5d10 сложность 6 | 5d10cs>=6 |
3d6<=12 | 3d6<=12 |
2d6+1>=6 | 2d6+1>=6 |
2d20kh1>=15 | 2d20kh1>=15 |
4дф+1 | 4dF+1 |
d20+ловкость | 1d20+-1 | Арно: ловкость -1
d20 + силу воли | 1d20+5 | Арно: сила воли 5
сила + d20 удар | 3+1d20 | удар (Арно: сила 3)
d20+лов | 1d20+-1 | Арно: ловкость -1
2d6 + 3 ! удар по орку | 2d6+3 | удар по орку
d20 — сила | 1d20 | сила
"""


@pytest.mark.parametrize("line", READINGS.strip().splitlines())
def test_arithmetic_is_counted_and_a_label_is_kept(line):
    text, expression, comment = map(str.strip, line.split("|"))
    assert requests(text, ARNO) == [(expression, comment)]
    assert throw_exactly(Request(expression), "seed", 1, "").expression == expression


UNCLEAR = """
d20 5 | d20 d6 | 2d6d8 | 4д6к3 | 4d6L | 4d6+2 kh3 | d20 f1 | 3d6!p | 5d10!!kh3 | d6^2 | d6² | 2+2
d20+10% | d20+1,5 | d20 атака-2 | d20 (атака +3) | 2d6+3 крит x2 | 2d6 пополам | d20 плюс
4d6 переброс 1 | d20 adv dis | d20cs>19 | (1d4)d6 | (d20,d12) | d20+мудрость | мудрость+d20
атака d20 урон 2d6 | 2d20kh0 | 21x d6 | d20>5>3 | floor(d6/2) | 3 кубика | d20 x3
5d10!>=8
"""


@pytest.mark.parametrize("text", re.split(r" \| |\n", UNCLEAR.strip()))
def test_what_looks_like_arithmetic_and_is_not_counted_is_refused(text):
    with pytest.raises(Refusal):
        requests(text, ARNO)


@pytest.mark.parametrize(
    ("text", "expressions"),
    [
        ("3x 4d6kh3", ["4d6kh3"] * 3),
        ("2#d20+1", ["1d20+1"] * 2),
        ("d20 два раза", ["1d20"] * 2),
        ("атака d20+5, урон 2d6", ["1d20+5", "2d6"]),
        ("d20; d6\nd8", ["1d20", "1d6", "1d8"]),
    ],
)
def test_several_rolls_at_once(text, expressions):
    assert [each.expression for each in requests(text)] == expressions


@pytest.mark.parametrize(
    ("stored", "faces", "total"), [("5d10>=8", [9, 8, 10, 9, 2], 1), ("2d20k1", [17, 5], 0)]
)
def test_an_expression_of_an_old_log_keeps_its_old_meaning(stored, faces, total):
    assert throw_exactly(Request(stored), "seed", 1, "", lambda _: faces.pop(0)).total == total
