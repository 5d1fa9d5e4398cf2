import pytest

from nlp import read
from rules.engine.corrections import overlay
from rules.engine.session import World
from rules.engine.trial import sparring
from tests.rules.bench import cast, codes, do
from tests.rules.dozor.duel import duel_bench

PHYSICAL = [
    *("strike", "block", "grab", "takedown", "sweep", "bite", "dodge"),
    *("step", "run", "jump", "crouch", "fall", "stand", "door", "guard", "flee"),
    *("draw", "shoot", "reload", "throw", "item"),
]


async def test_d1_a_post_has_ten_points_and_savings_are_lost(duel):
    await duel.begin()
    await duel.play("""
        Антон: /pass
        Марго: /pass
        Антон: Четыре раза бью её кулаком в грудь.
        = Антон.budget 10; total 12; warns over_budget; blocked
    """)


def test_d1_house_rules_change_the_budget_and_a_price():
    assessment = duel_bench(budget=12, prices={"jump": 1}).assess(do("jump"), do("block"))
    assert (assessment.total, assessment.budget) == (4, 12)


@pytest.mark.parametrize("kind", PHYSICAL)
def test_d2_a_physical_deed_costs_three(kind):
    assert duel_bench().assess(do(kind)).total == 3


@pytest.mark.parametrize(
    ("kind", "steps", "price"),
    [("step", 1, 3), ("step", 2, 3), ("step", 3, 6), ("run", 4, 3), ("run", 5, 6), ("run", 9, 9)],
)
def test_d2_distance_is_rounded_up(kind, steps, price):
    assert duel_bench().assess(do(kind, steps=steps)).total == price


@pytest.mark.parametrize(
    ("kind", "price"), [("speak", 1), ("call", 1), ("burst", 7), ("dispel", 5), ("upkeep", 1)]
)
def test_d3_listed_prices(kind, price):
    assert duel_bench().assess(do(kind)).total == price


@pytest.mark.parametrize(("race", "price"), [("оборотень", 4), ("перевёртыш", 4), ("вампир", 3)])
def test_d3_a_change_costs_the_same_either_way(race, price):
    lines = duel_bench(race).assess(do("transform"), do("transform")).lines
    assert [line.cost for line in lines] == [price, price]


@pytest.mark.parametrize(
    ("spell", "price"),
    [(cast("щит"), 4), (cast("фаербол"), 2.5), (cast("щит", level=4), 3.5), (do("amulet"), 4)],
)
def test_d4_the_level_comes_from_the_post_or_the_sheet(spell, price):
    assert duel_bench("маг; уровень 3; заклинания: файербол 6").assess(spell).total == price


def test_d4_a_spell_above_the_casters_level_is_forbidden():
    assert codes(duel_bench().assess(cast("щит", level=3))) == ["forbidden"]


def test_d4_an_amulet_casts_the_spell_that_the_sheet_gives_it():
    bench = duel_bench("маг; уровень 4; снаряжение: кольцо (файербол); заклинания: файербол 6")
    assert bench.post(do("amulet")).total == 3
    bench.post()
    assert bench.damage("Марго") == 2


async def test_d4_an_invented_spell_is_asked_about_once(duel):
    await duel.begin()
    await duel.play("""
        Антон: Кастую Сухотку.
        = total 4; blocked; says это атака?
        Антон: [Да, атака] ✓
        Марго: /pass
        = Марго.damage 2
        Антон: Кастую Сухотку.
        = ok
    """)


def test_d4_a_sheet_may_say_what_an_invented_spell_is():
    bench = duel_bench("маг; заклинания: Зеркало (защита)")
    assert not bench.post(cast("зеркало")).questions
    assert bench.own("Антон").shield.name == "Зеркало"


@pytest.mark.parametrize(
    ("start", "end", "price"), [(0, 1, 2), (0, 2, 3), (0, 3, 5), (0, 4, 6), (1, 0, 2), (3, 1, 3)]
)
def test_d5_a_way_through_the_twilight_costs_the_cheapest_sum(start, end, price):
    bench = duel_bench("маг; уровень 1")
    bench.set("Антон", "layer", str(start))
    assert bench.assess(do("twilight", layer=end)).total == price


