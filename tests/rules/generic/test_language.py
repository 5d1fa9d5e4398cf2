"""Each part of the rules language, with no chat around it."""

import pytest

from models.note import Refusal
from rules import house
from tests.rules.bench import Bench, cast, codes, do

STRIKE, BLOCK = do("strike"), do("block")
STATS = "stats = { сила = {}, броня = {}, разум = {} }\n"
SURE_HIT = {"attack0": 20}


def fight(rules, *sheets):
    settings = house.load(f'extends = "generic"\n{STATS}{rules}').settings
    return Bench(
        "generic", *(sheets or ("Лира; сила 3", "Борис; броня 2")), **{"health": 30, **settings}
    )


def told(assessment):
    return "\n".join(note.text for note in assessment.outcomes)


def status(bench, who):
    return {each.label: each.value for each in bench.book.figures(bench.board, who)}


def exchange(bench, attack, *answer):
    bench.post(attack)
    return bench.post(*answer)


def test_a_hit_loses_what_a_defence_armour_and_a_shield_take_and_shows_it():
    bench = fight("""
        damage.other = "9 + сила"
        absorb.физический = "цель.броня"
        defences.block.lessens = "урон / 2"
        effects.купол = { turns = 3, shield = 3 }
    """)
    bench.set("Борис", "effect:купол", "да")
    assert told(exchange(bench, STRIKE, BLOCK)).endswith(
        "урон 1 (1 из 30). Расчёт: 9 + 3 сила − 6 блок (12 урон / 2) − 2 броня цели − 3 купол"
    )
    assert "купол" not in status(bench, "Борис")


def test_armour_and_a_negative_formula_never_heal():
    bench = fight('damage = { other = "1 - сила", shoot = 1 }\nabsorb.физический = 5')
    bench.set("Борис", "damage", "4")
    bench.post(STRIKE, do("shoot"))
    assert told(bench.post()).count("без урона") == 2
    assert bench.damage("Борис") == 4


def test_a_defence_meets_only_its_types_and_leaves_the_rest_to_others():
    rules = 'types.магия.actions = ["cast"]\ndefences.block.against = ["физический"]'
    bench = fight(rules)
    exchange(bench, cast("молния"), BLOCK)
    assert bench.damage("Борис") == 1
    bench.post(STRIKE, cast("молния"))
    bench.post(do("dodge"), BLOCK)
    assert bench.damage("Борис") == 1


def test_spells_and_blows_may_roll_with_different_stats():
    rules = """
        resolution = { by = "threshold", attack_stat = "сила", defence_stat = "броня" }
        types.магия = { actions = ["cast"], attack_stat = "2 * разум", defence_stat = "разум" }
    """
    bench = fight(rules, "Лира; сила 3; разум 4", "Борис; броня 2; разум 1")
    text = told(bench.assess(STRIKE, cast("молния"), dice={"attack0": 5, "attack1": 5}))
    assert "6 (5 + 3 сила − 2 броня) против 11 → мимо" in text
    assert "12 (5 + 8 бонус (2 × 4 разум) − 1 разум) против 11 → попадание" in text


def test_one_roll_serves_a_whole_post():
    bench = fight('resolution = { by = "threshold", one_roll = true }')
    assert not bench.post(do("strike", count=3), dice=SURE_HIT).throws
    assert bench.damage("Борис") == 3


@pytest.mark.parametrize("by", ["defender", "threshold"])
def test_a_counter_blow_answers_a_stopped_attack_and_may_win(by):
    bench = fight(f'resolution.by = "{by}"\ndefences.block.counter = "28 + броня"')
    bench.post()
    bench.post(BLOCK)
    bench.post(STRIKE, dice={"attack0": 1})
    if by == "defender":
        bench.post(BLOCK)
    assert (bench.damage("Борис"), bench.board.winners) == (0, ("Борис",))


def test_healing_health_and_a_budget_follow_stats_and_wounds():
    bench = fight("""
        health = "10 + 2 * сила"
        budget = "10 - раны"
        actions.перевязка.healing = "цель.раны / 2"
    """)
    bench.set("Лира", "damage", "6")
    assert bench.assess().arithmetic == "10 − 6 раны"
    bench.post(do("перевязка"))
    assert (bench.damage("Лира"), bench.budget("Лира")) == (3, 7)
    bench.set("Лира", "сила", "5")
    assert bench.own("Лира").health == 20
    bench.set("Лира", "health", "9")
    bench.set("Лира", "сила", "1")
    assert bench.own("Лира").health == 9


