"""Random valid rules neither crash a fight nor leave it with nobody to move."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from models.action import Action, Kind
from models.flow import Cause
from models.note import Refusal
from models.reading import Reading, Wound
from rules import library
from rules.engine.corrections import overlay
from rules.engine.lobby import seated
from rules.kit.sheets import Sheet

SIDES = {"Лира": "Свет", "Борис": "Тьма", "Вера": "Свет", "Гром": ""}
LONGEST_STUN = 3


def table(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def among(*values):
    return st.sampled_from(values)


SHEET = (0, 0.5, 9, 10**6, "сила", "1 - 1d6", "9 / сила", "2d6 + сила")
OWN = (*SHEET, "раны - мана", "здоровье / раны")
AIMED = (*OWN, "цель.сила * 1d4", "цель.раны / дистанция", "1000 * 1000 * раунд")
SHEET_SUM, OWN_SUM, SUM = among(*SHEET), among(*OWN), among(*AIMED)
BONUS = among(-3, 2, "1d4 - сила", "цель.мана / раны")
TEXT = among("", "сила", "1d4 - раны")
EFFECT = table(
    turns=st.integers(1, LONGEST_STUN),
    damage=SUM,
    healing=SUM,
    shield=SUM,
    skip=st.booleans(),
    stats=table(сила=BONUS),
    bans=among(["attack"], ["movement", "шар"]),
)
NAMED_EFFECT = among("яд", "шок")
ACTION = table(
    damage=SUM,
    healing=SUM,
    effect=NAMED_EFFECT,
    spell=st.booleans(),
    type=st.just("огонь"),
    cooldown=among(1, 3),
    uses=among(1),
    reach=among(0, 5),
)
DEFENCE = table(lessens=among(1, "урон / сила", "-1d6"), counter=OWN_SUM, against=among(["огонь"]))
POOL = table(
    {"size": SHEET_SUM, "costs": st.just({"attack": 2, "шар": -5})},
    start=SHEET_SUM,
    regen=OWN_SUM,
    boost=SUM,
)
RESOLUTION = table(
    {"by": among("defender", "referee", "threshold", "opposed")},
    initiative=TEXT,
    attack_stat=TEXT,
    defence_stat=TEXT,
    defence_bonus=BONUS,
    threshold=BONUS,
    one_roll=st.booleans(),
)
RULES = table(
    {
        "stats": st.just({"сила": {"min": -2, "start": 0}}),
        "types": st.just({"огонь": {"actions": ["cast"], "attack_stat": "мана"}}),
        "health": SHEET_SUM,
        "damage": table({"other": SUM}),
        "actions": table({"таран": ACTION, "шар": ACTION}),
        "effects": table({"яд": EFFECT, "шок": st.one_of(st.just({"skip": True}), EFFECT)}),
        "pools": table({"мана": POOL}),
        "resolution": RESOLUTION,
    },
    budget=OWN_SUM,
    max_effects=st.just(1),
    inflicts=table(attack=NAMED_EFFECT, limb=NAMED_EFFECT, step=NAMED_EFFECT),
    absorb=table(физический=SUM, огонь=st.just("урон - цель.сила")),
    defences=table(block=DEFENCE, defence=DEFENCE),
    distance=st.just({"start": 3}),
    results=st.just([{"min": 9, "name": "рана", "damage": 2, "effect": "шок"}]),
)
ACTIONS = st.builds(
    Action,
    kind=st.one_of(
        among(Kind.STRIKE, Kind.CAST, Kind.BLOCK, Kind.STEP, "таран", "шар"), among("чужое", *Kind)
    ),
    count=st.integers(1, 2),
    spell=among(None, "шар", "щит", "лечение"),
    target=among(None, *SIDES),
    zone=among(None, "limb"),
    direction=among(None, "away"),
)
POSTS = st.builds(
    Reading,
    actions=st.lists(ACTIONS, max_size=3).map(tuple),
    wounds=among((), (Wound(zone="limb"),)),
    retorts=st.booleans(),
)
RULINGS = st.tuples(among(*SIDES), st.integers(0, 30), among("0", "1", "3"))


def played(book, board, reading):
    answers, dice = {}, {}
    while True:
        result = book.assess(board, board.turn, overlay(reading), answers, dice)
        asked = {q.key: q.options[-1].value for q in result.questions if q.default is None}
        if asked.items() <= answers.items() and not result.throws:
            return book.advance(result.after, Cause(kind="turn", who=board.turn, key="post"))
        answers |= asked
        dice |= {throw.key: 1 + len(dice) * 7 % 20 for throw in result.throws}


def ruled(book, board, who, place, value):
    dials = book.dials(board, who)
    dial = dials[place % len(dials)]
    with suppress(Refusal):
        board = dial.set(value)
    return book.advance(board, Cause(kind="adjusted", who=who, key=dial.key))


def after_skips(book, step):
    """Open attacks may stun each fighter once more while everyone is being skipped."""
    for _ in range(len(SIDES) * (2 * LONGEST_STUN + 1)):
        if not step.skip or step.board.phase == "over":
            return step.board
        step = played(book, step.board, Reading())
    raise AssertionError("nobody ever moves again")


@given(RULES, st.lists(st.one_of(POSTS, POSTS, RULINGS), min_size=4, max_size=10))
def test_under_any_rules_a_fight_moves_on_and_its_board_can_be_stored(rules, moves):
    book = library.open_rulebook("generic", rules)
    assert book.articles() and book.form
    board = book.empty_board()
    for lot, (name, side) in enumerate(SIDES.items()):
        board = seated(book, board, Sheet(name=name, side=side), lot)
    board = book.advance(board, Cause(kind="begin")).board
    for move in moves:
        step = played(book, board, move) if isinstance(move, Reading) else ruled(book, board, *move)
        board = after_skips(book, step)
        assert book.board_type.model_validate_json(board.model_dump_json()) == board
        for each in board.fighters:
            assert 0 <= each.own.pools["мана"] <= each.own.sizes["мана"]
            assert each.damage >= 0 and book.standing(board, each.name).budget >= 0
            assert not each.standing or not 0 < each.own.health <= each.damage
            assert book.figures(board, each.name) and book.describe(each.own)
        if board.phase == "over":
            break
        assert board.fighter(board.turn).standing and board.foes(board.turn)