@pytest.mark.parametrize(
    ("level", "deepest"), [(7, 1), (6, 1), (5, 1), (4, 2), (3, 2), (2, 3), (1, 4)]
)
def test_d5_each_level_has_its_deepest_layer(level, deepest):
    bench = duel_bench(f"маг; уровень {level}")
    assert codes(bench.assess(do("twilight", layer=deepest))) == []
    assert codes(bench.assess(do("twilight", layer=deepest + 1))) == ["forbidden"]


async def test_d5_an_attack_across_layers_only_draws_advice(duel):
    await duel.begin()
    await duel.play("""
        Антон: Ухожу в Сумрак и бью её кулаком в грудь.
        = warns layers; ok
    """)


async def test_d6_a_layer_adds_four_from_the_next_post(duel):
    await duel.begin()
    await duel.play("""
        Антон: Ухожу в Сумрак.
        = says 2 из 10
        Судья: [Принять]
        Марго: /pass
        Антон: Выхожу из Сумрака.
        = says 2 из 14 ОД (10 + 4 сумрак)
        Судья: [Принять]
        = Антон.budget 10
    """)


@pytest.mark.parametrize(
    ("race", "deed", "allowed"),
    [
        ("оборотень", cast("щит"), False),
        ("оборотень", do("amulet"), False),
        ("оборотень", do("dispel"), False),
        ("вампир", cast("щит"), True),
        ("вампир", cast("ускорение"), True),
        ("вампир", cast("файербол"), False),
        ("вампир", cast("слабость"), False),
    ],
)
def test_d7_a_form_bars_magic_at_once_and_in_text_order(race, deed, allowed):
    bench = duel_bench(race)
    assert codes(bench.assess(do("transform"), deed)) == ([] if allowed else ["forbidden"])
    assert codes(bench.assess(deed, do("transform"))) == []


@pytest.mark.parametrize(("race", "budget"), [("перевёртыш", 14), ("вампир", 13)])
def test_d7_a_form_adds_points_from_the_next_post(race, budget):
    bench = duel_bench(race)
    assert bench.post(do("transform")).budget == 10
    assert bench.budget("Антон") == budget


def test_d7_a_mage_has_no_other_form():
    assert codes(duel_bench().assess(do("transform"))) == ["forbidden"]


def test_d8_the_books_twelve_becomes_eight_and_then_eleven():
    bench = duel_bench(budget=12)
    bench.post(cast("слабость"))
    bench.post()
    bench.post()
    assert bench.post(cast("ускорение")).budget == 8
    assert bench.budget("Марго") == 11


def test_d8_the_card_shows_the_sum_in_its_order():
    bench = duel_bench("оборотень")
    bench.set("Антон", "form", "зверь")
    for key in ("layer", "concussion", "haste", "weakness"):
        bench.set("Антон", key, "1")
    assessment = bench.assess()
    assert assessment.budget == 14
    assert assessment.arithmetic == (
        "10 + 4 сумрак + 4 зверь − 3 контузия = 15; × 2/3 Слабость = 10; × 4/3 Ускорение"
    )


async def test_d7_changing_again_gives_back_the_human_form(duel):
    await duel.begin("перевёртыш")
    await duel.play("""
        Антон: Перекидываюсь. ✓
        Марго: /pass
        Антон: Перекидываюсь и кастую Щит. ✓
        = turn Марго; Антон.budget 10
    """)


@pytest.mark.parametrize(
    ("post", "total"),
    [
        ("Снимаю с плеча винтовку и даю очередь.", 10),
        ("Выпиваю эликсир и ухожу на третий слой Сумрака.", 8),
        ("Принимаю боевую форму и кастую Сухотку.", 7),
        ("Глядя на вампира, превращаюсь в волка.", 4),
    ],
)
def test_a_post_with_no_sheet_is_priced_without_warnings_or_questions(post, total):
    session = sparring(World(read=read), "dozor", {})
    book, board = session.book, session.board
    reading = overlay(read(post, book.scene(board, board.turn)))
    assessment = book.assess(board, board.turn, reading, {}, {})
    assert (assessment.total, assessment.budget) == (total, 10)
    assert (assessment.warnings, assessment.questions) == ((), ())
