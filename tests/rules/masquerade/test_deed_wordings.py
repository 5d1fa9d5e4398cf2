"""Whole-turn deeds, «Ход!», weapons, the Beast, claws and Obfuscate, as posts word them."""

import pytest

from models.note import Refusal
from tests.rules.bench import Bench, codes

ARMED = "Виктор; ОД 16; оружие: нож, пистолет, бита (урон 3)"


def close(victor=ARMED, irma="Ирма; хиты 9"):
    bench = Bench("masquerade", victor, irma)
    bench.set("Виктор", "distance", "1")
    return bench


def over_the_fallen(victor=ARMED):
    bench = close(victor, "Ирма; хиты 1")
    bench.post("Бью Ирму кулаком.")
    return bench


def beast(victor="Виктор; ОД 10; хиты 1; оружие: пистолет"):
    bench = close(victor, "Ирма; ОД 12")
    bench.post("Бью Виктора кулаком.")
    bench.post()
    assert (bench.board.turn, bench.board.fighter("Виктор").status) == ("Виктор", "beast")
    return bench


def irma_after(assessment):
    return assessment.after.fighter("Ирма")


@pytest.mark.parametrize(
    "post",
    [
        "Выхватываю нож и добиваю Ирму.",
        "Виктор вытащил нож и перерезал ей горло. — Добиваю.",
        "— Добиваю, — говорит Виктор и, выхватив клинок, бьёт её в сердце.",
        "Достал нож, наклонился и вонзил его ей в грудь. Добиваю!",
        "Добиваю её ножом. Ход!",
        (
            "Ирма лежала у его ног, и в её лице не осталось ничего надменного. Виктор неторопливо "
            "извлёк из-за пояса нож и одним точным движением вогнал лезвие ей под рёбра.\n"
            "— Добиваю."
        ),
    ],
)
def test_m3_drawing_the_blade_is_part_of_finishing(post):
    assessment = over_the_fallen().assess(post)
    assert (codes(assessment), assessment.total) == ([], 16)
    assert irma_after(assessment).status == "torpor"


@pytest.mark.parametrize(
    ("post", "code"),
    [
        ("Достаю пистолет и добиваю её ножом.", "limit"),
        ("Достаю нож, добиваю Ирму и отхожу на шаг.", "limit"),
        ("Виктор достал нож, добил Ирму и открыл дверь.", "limit"),
        ("Достаю меч и добиваю её.", "unready"),
    ],
)
def test_m3_nothing_else_is(post, code):
    assert code in codes(over_the_fallen().assess(post))


@pytest.mark.parametrize("post", ["Добиваю Ирму ножом.", "Пью её кровь.", "Вытаскиваю кол."])
def test_m3_a_celerity_turn_is_no_whole_round_and_the_fallen_wait_for_one(post):
    bench = close(f"{ARMED}; дисциплины: стремительность 5", "Ирма; хиты 1")
    bench.post("Активирую Стремительность и бью Ирму кулаком.")
    assert "limit" in codes(bench.assess(post))
    bench.post()
    assert codes(bench.assess("Добиваю Ирму ножом.")) == []


@pytest.mark.parametrize(
    ("post", "total", "damage"),
    [
        ("Бью Ирму кулаком. Ход! И ещё раз бью её ногой.", 4, 1),
        ("Виктор ударил Ирму кулаком.\n— Ход!\nПотом он отступил на три шага.", 4, 1),
        ("Ход! Бью Ирму кулаком.", 0, 0),
        ("Достал пистолет. «Ход!» Выстрелил в Ирму.", 3, 0),
        ("Виктор бьёт Ирму кулаком. Ход!\n— Ну что, съела?", 4, 1),
        (
            "Разговаривать было поздно. Я коротко, без замаха бью Ирму кулаком в челюсть и "
            "чувствую, как немеют костяшки. Ход! Пока она приходит в себя, достаю пистолет и "
            "дважды стреляю ей в грудь.",
            4,
            1,
        ),
        ("Ход: бью Ирму кулаком.", 4, 1),
        ("Мой ход. Бью Ирму кулаком.", 4, 1),
        ("— Хороший ход! — говорю я и бью Ирму кулаком.", 6, 1),
    ],
)
def test_m4_nothing_after_the_call_counts(post, total, damage):
    assessment = close().assess(post)
    assert (assessment.total, irma_after(assessment).damage) == (total, damage)


