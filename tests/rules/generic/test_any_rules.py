from hypothesis import given
from hypothesis import strategies as st

from models.action import Action, Kind
from models.flow import Cause
from models.reading import Reading, Wound
from rules import library
from rules.engine.corrections import overlay
from rules.engine.lobby import seated
from rules.kit.sheets import Sheet

NAMES = ("Лира", "Борис", "Вера")
AMOUNTS = st.sampled_from([0, 0.5, 2, 1000])
RULES = st.fixed_dictionaries(
    {
        "health": AMOUNTS,
        "damage": st.fixed_dictionaries({"other": AMOUNTS}),
        "actions": st.just({"таран": {"damage": 2, "healing": 1}, "шар": {"spell": True}}),
        "pools": st.just({"мана": {"size": 3, "regen": 1, "costs": {"attack": 2, "шар": -5}}}),
        "results": st.sampled_from([[], [{"min": 9, "name": "рана", "damage": 2}]]),
        "resolution": st.fixed_dictionaries(
            {"by": st.sampled_from(["defender", "referee", "threshold", "opposed"])}
        ),
    }
)
ACTIONS = st.builds(
    Action,
    kind=st.sampled_from([Kind.STRIKE, Kind.CAST, "таран", "шар", "чужое", *Kind]),
    count=st.integers(1, 2),
    spell=st.sampled_from([None, "шар", "щит", "лечение"]),
    target=st.sampled_from([None, *NAMES]),
)
POSTS = st.builds(
    Reading,
    actions=st.lists(ACTIONS, max_size=3).map(tuple),
    wounds=st.sampled_from([(), (Wound(zone="limb"),)]),
)


def played(book, board, reading):
    answers, dice = {}, {}
    while True:
        result = book.assess(board, board.turn, overlay(reading), answers, dice)
        asked = {q.key: q.options[0].value for q in result.questions if q.key not in answers}
        if not asked and not result.throws:
            return book.advance(result.after, Cause(kind="turn", who=board.turn, key="post")).board
        answers |= asked
        dice |= {throw.key: 15 - len(dice) for throw in result.throws}


@given(RULES, st.lists(POSTS, max_size=8))
def test_under_any_rules_a_fight_moves_on_and_its_board_can_be_stored(rules, posts):
    book = library.open_rulebook("generic", rules)
    board = book.empty_board()
    for name in NAMES:
        board = seated(book, board, Sheet(name=name), 0)
    board = book.advance(board, Cause(kind="begin")).board
    for reading in posts:
        board = played(book, board, reading)
        assert book.board_type.model_validate_json(board.model_dump_json()) == board
        assert all(0 <= f.own.pools["мана"] <= 3 and f.damage >= 0 for f in board.fighters)
        if board.phase == "over":
            break
        assert board.fighter(board.turn).standing
