"""The finer rules, in many wordings and with no chat."""

import pytest

from models.note import Refusal
from tests.rules.bench import Bench, codes
from tests.rules.dozor.duel import MAGE, duel_bench

ARMED = f"{MAGE}; снаряжение: пистолет, нож"


def under_fire(attack="Стреляю ей в голову.", margo=MAGE):
    bench = duel_bench(ARMED, margo)
    bench.post(attack)
    return bench


def asks(assessment):
    return [question.key for question in assessment.questions if question.default is None]


@pytest.mark.parametrize(
    ("post", "total"),
    [
        ("Делаю шаг назад, бью её кулаком и делаю ещё один шаг.", 6),
        ("Делаю три шага вперёд, потом шаг вправо.", 6),
        ("Пробегаю два шага, прыгаю и пробегаю ещё два шага.", 6),
        ("Делаю шаг и пробегаю два шага.", 6),
    ],
)
def test_d2_steps_of_one_gait_are_added_up_before_rounding(post, total):
    assert duel_bench().assess(post).total == total


@pytest.mark.parametrize(
    ("gun", "weight", "bursts"),
    [
        ("пистолет", 2, False),
        ("дробовик", 4, False),
        ("снайперская винтовка", 4, False),
        ("винтовка (полуавтоматическая)", 4, False),
        ("винтовка", 4, True),
        ("пистолет (автоматический)", 2, True),
        ("АК-47", 4, True),
        ("АКС-74У", 4, True),
        ("М16", 4, True),
        ("M4A1", 4, True),
        ("автомат Узи", 2, True),
        ("Uzi", 2, True),
        ("MP5", 3, True),
        ("Glock 17", 2, False),
        ("Desert Eagle", 2, False),
        ("Remington 870", 4, False),
        ("СВД", 4, False),
    ],
)
def test_d3_d18_a_gun_is_priced_by_its_class_and_only_an_automatic_bursts(gun, weight, bursts):
    bench = duel_bench(f"{MAGE}; снаряжение: {gun}")
    assert f"({weight} из 6)" in bench.book.describe(bench.own("Антон"))
    fired = bench.assess(f"Достаю {gun.partition(' (')[0]} и даю очередь.")
    assert (fired.total, codes(fired)) == (10, [] if bursts else ["forbidden"])


def test_d18_an_unknown_thing_is_asked_about_and_then_priced():
    bench = Bench("dozor", "Антон; снаряжение: меч, телефон, Громобой", "Марго", begin=False)
    assert "громобой" in bench.book.doubts(bench.own("Антон"))[0].text
    bench.advance(kind="move", who="Антон", key="пистолет")
    assert "(4,5 из 6)" in bench.book.describe(bench.own("Антон"))
    assert not bench.book.moves(bench.board)


def test_d18_an_answer_that_breaks_the_allowance_is_refused():
    bench = Bench("dozor", "Антон; снаряжение: винтовка, Громобой", "Марго", begin=False)
    with pytest.raises(Refusal, match="можно 6"):
        bench.advance(kind="move", who="Антон", key="винтовка")


@pytest.mark.parametrize(
    ("post", "spell"),
    [
        ("Активирую кольцо.", "Файербол"),
        ("Сжимаю в кулаке перстень, активируя его.", "Файербол"),
        ("Активирую кулон.", "Фриз"),
        ("Использую амулет.", None),
    ],
)
def test_d4_the_word_picks_the_amulet_or_the_card_asks(post, spell):
    used = duel_bench(f"{MAGE}; снаряжение: кольцо (файербол), кулон (фриз)").assess(post)
    assert [attack.name for attack in used.after.fighter("Марго").own.incoming] == [spell] * bool(
        spell
    )
    assert bool(asks(used)) == (not spell)


def test_d9_a_dispel_at_an_enemy_lifts_their_newest_spell():
    bench = duel_bench()
    for post in ("Кастую на себя Ускорение.", "", "Кастую Щит.", "Снимаю чары с Антона."):
        bench.post(post) if post else bench.post()
    assert (bench.own("Антон").shields, len(bench.own("Антон").effects)) == ((), 1)


@pytest.mark.parametrize("post", ["Подпитываюсь силой.", "Кастую подпитку силы.", "Собираю силу."])
def test_d10_power_is_gathered_under_either_name(post):
    bench = duel_bench()
    bench.set("Антон", "spells", "1")
    assert bench.post(post).total == 4
    assert bench.own("Антон").casts == 0


@pytest.mark.parametrize(
    "attack", ["Бросаю файербол и стреляю ей в грудь.", "Стреляю ей в грудь и бросаю файербол."]
)
def test_d12_each_kind_of_shield_meets_what_it_can(attack):
    bench = under_fire(attack)
    bench.post("Кастую Щит и Ледяной щит.")
    assert (bench.damage("Марго"), bench.own("Марго").shields) == (1, ())


def test_d12_each_shield_needs_its_own_upkeep():
    bench = duel_bench()
    bench.post("Кастую Щит и Огненный щит.")
    bench.post()
    kept = bench.post("Поддерживаю Огненный щит.")
    assert [shield.name for shield in bench.own("Антон").shields] == ["Огненный щит"]
    assert kept.offers


