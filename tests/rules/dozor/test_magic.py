import pytest

from models.reading import Wound
from rules.books.dozor.catalogue import SPELLS, find_spell
from tests.rules.bench import cast, codes, do
from tests.rules.dozor.duel import MAGE, duel_bench

GUNMAN = f"{MAGE}; снаряжение: пистолет, нож"


@pytest.mark.parametrize("spell", SPELLS, ids=lambda spell: spell.name)
def test_every_spelling_finds_its_own_spell(spell):
    assert {find_spell(name) for name in (spell.name, *spell.spellings)} == {spell}


@pytest.mark.parametrize("name", ["огненный кнут", "щиток", "ледяной шип", "лесть", ""])
def test_an_invented_spell_is_not_mistaken_for_a_known_one(name):
    assert find_spell(name) is None


def test_d9_a_curse_lasts_six_posts_and_a_second_one_only_refreshes_it():
    bench, budgets = duel_bench(), []
    for post in range(10):
        bench.post(*([cast("слабость")] if post in (0, 2) else []))
        budgets.append(bench.post().budget)
    assert budgets == [10, *[7] * 8, 10]


async def test_d9_a_reply_can_lift_the_curse_that_it_answers(duel):
    await duel.begin()
    await duel.play("""
        Антон: Накладываю на неё Слабость. ✓
        Марго: Снимаю с себя Слабость.
        = total 5; ok
        Судья: [Принять]
        = Марго.budget 10
    """)


def test_d9_a_stronger_casters_spell_cannot_be_lifted():
    bench = duel_bench("маг; уровень 3")
    bench.post(cast("слабость"))
    assert codes(bench.assess(do("dispel"))) == ["forbidden"]


def test_d9_an_unnamed_dispel_lifts_the_newest_curse():
    bench = duel_bench()
    bench.post(cast("слабость"), cast("серый молебен"))
    bench.post(cast("ускорение"), do("dispel"))
    assert [effect.name for effect in bench.own("Марго").effects] == ["Ускорение", "Слабость"]


@pytest.mark.parametrize("name", ["ускорение", "щит"])
def test_d9_a_named_blessing_is_lifted_from_the_enemy(name):
    bench = duel_bench()
    bench.post(cast(name))
    bench.post(do("dispel", name=name))
    assert (bench.own("Антон").effects, bench.own("Антон").shield) == ((), None)


@pytest.mark.parametrize(("level", "cap"), [(7, 6), (6, 7), (5, 8), (4, 9), (1, 12)])
def test_d10_the_cap_is_thirteen_less_the_level(level, cap):
    bench = duel_bench(f"маг; уровень {level}")
    assert "spell_cap" not in codes(bench.assess(cast("щит", count=cap)))
    assert "spell_cap" in codes(bench.assess(cast("щит", count=cap + 1)))


@pytest.mark.parametrize(
    ("deed", "counts"),
    [(do("amulet"), True), (do("dispel"), True), (cast("сбор силы"), True), (do("upkeep"), False)],
)
def test_d10_what_counts_as_a_spell(deed, counts):
    bench = duel_bench()
    bench.set("Антон", "spells", "0")
    assert bool(bench.assess(deed).forfeit) == counts


async def test_d10_a_reminder_comes_and_gathering_power_restores_the_stock(duel):
    await duel.begin()
    await duel.play("""
        Судья: /set Антон заклинания 2
        Антон: Кастую Щит.
        = ok; says осталось одно заклинание
        Судья: [Принять]
        Марго: /pass
        Антон: Кастую Сбор силы и бросаю в неё файербол.
        = total 8; ok
        Судья: [Принять]
        Судья: /status
        = says Заклинаний в запасе: 8 из 9
    """)


async def test_d10_going_over_is_defeat_and_the_posts_attacks_are_void(duel):
    await duel.begin()
    await duel.play("""
        Судья: /set Антон заклинания 0
        Антон: Бросаю файербол ей в голову.
        = warns spell_cap; blocked
        Судья: [Засчитать поражение]
        = phase over; winners Марго; Марго.damage 0
    """)


@pytest.mark.parametrize(("level", "casts", "damage"), [(5, 1, 0), (4, 1, 0), (2, 1, 2), (2, 2, 2)])
def test_d11_levels_settle_a_shield_without_a_question(level, casts, damage):
    bench = duel_bench(f"маг; уровень {level}")
    bench.post(cast("файербол"))
    reply = bench.post(cast("щит", count=casts))
    assert all(question.default for question in reply.questions)
    assert (bench.damage("Марго"), bench.own("Марго").shield) == (damage, None)


@pytest.mark.parametrize(
    ("reply", "face", "damage"),
    [("Кастую", 50, 0), ("Кастую", 51, 2), ("Дважды кастую", 75, 0), ("Дважды кастую", 76, 2)],
)
async def test_d11_the_coin_is_even_and_a_second_casting_makes_it_three_in_four(
    duel, reply, face, damage
):
    await duel.begin("маг; уровень 3")
    await duel.play(f"""
        Антон: Бросаю файербол ей в грудь. ✓
        Марго: {reply} Щит.
        Марго: [Выдержал]
        = blocked
        dice {face}
        Судья: [Монетка] ✓
        = Марго.damage {damage}
    """)


