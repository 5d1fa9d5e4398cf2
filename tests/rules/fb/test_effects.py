"""Effects written in the post, things that do no damage, and ropes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.reading import Reading
from tests.rules.bench import codes, do
from tests.rules.fb.forum import MAGE, duel, effects, rolled

KIT = (
    "воин; обычные: верёвка, сеть, песок, камень; "
    "особые: огонь алхимика, дымовая шашка, зелье; уникальный: рог"
)
FIRE = "Бросаю в Лиру огонь алхимика."


@pytest.mark.parametrize(
    "post",
    [
        f"{FIRE} При 12-16 он просто обожжёт, при 17-20 нанесёт урон -2 и ослепит на 2.",
        "Швыряю в неё огонь алхимика (урон −2, ослепление 2).",
        f"{FIRE}\n((12–16: урон по кубику; 17–20: урон -2, ослепление на две единицы))",
        "Торин метнул огонь алхимика. Если выпадет 17 или больше, пламя нанесёт 4-7 урона и "
        "ослепит Лиру на 2.",
        f"Заявка: -2 к урону, ослепление (-2 к броскам). {FIRE}",
        f"{FIRE}\n12-16: урон\n17-20:\n- урон -2\n- ослепление 2",
        f"{FIRE} От 17 и выше — ослепление, минус два к её броскам и урон минус два.",
        f"{FIRE} Урон минус 2 и ослепление 2 при 17+.",
        f"{FIRE} От 12 до 16 — обычный урон, а от 17 до 20 ещё и ослепит.",
        "Посох больно ударил по рёбрам, я получил 3 урона. Ну ничего. Отступаю к стене и бросаю в "
        "чародейку огонь алхимика.\n\nЭффект: урон на 2 меньше, слепота 2 на один ход.\nХП: 17/20",
    ],
)
def test_f6_an_effect_written_in_the_post_is_read(post):
    best, middling = (rolled(duel(KIT), post, face) for face in (20, 14))
    assert (best.fighter("Лира").damage, effects(best, "Лира")) == (7, {"ослепление": (-2, 1)})
    assert (middling.fighter("Лира").damage, effects(middling, "Лира")) == (3, {})


@pytest.mark.parametrize(
    ("post", "face", "who", "laid"),
    [
        ("Бросаю ей в глаза песок, чтобы ослепить.", 12, "Лира", {"ослепление": (-1, 1)}),
        ("Кидаю камень. При удаче он оглушит её на ход.", 19, "Лира", {"оглушение": (-1, 1)}),
        ("Бросаю дымовую шашку: дым ослепит её на 2 хода.", 17, "Лира", {"ослепление": (-2, 2)}),
        ("Бросаю дымовую шашку, ослепляя её на 1 ход.", 17, "Лира", {"ослепление": (-3, 1)}),
        ("Использую рог (урон 10, иначе оглушение 3).", 18, "Лира", {"оглушение": (-3, 1)}),
        ("Бросаю дымовую шашку (икота 3).", 17, "Лира", {"икота": (-3, 1)}),
        ("Бросаю дымовую шашку, она даст Лире -3 к атаке.", 17, "Лира", {"помеха": (-3, 1)}),
        ("Выпиваю зелье, оно даст мне +2 к силе на два хода.", 17, "Торин", {"сила": (2, 2)}),
        (
            "Использую рог. На 17-19 оглушит на 3, на 20 — урон 10.",
            18,
            "Лира",
            {"оглушение": (-3, 1)},
        ),
    ],
)
def test_f6_a_written_effect_takes_the_place_of_damage(post, face, who, laid):
    after = rolled(duel(KIT), post, face)
    assert (effects(after, who), after.fighter("Лира").damage) == (laid, 0)


@pytest.mark.parametrize(
    "post",
    [
        f"Её луч ослепил меня на 2, но я держусь. {FIRE}",
        f"Получаю 5 урона. {FIRE} Осталось 15 ХП.",
        f"{FIRE} Ослепительная вспышка озаряет зал, и в её глазах мелькает страх.",
        f"{FIRE} Он её не ослепит, но шуму наделает.",
        f"{FIRE} (ХП 14, КЗ 11, ход 3)",
        f"{FIRE} ((завтра с 12 до 18 на работе, отвечу после 20:00))",
        "Изо всех сил швыряю огонь алхимика (у меня ослепление -2 с прошлого хода).",
        "Торин метнул огонь алхимика, как учили его 15 лет назад. До Лиры было 12 шагов.",
    ],
)
def test_f6_the_story_around_a_throw_declares_nothing(post):
    after = rolled(duel(KIT), post, 20)
    assert (after.fighter("Лира").damage, effects(after, "Лира")) == (9, {})


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        (f"{FIRE} При 17-20 ослепит на 5.", "заявлено 5"),
        (f"{FIRE} Он нанесёт 15 урона.", "только у УС 3"),
        ("Бросаю песок (ослепление 2).", "не сильнее 1"),
        ("Торин бросил дымовую шашку. Эффект: ослепление 3 на 3 хода.", "на три хода"),
        ("Использую рог: на 20 он отнимет у неё 12 ХП.", "не больше 10"),
        (f"{FIRE} При 12-16 обожжёт, при 17-20 превратит её в жабу.", "не понял"),
    ],
)
def test_f6_a_written_effect_is_held_to_its_tier(post, reason):
    bench = duel(KIT)
    card = bench.card(post)
    [warning], [question] = card.assessment.warnings, card.unanswered
    assert (warning.code, reason in warning.text) == ("sheet", True)
    assert bench.card(post, answers={question.key: question.options[0].value}).throw


def test_f9_each_band_of_a_unique_item_may_be_written():
    post = "Бросаю рог. При 12-16 обычный урон, при 17-19 урон -2 и оглушение 2, при 20 — 10 урона."
    boards = [rolled(duel(KIT), post, face) for face in (14, 18, 20)]
    assert [board.fighter("Лира").damage for board in boards] == [3, 5, 10]
    assert effects(boards[1], "Лира") == {"оглушение": (-2, 1)}


def test_f6_it_takes_a_figure_to_overrule_the_sheet():
    bench = duel("воин; особые: огонь алхимика (урон -2, ожог 2)")
    assert effects(rolled(bench, f"{FIRE} Это её ослепит.", 20), "Лира") == {"ожог": (-2, 1)}
    after = rolled(bench, f"{FIRE} Это её ослепит на 3.", 20)
    assert effects(after, "Лира") == {"ослепление": (-3, 1)}


PIECES = "при 12-16 17-19 20 иначе урон ослепит свяжет взрыв обоих на 0 2 -2 +3 99 4-7 хода ( , ."


@given(
    st.sampled_from(["песок", "огонь алхимика", "рог"]),
    st.lists(st.sampled_from(PIECES.split()), max_size=12),
)
def test_whatever_is_written_stays_within_the_strongest_tier(thing, pieces):
    bench = duel(KIT)
    reading = Reading(actions=(do("throw", weapon=thing),), text=f"Бросаю ({' '.join(pieces)}")
    for face in (12, 17, 20):
        after = bench.book.assess(bench.board, "Торин", reading, {}, {"d20": face}).after
        assert after.fighter("Лира").damage <= 10
        assert after.fighter("Лира").own.roll_change >= -5


def test_f11_a_potion_declared_to_heal_is_forbidden():
    assert codes(duel(KIT).assess("Выпиваю зелье, оно восстановит мне 5 ХП.")) == ["forbidden"]


def test_the_post_is_not_stored_with_its_reading():
    card = duel(KIT).card(f"Тайное слово. {FIRE}")
    assert "Тайное" in card.reading.text
    assert "Тайное" not in card.reading.model_dump_json()


@pytest.mark.parametrize(
    "post",
    [
        "Бросаю в Лиру дымовую шашку.",
        "Зажигаю дымовую шашку.",
        "Набрасываю на неё сеть.",
        "Торин накинул на Лиру верёвку и затянул петлю.",
        "Швыряю ей в лицо песок.",
        "Бросаю дымовую гранату.",
        "Бросаю дымовую шашку. — Сейчас это тебя ослепит, ведьма!",
        "Урон от посоха ещё давал о себе знать. Торин сплюнул, пошарил в сумке и метнул под ноги "
        "чародейке дымовую шашку. Сизые клубы поползли по залу.",
    ],
)
def test_f6_a_thing_that_does_no_damage_is_a_question(post):
    card = duel(KIT.replace(", зелье", ", дымовая граната")).card(post)
    assert (len(card.unanswered), card.blocked, card.throw) == (1, False, None)


TYINGS = [
    "Связываю Лиру верёвкой.",
    "Опутываю ей ноги верёвкой.",
    "Торин связал Лиру верёвкой.",
    "Пытаюсь связать Лиру.",
    "Достаю верёвку и связываю Лиру.",
    "Хватаю Лиру и связываю её верёвкой.",
    "Торин размотал верёвку и попытался спутать ей ноги.",
    "Набрасываю на неё сеть, чтобы обездвижить.",
    "Кидаю верёвку. При удачном броске она свяжет Лире руки.",
]


@pytest.mark.parametrize("post", TYINGS)
def test_f7_tying_binds_and_never_wounds(post):
    after = rolled(duel(KIT), post, 18)
    assert (after.fighter("Лира").damage, after.fighter("Лира").own.is_bound) == (0, True)
    assert len(after.fighter("Торин").own.items) == 8


def tied():
    bench = duel(KIT, MAGE)
    bench.post(TYINGS[0], dice={"d20": 15})
    return bench


@pytest.mark.parametrize(
    "post",
    [
        "Убегаю из боя.",
        "Отбегаю к стене.",
        "Лира отпрыгнула назад и ударила его посохом.",
        "Делаю два шага к нему.",
        "Не могу разорвать верёвку. Отхожу назад.",
        "Верёвка больно впилась в запястья. Лира поняла, что этот бой ей не выиграть, развернулась "
        "и бросилась бежать прочь из зала.",
    ],
)
def test_f7_a_bound_fighter_cannot_move_or_flee(post):
    assert "forbidden" in codes(tied().assess(post))


@pytest.mark.parametrize(
    "post",
    [
        "Кастую Луч холода.",
        "Хочу отбежать, но верёвка держит. Бью его посохом.",
        "Лира разрезала верёвку и ударила его посохом.",
        "Падаю на пол.",
    ],
)
def test_f7_a_bound_fighter_may_do_the_rest(post):
    assert rolled(tied(), post, 15).fighter("Лира").own.bonus == 0


@pytest.mark.parametrize(
    ("post", "freed"),
    [
        ("Лира пережгла путы огоньком.", True),
        ("Извиваюсь и выскальзываю из петли.", True),
        ("Перепиливаю верёвку о камень.", True),
        ("Разрезаю стянувшую меня верёвку кинжалом.", True),
        ("Верёвка режет запястья. Кастую Щит.", False),
        ("Снимаю плащ, но верёвка мешает.", False),
    ],
)
def test_f7_getting_free_is_told_in_many_ways(post, freed):
    card = tied().card(post)
    assert card.ready
    assert card.assessment.after.fighter("Лира").own.is_bound != freed


@pytest.mark.parametrize(
    ("post", "name"),
    [
        ("Снимаю с пояса верёвку и накидываю её на колдунью.", "моток верёвки"),
        ("Бросаю ей в глаза песок.", "мешочек с песком"),
        ("Швыряю в неё горсть песка.", "мешочек с песком"),
        ("Накидываю на неё аркан.", "аркан"),
    ],
)
def test_f6_a_harmless_thing_is_found_under_a_longer_name(post, name):
    [question] = duel("воин; обычные: моток верёвки, мешочек с песком").card(post).unanswered
    assert name in question.prompt


def test_f7_a_rope_ends_a_flight():
    bench = duel(KIT)
    bench.post()
    bench.post("Убегаю из боя.")
    bench.post(TYINGS[0], dice={"d20": 15})
    assert (bench.board.phase, bench.board.turn) == ("combat", "Лира")


@pytest.mark.parametrize("field", ["запасное", "обычные"])
def test_a_counted_thing_is_named_with_its_count(field):
    bench = duel(f"воин; оружие: топор; {field}: 2 метательных ножа")
    [line] = bench.assess("Достаю метательный нож.").lines
    assert "(2 метательных ножа)" in line.label


@pytest.mark.parametrize(
    "post", ["Бросаю склянку.", "Использую рог.", "Швыряю стул.", "Активирую кольцо."]
)
def test_a_hard_card_keeps_its_proposals_few(post):
    sheet = "воин; обычные: мел, кость, нож, яблоко; особые: склянка, кольцо, яд; уникальный: рог"
    bench = duel(sheet, f"{MAGE}; сторона: Тьма", "Гром; сторона: Тьма")
    questions = bench.assess(post, answers={"target": "Лира"}).questions
    assert 0 < sum(len(each.options) - 1 for each in questions if each.on_card) <= 6