@pytest.mark.parametrize(
    "reply",
    [
        "Прячусь за колонной.",
        "Отступаю за угол.",
        "Марго метнулась за мусорный бак, прижимая к груди сумку.",
        "Бегу к гаражам и укрываюсь за ними.",
        "Смещаюсь влево.",
        "Отступила на шаг, и пуля прошла мимо.",
        "Ухожу в Сумрак, спасаясь от выстрела.",
        "Сердце ухнуло вниз. Думать было некогда, и ноги сами всё решили: я рванула в сторону, "
        "к припаркованному фургону. Выстрел расколол тишину двора, и где-то зазвенело стекло.",
    ],
)
def test_d14_a_move_told_as_an_escape_evades(reply):
    bench = under_fire()
    assert not asks(bench.post(reply))
    assert bench.damage("Марго") == 0


@pytest.mark.parametrize(
    "reply",
    ["Бегу за ним.", "Иду на него.", "Ухожу в Сумрак.", "Отступаю назад.", "Прыгаю вперёд."],
)
def test_d14_any_other_move_is_a_question_only_where_it_decides_a_defeat(reply):
    assert asks(under_fire().assess(reply))
    assert not asks(under_fire("Стреляю ей в ногу.").assess(reply))


def test_d14_one_move_evades_one_attack():
    bench = under_fire("Дважды стреляю ей в грудь.")
    bench.post("Делаю три шага в сторону.")
    assert bench.damage("Марго") == 2


def test_d14_a_failed_dodge_is_free_and_stops_nothing():
    bench = under_fire("Стреляю ей в грудь.")
    assert bench.post("Не успеваю отскочить.").total == 0
    assert bench.damage("Марго") == 2


@pytest.mark.parametrize(
    ("reply", "warned"),
    [
        ("Пуля задевает плечо.", True),
        ("Пуля обожгла мне бедро. Делаю два шага вперёд.", True),
        ("Делаю шаг в сторону, но пуля задевает плечо.", False),
        ("Пуля попадает мне в голову.", False),
    ],
)
def test_d14_a_lighter_wound_with_no_defence_is_pointed_out(reply, warned):
    assert ("lighter" in codes(under_fire().assess(reply))) == warned


def test_d14_the_aim_is_one_tap_from_a_lighter_wound():
    bench = under_fire()
    (offered,) = (q for q in bench.assess("Пуля задевает плечо.").questions if q.on_card)
    assert not codes(bench.post("Пуля задевает плечо.", answers={offered.key: "head"}))
    assert bench.damage("Марго") == 5


def introduced(sheet, text):
    bench = Bench("dozor", f"Антон; {sheet}", "Марго")
    step = bench.advance(kind="told", who="Антон", text=text)
    return bench, [note.code for note in step.notes if note.code]


@pytest.mark.parametrize(
    ("text", "noticed"),
    [
        (
            "Маг 3-го уровня, на поясе два метательных ножа.",
            {"level": "3", "gear": "метательный нож ×2"},
        ),
        (
            "Уровень — второй. Под плащом катана и верный Глок.",
            {"level": "2", "gear": "катана, глок"},
        ),
        (
            "Оборотень шестой категории, с топором за спиной.",
            {"level": "6", "race": "оборотень", "gear": "топор"},
        ),
        ("Пришёл без пистолета и ножа, только с кастетом.", {"gear": "кастет"}),
        ("Взгляд острый, как нож. Оружия нет. Жду на втором уровне парковки.", {}),
        ("Маг пятого уровня. Щит держать умею, Белый меч — нет.", {}),
    ],
)
def test_d20_an_introduction_offers_what_the_sheet_lacks(text, noticed):
    bench, warnings = introduced("", text)
    assert (bench.own("Антон").noticed, warnings) == (noticed, [])


@pytest.mark.parametrize(
    ("text", "warnings"),
    [
        ("Я маг второго уровня.", ["intro"]),
        ("За плечом у меня винтовка.", ["intro"]),
        ("Маг четвёртого уровня против мага второго уровня. В кобуре Макаров, в сапоге финка.", []),
    ],
)
def test_d20_a_contradiction_is_pointed_out_and_the_sheet_holds(text, warnings):
    bench, found = introduced(ARMED, text)
    assert (found, bench.own("Антон").noticed) == (warnings, {})


async def test_d20_one_button_serves_each_player_and_lasts_until_their_first_turn(table):
    await table.play("""
        Антон: /fight dozor
        Антон: /join Антон
        Марго: /join Марго
        Антон: /begin
        Антон: Маг третьего уровня, с пистолетом.
        = says В анкете нет: уровень 3, пистолет
        Марго: Ведьма второго уровня.
        = phase combat
        Зритель: [В анкету]
        = silent
        Антон: [В анкету]
        = says Антон: маг, уровень 3; says пистолет (2 из 6)
        Марго: [В анкету]
        = says уровень 2
    """)


@pytest.mark.parametrize(
    ("reply", "warned"),
    [
        ("Пробегаю четыре шага.", True),
        ("Встаю и делаю два шага.", False),
        ("Отползаю к стене.", False),
        ("Отпрыгиваю.", False),
    ],
)
def test_d23_whoever_is_felled_must_get_up_before_walking(reply, warned):
    answered = under_fire("Делаю подсечку.").assess(reply)
    assert ("prone" in codes(answered), bool(answered.offers)) == (warned, warned)