def test_m4_nor_does_cover_taken_after_it():
    bench = close()
    assessment = bench.post("Делаю шаг влево. Ход! Прячусь за колонну.")
    assert "не в счёт" in assessment.lines[-1].label
    assert not bench.own("Виктор").cover


@pytest.mark.parametrize(
    "post",
    [
        "Бью Ирму бутылкой по голове.",
        "Виктор огрел её тяжёлой пепельницей.",
        "Врезал ей табуреткой.",
        "Виктор обрушивает на Ирму стул.",
        "Размахиваюсь стулом и бью.",
        "Хватаю бутылку и разбиваю её о голову Ирмы.",
        (
            "В баре давно не осталось ни одного целого стекла. Виктор оскалился, вспомнив, чем "
            "кончился их прошлый разговор, и со всей силы ударил Ирму барным стулом по спине."
        ),
    ],
)
def test_m9_what_comes_to_hand_is_not_chipped(post):
    assert codes(close().assess(post))[0] == "unready"


@pytest.mark.parametrize(
    ("post", "damage"),
    [
        ("Бью Ирму.", 3),
        ("Виктор с размаху врезал ей по рёбрам.", 3),
        ("Огрел её по голове.", 3),
        ("Виктор, у которого ещё ныло колено, ударил Ирму.", 3),
        ("Виктор наносит удар в колено.", 3),
        ("Бью её так, что падает стул.", 3),
        (
            "Она ещё что-то говорила о Князе и о старых долгах, но Виктор уже не слушал. Он "
            "размахнулся и от души ударил её в висок, вложив в удар всё, что накопилось за ночь.",
            3,
        ),
        ("Врезал ей кулаком.", 1),
        ("Пинаю Ирму в живот.", 1),
        ("Виктор ударил её ногой.", 1),
        ("Бью с ноги.", 1),
        ("Бью её головой в лицо.", 1),
        ("Замахиваюсь кулаком и бью Ирму в челюсть.", 1),
        ("Отвешиваю ей пощёчину.", 1),
    ],
)
def test_m9_a_blow_uses_the_weapon_in_hand_unless_it_names_the_body(post, damage):
    bench = close()
    bench.set("Виктор", "drawn:бита", "yes")
    assessment = bench.assess(post)
    assert (codes(assessment), irma_after(assessment).damage) == ([], damage)


def test_m9_the_fist_is_one_tap_away():
    bench = close()
    bench.set("Виктор", "drawn:бита", "yes")
    (means,) = [q for q in bench.assess("Врезал ей.").questions if q.on_card]
    assert irma_after(bench.assess("Врезал ей.", answers={means.key: "fist"})).damage == 1


@pytest.mark.parametrize(
    "post",
    [
        "Бросаюсь наутёк.",
        "Виктор попятился на три шага.",
        "Бегу к выходу.",
        "Ударил Ирму и убежал.",
        "Виктор рычит: «Сдаюсь!» Ход!",
        "Встаю. Ход!",
        (
            "Зверь смотрел на мир сквозь красную пелену. Где-то на дне сознания ещё теплилась "
            "память о том, кем он был, и эта память удерживала его на месте. Он просто стоял и "
            "ждал, что будет дальше. Ход!"
        ),
    ],
)
def test_m12_the_beast_neither_runs_nor_idles(post):
    assert codes(beast().assess(post)) == ["forbidden"]


@pytest.mark.parametrize(
    "post",
    [
        "Вскакиваю и кусаю Ирму.",
        "Виктор шагнул к Ирме.",
        "Достаю пистолет, отступаю на шаг и стреляю.",
        "Делаю шаг вбок и бью её кулаком. Ход!",
        "Не убегаю, а бью Ирму кулаком.",
    ],
)
def test_m12_the_beast_may_fight_in_any_way(post):
    assert codes(beast().assess(post)) == []


def test_m12_only_a_beast_that_can_do_nothing_may_pass():
    with pytest.raises(Refusal, match="не пропускает"):
        beast().advance(kind="turn", who="Виктор", key="pass")
    feeble = beast("Виктор; ОД 1; хиты 1")
    assert feeble.advance(kind="turn", who="Виктор", key="pass").board.turn == "Ирма"


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("Впиваюсь клыками в шею Ирмы и пью её кровь.", []),
        ("Виктор склонился над Ирмой и припал к её шее, жадно глотая кровь.", []),
        ("Хватаю её за волосы, кусаю и пью кровь. Ход!", []),
        (
            "Голод, который Виктор сдерживал всю ночь, наконец взял своё. Он опустился на колено "
            "рядом с Ирмой, прокусил ей горло и стал пить кровь, густую и горькую.",
            [],
        ),
        ("Пью её кровь и достаю пистолет.", ["limit"]),
        ("Виктор перезарядил пистолет и выпил кровь Ирмы.", ["limit", "unready"]),
        ("— Прости, — шепчет Виктор и пьёт её кровь.", ["limit"]),
        ("Пил её кровь, а потом отошёл на шаг.", ["limit"]),
    ],
)
def test_m15_a_round_of_drinking_takes_the_whole_turn(post, expected):
    assessment = over_the_fallen().assess(post)
    assert codes(assessment) == expected
    assert assessment.after.fighter("Виктор").own.feeding.rounds == 1


