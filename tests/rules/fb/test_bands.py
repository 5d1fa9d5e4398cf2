"""Every band table, on all twenty faces. Expected rows are written out from the rules."""

from functools import partial

import pytest

from models.action import Action
from tests.rules.bench import Bench

MISSES = [0] * 11
BY_THE_DIE = [*MISSES, 1, 2, 3, 4, 5, 6, 7, 8, 9]
THROW = Action(kind="throw", weapon="вещь", target="Лира")
LABELS = {
    "calling": "класс",
    "common": "обычные",
    "special": "особые",
    "unique": "уникальный",
    "spells": "заклинания",
}


class Range:
    """Торин tries one attack on every face."""

    def __init__(self, action=THROW, *, enemies=("Лира",), settings=None, answers=None, **fields):
        sheet = "; ".join(("Торин", *(f"{LABELS[key]}: {text}" for key, text in fields.items())))
        others = (f"{name}; сторона: Тьма" for name in enemies)
        self.bench = Bench("fb", sheet, *others, **settings or {})
        self.assess = partial(self.bench.assess, action, answers=answers)

    def set(self, who, key, value):
        self.bench.set(who, key, value)
        return self

    def after(self, who):
        return [self.assess(dice={"d20": face}).after.fighter(who) for face in range(1, 21)]

    def damage(self, who="Лира"):
        return [fighter.damage for fighter in self.after(who)]

    def effects(self, who="Лира"):
        return [[(m.amount, m.turns) for m in f.own.modifiers] for f in self.after(who)]

    def card(self):
        return [note.text for note in self.assess().notes][1:]


def test_f1_a_weapon_deals_the_roll_less_the_defence():
    blow = Range(Action(kind="strike"))
    assert blow.damage() == BY_THE_DIE
    assert blow.card() == ["1–11: мимо", "12–20: урон 1–9"]
    assert blow.set("Лира", "bonus", "3").damage() == [0] * 14 + [1, 2, 3, 4, 5, 6]


def test_f5_an_ordinary_spell_hits_like_a_weapon_whatever_its_level():
    cone = Range(Action(kind="cast", name="конус холода"), calling="маг", spells="конус холода")
    assert cone.damage() == BY_THE_DIE


def test_f7_a_common_item_deals_damage_by_the_die_from_12():
    assert Range(common="вещь").damage() == BY_THE_DIE
    unarmoured = Range(common="вещь").set("Лира", "defence", "9")
    assert unarmoured.damage() == [*MISSES, 3, 4, 5, 6, 7, 8, 9, 10, 11]


def test_f7_a_common_effect_lands_from_12_whatever_the_defence():
    sand = Range(common="вещь (ослепление 1)").set("Лира", "bonus", "3")
    assert sand.effects() == [[]] * 11 + [[(-1, 1)]] * 9
    assert sand.damage() == [0] * 20


def test_f7_a_rope_holds_for_three_turns():
    assert Range(common="вещь (связывание)").effects() == [[]] * 11 + [[(-1, 3)]] * 9


def test_f8_a_special_item_is_plain_damage_until_17():
    fire = Range(special="вещь (урон -2, ослепление 2)")
    assert fire.damage() == [*MISSES, 1, 2, 3, 4, 5, 4, 5, 6, 7]
    assert fire.effects() == [[]] * 16 + [[(-2, 1)]] * 4
    assert fire.card() == [
        "1–11: мимо",
        "12–16 (как УС 1): урон 1–5",
        "17–20: урон 4–7, ослепление −2 на 1 ход",
    ]


def test_f6_an_undeclared_item_is_damage_by_the_die():
    assert Range(special="вещь").damage() == BY_THE_DIE
    assert Range(unique="вещь").damage() == [*MISSES, 1, 2, 3, 4, 5, 4, 5, 6, 9]


@pytest.mark.parametrize(
    ("declared", "full"),
    [
        ("ослепление 3", [(-3, 1)]),
        ("ослепление 2, глухота 1", [(-2, 1), (-1, 1)]),
        ("ослепление 2, 2 хода", [(-2, 2)]),
        ("ослепление 1 на три хода", [(-1, 3)]),
    ],
)
def test_f8_without_damage_it_is_its_first_effect_at_1_until_17(declared, full):
    effects = Range(special=f"вещь ({declared})").effects()
    assert effects == [[]] * 11 + [[(-1, 1)]] * 5 + [full] * 4


def test_f8_a_boon_goes_to_its_user():
    potion = Range(special="вещь (ловкость 3)")
    assert potion.effects("Торин") == [[]] * 11 + [[(1, 1)]] * 5 + [[(3, 1)]] * 4
    assert potion.effects("Лира") == [[]] * 20


