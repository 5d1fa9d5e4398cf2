"""Sheets, changes by hand, and readings that no reader would give."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.action import Action, Kind
from models.flow import Cause
from models.note import Refusal
from models.reading import Cue, Reading
from rules import library
from rules.engine.corrections import overlay
from rules.engine.lobby import seated
from rules.kit.sheet_parser import parse_sheet
from tests.rules.masquerade.arena import ARMED, IRMA, fight

BOOK = library.open_rulebook("masquerade")
NAMES = ("Виктор", "Ирма", "Олег")


def described(text):
    return BOOK.describe(BOOK.admit(parse_sheet(f"Виктор; {text}", BOOK.form).sheet.fields))


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("", "вампир; ОД 10, хиты 5, кровь 10, кулак 1"),
        ("од12, 4 хита; человек; кулак 2", "смертный; ОД 12, хиты 4, кровь 10, кулак 2"),
        ("оружие: нож и пистолет", "нож (урон 2), пистолет (урон 2, обойма 6)"),
        ("оружие: АК-47, урон 3, обойма 30, нож 1", "АК-47 (урон 3, обойма 30), нож (урон 1)"),
        ("оружие: гарпун (3, 2 заряда)", "гарпун (урон 3, обойма 2)"),
        ("оружие: нож, длинный меч, непоглощаемый", "длинный меч (урон 2, непоглощаемый)"),
        ("дисциплины: быстрота (2), мощь ●●●", "Стремительность 2, Могущество 3"),
        ("стойкость IV; тауматургия 3 (урон 2)", "Стойкость 4, Тауматургия 3 (урон 2)"),
    ],
)
def test_a_sheet_is_read_loosely(typed, understood):
    assert described(typed).endswith(understood)


@pytest.mark.parametrize(
    "typed",
    ["ОД 0", "хиты много", "оружие: нож (урон два)", "дисциплины: стойкость 9", "природа: эльф"],
)
def test_a_wrong_figure_refuses_the_sheet(typed):
    with pytest.raises(Refusal) as refusal:
        described(typed)
    assert refusal.value.note.code == "sheet"


async def test_the_referee_changes_any_figure(table):
    await table.play(f"""{fight()}
        Судья: /set Виктор патроны 0
        = says пистолет 0/2
        Судья: /set Виктор укрытие может
        = says Нужно «да» или «нет»
        Судья: /set Виктор хиты 0
        = Виктор.state down; Виктор.damage 5; turn Ирма
        Судья: /set Виктор урон 1
        = Виктор.state active; turn Ирма
        Судья: /set Ирма состояние торпор
        = winners Виктор
    """)


def test_the_articles_fill_in_every_figure():
    lines = [line for article in BOOK.articles() for line in (*article.book, *article.ours)]
    assert "30 м" in " ".join(lines) and not any("{" in line for line in lines)


actions = st.builds(
    Action,
    kind=st.sampled_from([*Kind, "пинок"]),
    count=st.integers(1, 3),
    steps=st.none() | st.integers(0, 40),
    means=st.sampled_from([None, "blunt", "blade"]),
    name=st.sampled_from([None, "sneak", "стремительность", "доминирование", "морок"]),
    level=st.none() | st.integers(0, 9),
    target=st.sampled_from([None, "Никто", *NAMES]),
    weapon=st.sampled_from([None, "нож", "пистолет", "меч"]),
    direction=st.sampled_from([None, "toward", "away"]),
)
readings = st.builds(
    Reading,
    actions=st.lists(actions, max_size=4).map(tuple),
    cues=st.lists(st.builds(Cue, name=st.sampled_from(list(BOOK.ruleset.cues)))).map(tuple),
)


def set_by_hand(board, random):
    who = random.choice(NAMES)
    dial = random.choice([dial for dial in BOOK.dials(board, who) if dial.options])
    try:
        changed = BOOK.adjust(board, who, dial.key, random.choice(dial.options).value)
    except Refusal:
        return board
    return BOOK.advance(changed, Cause(kind="adjusted", who=who)).board


@settings(max_examples=60)
@given(st.lists(readings, min_size=8, max_size=16), st.randoms(use_true_random=True))
def test_whatever_a_referee_allows_the_fight_goes_on_or_ends(posts, random):
    board = BOOK.empty_board()
    for text in (f"{ARMED}; стремительность 1", f"{IRMA}; хиты 1", "Олег; смертный; хиты 2"):
        board = seated(BOOK, board, parse_sheet(text, BOOK.form).sheet, 0)
    for reading in posts:
        actor, answers = board.turn or "Виктор", {"target": "Ирма", "victim": "Олег"}
        after = BOOK.assess(board, actor, overlay(reading), answers, {}).after
        board = set_by_hand(BOOK.advance(after, Cause(kind="turn", who=actor)).board, random)
        assert BOOK.board_type.model_validate_json(board.model_dump_json()) == board
        assert all(BOOK.figures(board, name) for name in NAMES)
        if board.phase == "over":
            break
        assert board.fighter(board.turn).standing
