import pytest

from models.reading import Wound
from tests.rules.bench import cast, codes, do
from tests.rules.dozor.duel import MAGE, duel_bench

ARMED = f"{MAGE}; снаряжение: пистолет, нож, кастет"
ZONES = ("limb", "torso", "neck", "face", "head", "heart")
PUNCH = do("strike", means="blunt")


@pytest.mark.parametrize(
    ("attack", "defence", "damage"),
    [
        (PUNCH, "block", 0),
        (do("shoot"), "block", 2),
        (cast("файербол"), "block", 2),
        (do("throw", weapon="нож"), "block", 2),
        *[(do("shoot"), kind, 0) for kind in ("dodge", "jump", "crouch", "fall")],
        (cast("файербол"), "dodge", 0),
        (PUNCH, "step", 1),
        (PUNCH.but(count=3), "block", 2),
        (do("burst"), "dodge", 2),
    ],
)
def test_d14_what_a_defence_stops(attack, defence, damage):
    bench = duel_bench(ARMED)
    bench.post(attack)
    assert bench.damage("Марго") == 0
    bench.post(do(defence))
    assert bench.damage("Марго") == damage


def test_d14_each_defence_goes_where_it_is_of_use():
    bench = duel_bench(ARMED)
    bench.post(cast("файербол"), PUNCH, do("shoot"))
    bench.post(do("dodge"), do("block"), cast("щит"))
    assert bench.damage("Марго") == 0


async def test_d14_an_admitted_wound_sets_the_zone(duel):
    await duel.begin(ARMED)
    await duel.play("""
        Антон: Выхватываю пистолет и стреляю ей в голову. ✓
        Марго: Отпрыгиваю, но пуля пробивает мне плечо. ✓
        = Марго.damage 1
    """)


def test_d14_an_admitted_wound_comes_from_the_unanswered_attack():
    bench = duel_bench(ARMED)
    bench.post(PUNCH, do("shoot"))
    bench.post(do("block"), wounds=(Wound(zone="limb"),))
    assert bench.damage("Марго") == 1


async def test_d14_the_card_can_change_an_outcome(duel):
    await duel.begin()
    await duel.play("""
        Антон: Бью её кулаком в грудь. ✓
        Марго: Блокирую удар.
        Судья: [Исправить]
        Судья: [каков исход]
        Судья: [Рана в шею] ✓
        = Марго.damage 2
    """)


def test_d14_a_dodged_curse_has_no_effect():
    bench = duel_bench()
    bench.post(cast("слабость"))
    bench.post(do("jump"))
    assert bench.budget("Марго") == 10


def test_d14_the_referee_may_be_set_to_decide():
    bench = duel_bench(outcomes="referee")
    bench.post(PUNCH)
    (question,) = bench.assess(do("block")).questions
    assert (question.default, question.judge_only) == (None, True)
    bench.post(do("block"), answers={question.key: "reached"})
    assert bench.damage("Марго") == 1


@pytest.mark.parametrize(
    ("reply", "face", "damage"),
    [("step", 75, 1), ("step", 76, 0), ("block", 25, 1), ("block", 26, 0)],
)
def test_d14_dice_may_be_set_to_decide(reply, face, damage):
    bench = duel_bench(outcomes="dice")
    bench.post(PUNCH)
    (throw,) = bench.assess(do(reply)).throws
    assert not bench.post(do(reply), dice={throw.key: face}).throws
    assert bench.damage("Марго") == damage


@pytest.mark.parametrize(
    ("sheet", "attack", "by_zone"),
    [
        (ARMED, do("shoot"), (1, 2, 3, 3, 5, 5)),
        (ARMED, do("strike", weapon="нож"), (1, 2, 3, 3, 5, 5)),
        (ARMED, cast("файербол"), (1, 2, 3, 3, 5, 5)),
        ("оборотень", do("strike", means="blade"), (1, 2, 3, 3, 5, 5)),
        (ARMED, do("burst"), (2, 4, 6, 6, 10, 10)),
        (ARMED, PUNCH, (0.5, 1, 2, 2, 2, 1)),
        (ARMED, do("strike", weapon="кастет"), (0.5, 1, 2, 2, 2, 1)),
        (ARMED, do("strike", weapon="пистолет"), (0.5, 1, 2, 2, 2, 1)),
        (ARMED, do("throw", weapon="кирпич"), (0.5, 1, 2, 2, 2, 1)),
        (ARMED, do("bite"), (0.5, 1, 2, 2, 2, 1)),
        *[(race, do("bite"), (2, 3, 5, 3, 3, 3)) for race in ("оборотень", "перевёртыш", "вампир")],
        *[(ARMED, do(kind), (0,) * 6) for kind in ("grab", "takedown", "sweep")],
    ],
)
def test_d15_the_damage_tables(sheet, attack, by_zone):
    def dealt(zone):
        bench = duel_bench(sheet)
        bench.post(attack.but(zone=zone))
        bench.post()
        return bench.damage("Марго")

    assert tuple(map(dealt, ZONES)) == by_zone