def test_f8_duration_may_go_by_the_die():
    smoke = Range(special="вещь (дым 2)", settings={"special": {"duration_by_die": True}})
    tail = [[(-2, 1)], [(-2, 1)], [(-2, 2)], [(-2, 3)]]
    assert smoke.effects() == [[]] * 11 + [[(-1, 1)]] * 5 + tail


def test_f8_bands_read_the_changed_roll():
    blinded = Range(unique="вещь (урон 10)").set("Торин", "change", "-2")
    assert blinded.damage() == [0] * 13 + [1, 2, 3, 4, 5, 4, 5]
    assert blinded.card()[0] == "1–13: мимо"
    keen = Range(unique="вещь (урон 10)").set("Торин", "change", "2")
    assert keen.damage() == [0] * 9 + [1, 2, 3, 4, 5, 4, 5, 6, 10, 10, 10]


def test_f9_unique_damage_is_as_declared_only_on_20():
    stone = Range(unique="вещь (урон 10)")
    assert stone.damage() == [*MISSES, 1, 2, 3, 4, 5, 4, 5, 6, 10]
    assert stone.card()[2:] == ["17–19 (как УС 2): урон 4–6", "20: урон 10"]


def test_f9_a_unique_effect_is_1_then_3_then_5():
    effects = Range(unique="вещь (ужас 5)").effects()
    assert effects == [[]] * 11 + [[(-1, 1)]] * 5 + [[(-3, 1)]] * 3 + [[(-5, 1)]]


def test_f9_three_turns_are_a_house_rule():
    curse = Range(unique="вещь (ужас 5, 3 хода)", settings={"unique": {"turns": 3}})
    assert curse.effects()[16:] == [[(-3, 1)]] * 3 + [[(-5, 3)]]


@pytest.mark.parametrize(
    ("declared", "answers"), [("урон 5 на двоих", {}), ("урон 10", {"spread:#1": "on_two"})]
)
def test_f9_the_second_target_is_reached_only_on_20(declared, answers):
    shard = Range(unique=f"вещь ({declared})", enemies=("Лира", "Гром"), answers=answers)
    assert shard.damage() == [*MISSES, 1, 2, 3, 4, 5, 4, 5, 6, 5]
    assert shard.damage("Гром") == [0] * 19 + [5]


def test_f9_an_effect_on_two_is_2_each():
    dread = Range(unique="вещь (ужас 5)", enemies=("Лира", "Гром"), answers={"spread:#1": "on_two"})
    assert dread.effects("Гром") == [[]] * 19 + [[(-2, 1)]]
    assert dread.effects()[19] == [(-2, 1)]


def test_f9_an_agreed_fallback_takes_17_to_19():
    stone = Range(unique="вещь (урон 10, иначе оглушение 3)")
    assert stone.damage() == [*MISSES, 1, 2, 3, 4, 5, 0, 0, 0, 10]
    assert stone.effects() == [[]] * 16 + [[(-3, 1)]] * 3 + [[]]


@pytest.mark.parametrize("slot", ["special", "unique"])
def test_f10_a_blast_takes_the_near_then_the_far_then_both(slot):
    bomb = Range(enemies=("Гром", "Лира"), **{slot: "вещь (взрыв)"}).set("Лира", "bonus", "3")
    assert bomb.damage("Лира") == [*MISSES, 1, 2, 3, 4, 0, 0, 0, 0, 4]
    assert bomb.damage("Гром") == [*MISSES, 0, 0, 0, 0, 1, 2, 3, 4, 4]
    assert bomb.damage("Торин") == [0] * 20


def test_f10_a_lone_enemy_is_hurt_once():
    assert Range(special="вещь (взрыв)").damage() == [*MISSES, 1, 2, 3, 4, 1, 2, 3, 4, 4]


@pytest.mark.parametrize(("enemies", "on_20"), [(("Лира",), 2), (("Лира", "Гром"), 4)])
def test_f10_point_blank_costs_half_the_total_rounded_down(enemies, on_20):
    bomb = Range(special="вещь (взрыв)", enemies=enemies, answers={"range:#1": "point_blank"})
    assert bomb.damage("Торин") == [*MISSES, 0, 1, 1, 2, 0, 1, 1, 2, on_20]


def test_f11_healing_is_the_roll_less_11_and_never_past_full():
    prayer = Range(Action(kind="cast", name="лечение ран"), calling="клирик")
    assert prayer.set("Торин", "damage", "10").damage("Торин") == [10 - n for n in BY_THE_DIE]
    assert prayer.set("Торин", "damage", "2").damage("Торин") == [2] * 11 + [1] + [0] * 8
    assert prayer.damage("Лира") == [0] * 20
