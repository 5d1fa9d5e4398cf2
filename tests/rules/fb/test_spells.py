"""Each sort of spell, as posts really tell it."""

import pytest

from tests.rules.bench import codes
from tests.rules.fb.forum import STAFF, duel, effects, rolled

FULL = "маг; особые: мел, яд, зуб; уникальный: рог"


@pytest.mark.parametrize(
    ("post", "defence"),
    [
        ("Кастую Щит.", 13),
        ("Ставлю перед собой магический щит.", 13),
        ("Торин окружил себя Доспехами мага.", 13),
        ("Отступаю к стене и накладываю на себя Невидимость.", 12),
        ("Становлюсь невидимым.", 13),
        ("Быстро черчу знак и накладываю на себя Доспехи мага.", 13),
        ("Торин отпрыгнул назад и создал защитный барьер.", 12),
        ("Принимаю защитную стойку и кастую Каменную кожу.", 13),
        (
            "Посох в её руках гудел, и Торину это совсем не нравилось. Лезть на рожон он не "
            "собирался. — Не сегодня, ведьма, — процедил он. Маг отошёл на пару шагов и сотворил "
            "Зеркальное отражение. Теперь пусть угадывает, который из них настоящий.",
            12,
        ),
    ],
)
def test_f3_a_protective_spell_is_a_defence(post, defence):
    bench = duel("маг")
    assert bench.card(post).ready
    bench.post(post)
    assert (bench.own("Торин").full_defence, bench.own("Торин").casts) == (defence, 1)
    bench.post()
    assert "limit" in codes(bench.assess(post))


@pytest.mark.parametrize("post", ["Кастую Щит и бью её посохом.", "Кастую Щит и Доспех мага."])
def test_f3_a_protective_spell_takes_the_place_of_the_attack(post):
    assert codes(duel("маг").assess(post)) == ["limit"]


@pytest.mark.parametrize(
    "post",
    [
        "Хотел поставить Щит, но передумал. Кастую в неё Волшебную стрелу.",
        "Её Щит меня не остановит. Кастую Луч холода.",
        "Не становлюсь невидимым, а бью её посохом.",
    ],
)
def test_f3_a_ward_that_is_only_mentioned_guards_nobody(post):
    after = rolled(duel("маг"), post, 15)
    assert (after.fighter("Торин").own.bonus, after.fighter("Лира").damage) == (0, 4)


def test_f1_a_ward_may_only_tell_of_the_last_roll():
    bench = duel()
    bench.post("Рублю её топором.", dice={"d20": 3})
    after = rolled(bench, "Ставлю Щит, и он принимает удар. Кастую Луч холода.", 15)
    assert after.fighter("Лира").own.spent_spells == ("луч холода",)


@pytest.mark.parametrize(
    "post",
    [
        "Кастую Шёпот Мирры.",
        "Кастую в Лиру Песнь Ворона.",
        "Торин сотворил заклинание «Дыхание бездны».",
        "Накладываю на себя Печать Азура.",
        "Кастую на Лиру Разрушение брони.",
        "Читаю заклинание.",
        "Ветер стих. Торин долго смотрел на чародейку, перебирая в памяти уроки наставника, а "
        "потом вскинул руку и скастовал Зов Пустоты. Что из этого выйдет, он и сам не знал.",
    ],
)
def test_f3_an_unknown_spell_is_a_question_that_no_throw_answers(post):
    card = duel("маг").card(post)
    assert len(card.unanswered) == 1
    assert not card.throw


@pytest.mark.parametrize(
    ("answer", "damage", "bonus"), [("attack", 7, 0), ("defence", 0, 2), ("harmless", 0, 0)]
)
def test_f3_the_answer_settles_an_unknown_spell(answer, damage, bonus):
    bench, post = duel("маг"), "Кастую Шёпот Мирры."
    after = rolled(bench, post, 18, answers={bench.card(post).unanswered[0].key: answer})
    assert (after.fighter("Лира").damage, after.fighter("Торин").own.bonus) == (damage, bonus)


@pytest.mark.parametrize("spell", ["Шёпот Мирры", "Перст смерти"])
def test_f5_a_spell_listed_as_ordinary_hits_like_a_weapon_and_takes_no_slot(spell):
    after = rolled(duel(f"{FULL}; заклинания: {spell}"), f"Кастую {spell}.", 18)
    assert after.fighter("Лира").damage == 7


@pytest.mark.parametrize(
    ("post", "tier"),
    [
        ("Кастую в Лиру Перст смерти.", 3),
        ("Торин направил на чародейку Дезинтеграцию.", 3),
        ("Бью в неё молнией.", 2),
        ("Отступаю на шаг и выпускаю в Лиру кислотную стрелу.", 2),
        ("Накладываю на себя Невидимость.", 2),
        (
            "Иней хрустел под сапогами. Торин понимал, что второго случая не будет, и потому не "
            "стал беречь силы: он вскинул ладони и обрушил на Лиру Конус холода.",
            3,
        ),
    ],
)
def test_f5_a_known_spell_takes_a_free_slot_or_is_refused(post, tier):
    [spell] = rolled(duel("маг"), post, 5).fighter("Торин").own.items
    assert (spell.tier, spell.left) == (tier, 0)
    assert codes(duel(FULL).assess(post)) == ["limit"]


@pytest.mark.parametrize(
    "post",
    ["Кастую Волшебную стрелу.", "Жаль, что я не выучил Перст смерти. Кастую Луч холода."],
)
def test_f5_a_low_spell_needs_no_slot(post):
    assert rolled(duel(FULL), post, 18).fighter("Лира").damage == 7


def test_f5_a_spell_that_took_a_slot_acts_by_its_tier():
    assert rolled(duel("маг"), "Кастую Перст смерти.", 18).fighter("Лира").damage == 5


@pytest.mark.parametrize("spell", ["Усыпление", "Паутину", "Замедление"])
def test_f6_a_spell_that_only_hinders_asks_for_its_effect(spell):
    assert duel("маг").card(f"Кастую на Лиру {spell}.").unanswered


def test_f8_a_helpful_spell_helps_its_caster():
    after = rolled(duel("маг"), "Кастую Ускорение.", 18)
    assert (effects(after, "Торин"), after.fighter("Лира").damage) == ({"усиление": (3, 1)}, 0)


HEALINGS = [
    "Кастую на себя Возложение рук.",
    "Торин применил Наложение рук.",
    "Возлагаю руки на рану и молюсь.",
    "Кастую Восстановление здоровья.",
    "Молюсь об исцелении.",
    "Молюсь и кастую Лечение ран.",
    "Торин сотворил на себя Заживление ран.",
    "Залечиваю свои раны заклинанием.",
    "Кровь заливала глаза, и меч казался неподъёмным. Торин отступил к колонне и возложил ладонь "
    "на рану. Тёплый свет потёк сквозь пальцы.",
]


@pytest.mark.parametrize("post", HEALINGS)
def test_f11_healing_goes_by_many_names_and_only_for_a_healer(post):
    bench = duel("паладин")
    bench.set("Торин", "damage", "8")
    after = rolled(bench, post, 16)
    assert (after.fighter("Торин").damage, after.fighter("Лира").damage) == (3, 0)
    assert "forbidden" in codes(duel("маг").assess(post))


@pytest.mark.parametrize(
    "post",
    [f"Возложение рук приберегу на потом. {STAFF}", "Кастую Нанесение ран.", "Лечу на неё и бью."],
)
def test_f11_talk_of_healing_heals_nobody(post):
    assert duel("клирик").assess(post, dice={"d20": 16}).after.fighter("Торин").own.healings == 0