def test_health_that_comes_to_nothing_is_one_and_figures_go_up_to_a_million():
    bench = fight('health = "сила - 3"\ndamage.other = 250000', "Лира", "Борис; здоровье 1000000")
    exchange(bench, STRIKE)
    assert status(bench, "Лира")["урон"] == "0 из 1"
    assert status(bench, "Борис")["урон"] == "250000 из 1000000"


def test_thrown_health_that_comes_to_nothing_is_one_in_other_formulas():
    bench = fight('health = "1 - 1d6"\ndamage.other = "2 * здоровье"')
    assert "урон 2 (2 × 1 здоровье)" in told(bench.post(STRIKE))


RAGE = "pools.ярость = { size = 9, start = 0, regen = 4, boost = 2, boost_limit = 3 }"


@pytest.mark.parametrize(
    ("post", "damage"),
    [
        ("Бью его кулаком.", 1),
        ("В ярости бью его кулаком.", 1),
        ("Вкладываю 3 ярости и бью его кулаком.", 7),
        ("Бью его кулаком, вложив два очка ярости.", 5),
        ("Бью его кулаком, вкладывая всю ярость.", None),
        ("Трачу 2 ярости и бью его кулаком.", None),
        ("Вкладываю 4 ярости и бью его кулаком.", None),
    ],
)
def test_a_pool_that_starts_empty_boosts_a_blow_and_the_card_asks_when_unsure(post, damage):
    bench = fight(RAGE)
    assert bench.own("Лира").pools == {"ярость": 0}
    bench.post()
    bench.post()
    card = bench.card(post)
    assert bool(card.unanswered) == (damage is None)
    assert card.assessment.after.fighter("Борис").own.incoming[0].damage == (damage or 1)


def test_a_boost_is_paid_for_once_and_only_from_what_there_is():
    bench = fight(RAGE)
    assert "unready" in codes(bench.assess("Вкладываю 2 ярости и бью его кулаком."))
    bench.set("Лира", "ярость", "5")
    bench.post(do("strike", count=2), answers={"boost:ярость": "3"})
    bench.post()
    assert (bench.damage("Борис"), bench.own("Лира").pools["ярость"]) == (8, 6)


def test_a_pool_may_regain_by_a_formula():
    bench = fight('pools.мана = { size = "2 * сила", start = 1, regen = "1d4" }')
    assert told(bench.post(dice={"regen:1d4:1": 3})) == "Мана: 1 → 4 из 6. Прирост: 3 (3 на d4)"


def test_a_hit_to_a_limb_bans_some_actions_for_a_while():
    bench = fight('effects.увечье = { turns = 1, bans = ["shoot"] }\ninflicts.limb = "увечье"')
    exchange(bench, do("strike", zone="limb"))
    assert status(bench, "Борис")["увечье"] == "1 ход, нельзя: выстрел"
    bench.post()
    assert codes(bench.assess(do("shoot"))) == ["forbidden"]
    assert not codes(bench.post(STRIKE))
    bench.post()
    assert not codes(bench.assess(do("shoot")))


def test_a_stopped_attack_lays_no_effect():
    bench = fight('effects.яд.damage = 1\ninflicts.strike = "яд"')
    exchange(bench, STRIKE, BLOCK)
    assert not bench.own("Борис").effects


def test_an_effect_strengthens_only_the_blows_after_it():
    bench = fight("""
        damage.other = "сила"
        effects.гнев.stats.сила = "сила"
        actions.клич.effect = "гнев"
    """)
    bench.post(STRIKE, do("клич"), STRIKE)
    assert [attack.damage for attack in bench.own("Борис").incoming] == [3, 6]
    assert status(bench, "Лира")["сила"] == "6 (без эффектов 3)"