@pytest.mark.parametrize(
    ("attack", "budgets"),
    [
        (PUNCH.but(zone="head"), [10, 7, 7, 7, 10]),
        (PUNCH.but(zone="face", count=2), [10, 7, 7, 7, 10]),
        (PUNCH.but(zone="neck"), [10] * 5),
        (cast("файербол", zone="face"), [10] * 5),
    ],
)
def test_d16_only_a_blunt_blow_to_the_head_concusses(attack, budgets):
    bench, seen = duel_bench(), []
    bench.post(attack)
    for _ in budgets:
        seen.append(bench.post().budget)
        bench.post()
    assert seen == budgets


async def test_d17_the_winner_answers_the_losers_last_attack(duel):
    await duel.begin()
    await duel.play("""
        Антон: Бросаю файербол ей в голову. ✓
        Марго: Бросаю файербол ему в голову. ✓
        = Марго.state defeated; phase combat; says Антону осталось ответить
        Антон: Отпрыгиваю. ✓
        = phase over; winners Антон
    """)


async def test_d17_only_the_attacked_ally_has_a_last_answer(duel):
    await duel.begin(vera=MAGE)
    await duel.play("""
        Антон: Бросаю файербол Марго в голову. ✓
        Марго: Бросаю файербол Антону в голову. ✓
        = turn Антон
        Антон: /pass
        = phase over; winners Антон Вера
    """)


async def test_d17_surrender_ends_the_duel_with_attacks_still_open(duel):
    await duel.begin()
    await duel.play("""
        Антон: Бросаю файербол ей в голову. ✓
        Антон: /surrender
        = phase over; winners Марго
    """)


async def test_d19_the_card_offers_the_missing_draw(duel):
    await duel.begin(ARMED)
    await duel.play("""
        Антон: Стреляю ей в ногу.
        = warns unready; blocked
        Антон: [+ достать]
        = total 6; ok
        Судья: [Принять]
        Марго: /pass
        Антон: Стреляю ей в ногу.
        = total 3; ok
    """)


@pytest.mark.parametrize(
    ("deeds", "ready"),
    [
        ([do("draw"), do("strike", weapon="нож")], True),
        ([do("draw", weapon="клинок"), do("strike", means="blade")], True),
        ([do("draw", weapon="револьвер"), do("shoot"), do("reload")], True),
        ([do("draw", weapon="кирпич"), do("strike", weapon="кирпич")], True),
        ([do("strike", weapon="нож"), do("draw", weapon="нож")], False),
        ([do("draw", weapon="нож"), do("shoot")], False),
        ([do("strike", means="blade")], False),
        ([do("block", weapon="нож")], False),
        ([do("strike", weapon="кастет")], False),
        ([do("draw", weapon="меч")], False),
        ([do("draw", weapon="пистолет"), do("shoot", weapon="винтовка")], False),
        ([do("throw", weapon="граната")], False),
        ([do("item")], False),
    ],
)
def test_d19_a_weapon_must_be_owned_and_drawn(deeds, ready):
    assert set(codes(duel_bench(ARMED).assess(*deeds))) == (set() if ready else {"unready"})


@pytest.mark.parametrize(
    "deeds", [[do("item", weapon="зелье")], [do("draw", weapon="нож"), do("throw", weapon="нож")]]
)
def test_d19_elixirs_and_thrown_weapons_are_used_up(deeds):
    bench, warned = duel_bench("маг; снаряжение: два метательных ножа, эликсир ×2"), []
    for _ in range(3):
        warned.append("unready" in codes(bench.post(*deeds)))
        bench.post(do("dodge"))
    assert warned == [False, False, True]


async def test_d19_claws_need_no_draw_even_beside_a_stowed_blade(duel):
    await duel.begin("оборотень; снаряжение: нож")
    await duel.play("""
        Антон: Бью её когтями в живот.
        = ok
        Судья: [Принять]
        Марго: /pass
        = Марго.damage 2
    """)


def test_d15_sand_in_the_eyes_does_not_wound():
    bench = duel_bench()
    bench.post(do("throw", weapon="песок", zone="face"))
    bench.post()
    assert (bench.damage("Марго"), bench.budget("Марго")) == (0, 10)