def test_d11_casting_again_in_the_reply_reinforces_a_doubtful_shield():
    bench = duel_bench(margo="маг; уровень 3")
    bench.post(cast("щит"))
    bench.post(cast("файербол"))
    assert any("75%" in question.prompt for question in bench.assess(cast("щит")).questions)


def test_d11_a_reinforced_shield_still_stops_only_one_spell():
    bench = duel_bench()
    bench.post(cast("файербол", count=2))
    bench.post(cast("щит", count=2))
    assert bench.damage("Марго") == 2


@pytest.mark.parametrize(
    ("shield", "attack", "damage", "spent"),
    [
        ("щит", do("shoot", zone="limb"), 0.5, True),
        ("щит", do("shoot", zone="face"), 2, True),
        ("щит", do("shoot", zone="heart"), 5, True),
        ("щит", do("burst"), 3, True),
        ("щит", do("strike", weapon="нож"), 2, False),
        ("щит", do("throw", weapon="нож"), 2, False),
        ("щит", do("strike", means="blunt"), 1, False),
        ("огненный щит", do("shoot"), 2, False),
        ("ледяной щит", do("shoot"), 2, False),
        ("ледяной щит", cast("файербол"), 0, True),
        ("щит", cast("слабость"), 0, True),
    ],
)
def test_d12_what_a_shield_does_to_each_attack(shield, attack, damage, spent):
    bench = duel_bench(GUNMAN)
    bench.post(attack)
    bench.post(cast(shield))
    margo = bench.own("Марго")
    assert (bench.damage("Марго"), margo.shield is None, margo.effects) == (damage, spent, ())


def test_d12_a_bullet_is_softened_whatever_the_levels():
    bench = duel_bench("маг; уровень 1; снаряжение: пистолет", "маг; уровень 7")
    bench.post(do("shoot"))
    bench.post(cast("щит"))
    assert bench.damage("Марго") == 1


async def test_d13_the_card_offers_the_forgotten_upkeep(duel):
    await duel.begin()
    await duel.play("""
        Антон: Кастую Щит. ✓
        Марго: /pass
        Антон: Делаю шаг назад.
        = total 3; ok; says Щит гаснет без поддержки
        Антон: [+ поддержание]
        = total 4
        Судья: [Принять]
        Марго: Бросаю файербол ему в грудь. ✓
        Антон: /pass
        = Антон.damage 0
    """)


def test_d13_a_shield_cast_after_the_old_one_is_spent_stays():
    bench = duel_bench()
    bench.post(cast("щит"))
    bench.post(cast("файербол"))
    bench.post(cast("щит"))
    assert (bench.damage("Антон"), bench.own("Антон").shield.reinforced) == (0, False)


def test_d13_a_kept_shield_lasts_as_long_as_any_spell():
    bench, standing = duel_bench(), []
    bench.post(cast("щит"))
    for _ in range(6):
        bench.post()
        bench.post(do("step"), do("upkeep"))
        standing.append(bench.own("Антон").shield is not None)
    assert standing == [*[True] * 5, False]


def test_d13_a_dodge_or_an_admitted_burn_leaves_the_shield_unused():
    bench = duel_bench()
    bench.post(cast("файербол", count=2))
    bench.post(do("dodge"), cast("щит"), wounds=(Wound(zone="limb"),))
    assert (bench.damage("Марго"), bench.own("Марго").shield is None) == (1, False)


@pytest.mark.parametrize("spell", ["Фриз", "Морфея"])
async def test_d22_freezing_or_sleep_costs_one_post(duel, spell):
    await duel.begin()
    await duel.play(f"""
        Антон: Накладываю на неё {spell}. ✓
        Марго: — Что это? ✓
        Антон: Бью её кулаком в грудь. ✓
        = turn Антон; Марго.damage 1; says Марго теряет этот пост
        Антон: /pass
        = turn Марго; Марго.budget 10
    """)


async def test_d22_healing_removes_one_damage(duel):
    await duel.begin(margo=f"{MAGE}; снаряжение: лечебный эликсир")
    await duel.play("""
        Антон: Бросаю файербол ей в шею. ✓
        Марго: Кастую Исцеление и выпиваю эликсир. ✓
        = Марго.damage 1
    """)


def test_d22_healing_neither_goes_below_zero_nor_undoes_a_lethal_wound():
    bench = duel_bench()
    bench.post(cast("авиценна"), cast("файербол", zone="head"))
    bench.post(cast("исцеление"))
    assert (bench.damage("Антон"), bench.board.winners) == (0, ("Антон",))


async def test_a_helpful_spell_goes_to_the_ally_whom_it_names(duel):
    await duel.begin(vera=MAGE)
    await duel.play("""
        Антон: Накладываю на Веру Ускорение. ✓
        = Вера.budget 14; Антон.budget 10
    """)


async def test_a_protective_amulet_is_taken_for_a_shield(duel):
    await duel.begin(margo=f"{MAGE}; снаряжение: амулет")
    await duel.play("""
        Антон: Бросаю файербол ей в грудь. ✓
        Марго: Активирую защитный амулет. ✓
        = turn Антон; Марго.damage 0
    """)