def test_healing_over_time_goes_to_a_named_ally_and_a_cap_ends_the_oldest_effect():
    rules = """
        max_effects = 1
        effects = { покой = { turns = 2, healing = 2 }, купол = { shield = 1 } }
        actions.молитва.effect = "покой"
    """
    bench = fight(rules, "Лира; сторона: Свет", "Борис", "Вера; сторона: Свет")
    bench.set("Вера", "damage", "3")
    bench.set("Вера", "effect:купол", "5")
    assert "спадает эффект «купол»" in told(bench.post(do("молитва", target="Вера")))
    wounds = []
    for _ in range(4):
        bench.post()
        wounds.append(bench.damage("Вера"))
    assert wounds == [1, 1, 1, 0]


def test_poison_that_kills_as_a_turn_opens_passes_the_turn_or_ends_the_fight():
    sheets = (
        "Лира; сторона: Свет",
        "Борис; сторона: Тьма",
        "Вера; сторона: Свет",
        "Гром; сторона: Тьма",
    )
    bench = fight("effects.яд.damage = 30", *sheets)
    for name in ("Борис", "Гром"):
        bench.set(name, "effect:яд", "1")
    bench.post()
    assert (bench.board.turn, bench.board.fighter("Борис").status) == ("Вера", "defeated")
    bench.post()
    assert bench.board.winners == ("Лира", "Вера")


def test_a_stun_set_in_its_bearers_turn_takes_that_turn():
    bench = fight("effects.шок.skip = true")
    bench.board = bench.book.adjust(bench.board, "Лира", "effect:шок", "1")
    assert bench.advance(kind="adjusted", who="Лира", key="effect:шок").skip
    assert codes(bench.assess(STRIKE)) == ["forbidden"]


def test_a_cooldown_counts_its_authors_turns_and_uses_run_out():
    bench = fight("cooldowns.shoot = 2\nuses.shoot = 2")
    assert codes(bench.assess(do("shoot", count=2))) == ["unready"]
    shots = []
    for turn in range(8):
        is_ready = not codes(bench.assess(do("shoot")))
        shots += [turn] * is_ready
        exchange(bench, do("shoot") if is_ready else do("step"))
    assert shots == [0, 3]
    bench.set("Лира", "uses:shoot", "1")
    assert not codes(bench.assess(do("shoot")))


def test_an_attack_needs_reach_and_moves_change_the_distance():
    bench = fight("distance.start = 4")
    assert codes(bench.assess(STRIKE)) == codes(bench.assess(STRIKE, do("run"))) == ["unready"]
    assert not codes(bench.assess(do("shoot")))
    assert not codes(bench.post("Делаю три шага к Борису и бью его кулаком."))
    assert "До Лиры: 1 → 3 м" in told(bench.post("Отпрыгиваю назад."))
    assert status(bench, "Лира")["дистанция"] == "до Бориса — 3 м"


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ('damage.strike = "1d8 + сла"', "damage.strike", "Может быть, «сила»"),
        ('damage.strike = ""', "damage.strike", "подлиннее"),
        ('health = "10 + цель.сила"', "health", "нет цели"),
        ('health = "раны"', "health", "неизвестное слово «раны»"),
        ('defences.block.lessens = "цель.броня"', "defences.block.lessens", "нет цели"),
        ("absorb.физичиский = 1", "absorb.физичиский", "«физический»"),
        ('actions.укол.effect = "яд"', "actions.укол.effect", "[effects."),
        ("effects.гнев.stats.сла = 1", "effects.гнев.stats.сла", "«сила»"),
        ('effects.путы.bans = ["runn"]', "effects.путы.bans", "«run»"),
        ("effects.сила = {}", "effects.сила", "занято"),
        ('clock.defence = "strike"', "clock.defence", "не защита"),
        ("health = 1000001", "health", "1000000"),
    ],
)
def test_a_bad_key_is_refused_with_its_line_and_cause(text, key, cause):
    with pytest.raises(Refusal) as caught:
        house.load(f'extends = "generic"\n{STATS}{text}\nbudget = 3')
    assert caught.value.note.text.startswith(f"Строка 3, «{key}»")
    assert cause in caught.value.note.text


def test_a_fight_with_none_of_the_new_keys_stores_none_of_their_fields():
    bench = Bench("generic", "Лира", "Борис")
    bench.post(STRIKE, BLOCK)
    own = bench.own("Борис").model_dump()
    assert set(own) == {
        "health",
        "budget",
        "stats",
        "sizes",
        "pools",
        "gear",
        "guarded",
        "incoming",
        "late",
    }
    assert set(own["incoming"][0]) == {"by", "name", "damage", "zone"}
