from importlib.resources import files

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.action import Action, Kind
from rules import library
from rules.kit.phrases import bundled
from tests.rules.bench import codes, do
from tests.rules.dozor.duel import MAGE, duel_bench

LOBBY = """
    Судья: /fight dozor
    Судья: /referee
    Антон: /join Антон; маг
    Марго: /join Марго; маг
    Судья: /begin
"""


async def test_d20_everyone_is_introduced_in_any_order_and_for_free(table):
    await table.play(f"""{LOBBY}
        Марго: ((минуту))
        = silent
        Марго: Выхватываю меч, трижды рублю воздух и прыгаю на крышу.
        = phase intro; total None; says Марго представилась
        Антон: Я в плаще.
        = phase combat; turn Антон; round 1; Антон.budget 10
    """)


async def test_d20_a_latecomer_may_join_until_combat_starts(table):
    await table.play(f"""{LOBBY}
        Антон: Я в плаще.
        Вера: /join Вера; оборотень
        Судья: [Согласен]
        Марго: Я в куртке.
        = phase intro
        Вера: Я в шубе.
        = phase combat
        Гесер: /join Гесер; маг
        = warns forbidden
    """)


async def test_d20_a_silent_fighter_does_not_hold_up_the_fight(table):
    await table.play(f"""{LOBBY}
        Антон: Я в плаще.
        Судья: /menu
        Судья: [Пропустить]
        = phase combat; turn Антон; says без представления
    """)


async def test_d20_surrender_before_combat_ends_the_duel(table):
    await table.play(f"""{LOBBY}
        Марго: /surrender
        = phase over; winners Антон
    """)


def test_d21_style_is_only_advice_and_starts_switched_off():
    blow = do("strike")
    assert codes(duel_bench().assess(blow)) == []
    bench = duel_bench(style_advice=True)
    assert [(w.code, w.blocks) for w in bench.assess(blow).warnings] == [("style", False)] * 2
    assert codes(bench.assess(blow.but(zone="limb"), reflective=True)) == []


async def test_the_status_card_has_every_standing_figure(duel):
    await duel.begin(f"{MAGE}; снаряжение: пистолет, нож")
    await duel.play("""
        Антон: Выхватываю пистолет, стреляю ей в ногу и кастую на себя Ускорение. ✓
        Марго: Бью его кулаком в живот. ✓
        Судья: /status
        = says ОД: 14 (10 × 4/3 Ускорение); says Урон: 1 из 5; says Ускорение (ещё 6 постов)
        = says Заклинаний в запасе: 8 из 9; says В руках: пистолет; says При себе: нож
        = says Под атакой: удар в корпус (Марго)
    """)


async def test_a_budget_set_by_hand_lasts_one_turn(duel):
    await duel.begin()
    await duel.play("""
        Судья: /set Антон од 4; споткнулся
        = Антон.budget 4
        Антон: /pass
        = Антон.budget 10
    """)


async def test_damage_set_by_hand_defeats_and_revives(duel):
    await duel.begin(vera=MAGE)
    await duel.play("""
        Судья: /set Антон урон 5
        = Антон.state defeated; turn Марго
        Судья: /set Антон урон 4,5
        = Антон.state active; turn Марго
        Судья: /set Марго урон 5
        = phase over; winners Антон Вера
    """)


def test_the_rules_credit_cados_and_follow_house_rules():
    book = library.open_rulebook("dozor", {"budget": 12})
    assert "Cados" in book.wording.credit
    assert "12 ОД" in book.articles()[0].book[0]


@pytest.mark.parametrize("switch", library.wording("dozor").switches, ids=lambda s: s.key)
def test_a_switch_steps_through_its_values_and_back(switch):
    start = now = library.open_rulebook("dozor").ruleset.model_dump()
    for _ in switch.values:
        now = library.merged(now, switch.stepped(now))
        assert library.open_rulebook("dozor", now).ruleset.model_dump() == now
    assert now == start


def test_every_kind_of_gear_has_a_price():
    groups = {kind["price"] for kind in bundled("rules.books.dozor", "gear.toml")["kinds"]}
    assert groups == set(library.defaults("dozor")["gear"]) - {"points"}


def maybe(*values):
    return st.sampled_from([None, *values])


ACTIONS = st.builds(
    Action,
    kind=st.sampled_from([*Kind, "cast", "cast", "чужое"]),
    count=st.integers(1, 3),
    means=maybe("blunt", "blade"),
    zone=maybe("limb", "head"),
    steps=maybe(0, 7),
    layer=maybe(0, 2, 99),
    name=maybe("щит", "фриз", "слабость", "файербол", "лечение", "шмяк", "?"),
    level=maybe(0, 1, 40),
    target=maybe("Антон", "Марго", "Никто"),
    weapon=maybe("нож", "пистолет", "эликсир", "ствол", "стул", "?"),
    direction=maybe("inward", "outward"),
)


@settings(max_examples=60)
@given(st.lists(st.lists(ACTIONS, max_size=4), max_size=6))
def test_any_posts_give_a_board_that_can_be_stored_and_shown(posts):
    bench = duel_bench("вампир; уровень 3; снаряжение: нож, пистолет, эликсир")
    for actions in posts:
        if bench.board.turn:
            assert len(bench.post(*actions).lines) == len(actions)
        assert (
            bench.book.board_type.model_validate_json(bench.board.model_dump_json()) == bench.board
        )
        assert all(bench.book.figures(bench.board, who) for who in ("Антон", "Марго"))


async def test_the_demonstration_plays_to_its_result(table):
    script = (files("rules.books.dozor") / "demo.txt").read_text(encoding="utf-8")
    assert (await table.play(script))["phase"] == "over"