GANGREL = "Виктор; ОД 16; дисциплины: превращение 4, стремительность 1"


@pytest.mark.parametrize(
    "post",
    [
        "Выпускаю длинные чёрные когти.",
        "Виктор отрастил когти.",
        "Мои пальцы превращаются в когти.",
        "Из пальцев Виктора выросли когти.",
        "Ногти удлиняются, превращаясь в когти.",
        "Активирую Превращение и выпускаю когти.",
        "Виктор оскалился, на его руках появились когти.",
        "Применяю Когти зверя.",
        (
            "Виктор слишком долго притворялся человеком. Кровь отозвалась сразу, горячей волной "
            "прокатившись по рукам, и он с наслаждением выпустил когти. Теперь можно и поговорить."
        ),
    ],
)
def test_m16_growing_claws_is_one_use_of_protean(post):
    bench = close(GANGREL)
    assessment = bench.post(post)
    assert (codes(assessment), assessment.total, bench.own("Виктор").blood) == ([], 4, 9)
    assert bench.own("Виктор").clawed
    haste = "Виктор включил" if "Виктор" in post else "Включаю"
    assert codes(close(GANGREL).assess(f"{haste} Стремительность. {post}")) == ["limit"]
    assert "forbidden" in codes(close("Виктор; ОД 16; превращение 1").assess(post))


@pytest.mark.parametrize(
    "post",
    [
        "Ирма выпустила когти, и я бью её кулаком.",
        "Из пальцев Ирмы выросли когти. Бью её кулаком.",
        "Не выпускаю когти и бью кулаком.",
        "Хочу выпустить когти, но бью кулаком.",
        "Бью Ирму когтями.",
    ],
)
def test_m16_other_talk_of_claws_is_not(post):
    assessment = close(GANGREL).assess(post)
    assert (assessment.total, assessment.after.fighter("Виктор").own.blood) == (4, 10)


def test_m16_grown_claws_are_in_hand_and_are_not_paid_for_twice():
    bench = close(GANGREL)
    bench.post("Выпускаю когти.")
    bench.post()
    assert irma_after(bench.assess("Бью Ирму.")).damage == 2
    assert bench.assess("Выпускаю когти и бью Ирму.").total == 4


@pytest.mark.parametrize(
    ("post", "is_allowed"),
    [
        ("Ирма вышла из Затемнения второго уровня и ударила Виктора ножом.", False),
        ("Под Покровом теней бью Виктора ножом.", False),
        ("Сбрасываю Затемнение (2) и бью Виктора.", False),
        ("Из третьего Затемнения бью Виктора ножом.", False),
        ("Ударила Виктора ножом из Затемнения 5.", False),
        ("Ирма бьёт Виктора из Затемнения, уровень 1.", False),
        ("Использую Затемнение 2 и бью Виктора.", False),
        ("Бью Виктора из Затемнения 2-го уровня.", False),
        ("Сбрасываю Затемнение 4 и бью Виктора.", True),
        ("Бью Виктора ножом из Затемнения IV.", True),
        ("Из Затемнения бью Виктора ножом.", True),
        ("Из Затемнения 1 бью Виктора со спины.", True),
        (
            "Ирма стояла у самой его руки уже несколько минут, а он всё смотрел на часы. Она "
            "выступила из Затемнения четвёртого уровня и ударила Виктора ножом в шею.",
            True,
        ),
    ],
)
def test_m18_the_level_in_the_post_is_the_one_compared(post, is_allowed):
    sheets = ("Ирма; оружие: нож; дисциплины: затемнение 4", "Виктор; дисциплины: прорицание 2")
    bench = Bench("masquerade", *sheets, begin=False)
    assessment = bench.assess(f"Кулуарная атака! {post}", by="Ирма")
    assert codes(assessment) == ([] if is_allowed else ["forbidden"])
