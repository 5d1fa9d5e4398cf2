"""Steps and cover, as posts word them."""

import pytest

from models.reading import Cue
from rules.books.masquerade import ground
from tests.rules.bench import Bench, codes, do

VICTOR = "Виктор; ОД 20; оружие: пистолет; дисциплины: тауматургия 1"
IRMA = "Ирма; ОД 19; оружие: револьвер"


def apart(metres=6):
    bench = Bench("masquerade", VICTOR, IRMA)
    bench.set("Виктор", "distance", str(metres))
    bench.set("Виктор", "drawn:пистолет", "yes")
    return bench


def after(post):
    board = apart().assess(post).after
    return ground.gap(board, "Виктор"), board.fighter("Виктор").own.cover


def hidden(metres=6):
    bench = apart(metres)
    bench.set("Ирма", "cover", "yes")
    return bench


@pytest.mark.parametrize(
    ("post", "metres"),
    [
        ("Смещаюсь на два шага влево.", 6),
        ("Виктор шагнул вбок, не сводя с неё глаз.", 6),
        ("Отпрыгнул в сторону.", 6),
        ("Виктор делает три шага вправо вдоль стены.", 6),
        ("Делаю два шага к двери.", 8),
        ("Виктор сделал три шага в сторону выхода.", 9),
        ("Спешу к выходу — четыре шага.", 11),
        ("Бегу к запасному выходу.", 7),
        ("Пробежал четыре метра до лестницы.", 10),
        (
            "В зале пахло порохом и старой пылью. Виктор прикинул, сколько осталось до рассвета, и "
            "решил, что эта встреча того не стоит. Он сделал два осторожных шага к распахнутым "
            "воротам, по-прежнему держа Ирму на прицеле.",
            8,
        ),
        ("Делаю два шага в сторону Ирмы.", 4),
        ("Делаю два шага от двери к Ирме.", 4),
        ("Бегу за ней к выходу.", 5),
        ("Ирма пятится к выходу, и я делаю два шага.", 4),
        ("Делаю два шага, поглядывая на дверь.", 4),
    ],
)
def test_m7_which_way_a_step_goes(post, metres):
    assert after(post) == (metres, False)


def test_m7_a_step_that_tells_no_way_shows_the_guess():
    (way,) = [q for q in apart().assess("Иду к окну.").questions if q.key.startswith("way")]
    assert (way.default, way.on_card) == ("toward", True)


@pytest.mark.parametrize(
    ("post", "metres"),
    [
        ("Ныряю за ближайшую машину.", 6),
        ("Виктор метнулся за бетонную колонну.", 6),
        ("Юркнул за барную стойку.", 6),
        ("Отхожу в укрытие.", 6),
        ("Виктор скользнул за тяжёлую портьеру.", 6),
        ("Ухожу с линии огня за колонну.", 6),
        ("Виктор встаёт за колонну.", 6),
        ("Отскакиваю за опрокинутый стол.", 6),
        ("Делаю три шага к колонне и прячусь за ней.", 6),
        ("Стреляю в Ирму и тут же скрываюсь за углом.", 6),
        ("Отступаю на три шага назад, за фургон.", 9),
        ("Делаю два шага вперёд и замираю за колонной.", 4),
        (
            "Выстрел Ирмы ещё звенел под сводами парковки. Виктор не стал ждать второго: он "
            "выстрелил в ответ, почти не целясь, и нырнул за ржавый мусорный контейнер. Сердце "
            "давно не билось, но привычка бояться осталась.",
            6,
        ),
    ],
)
def test_m7_taking_cover(post, metres):
    assert after(post) == (metres, True)


@pytest.mark.parametrize(
    "post",
    [
        "Делаю шаг, держась за стену.",
        "Виктор шагнул вперёд, хватаясь рукой за стену.",
        "Придерживаясь за шкаф, делаю шаг к Ирме.",
        "Ирма спряталась за колонну, и я делаю шаг.",
        "Делаю шаг к Ирме, стоящей за колонной.",
        "Подхожу к Ирме, нырнувшей за машину.",
        "Делаю шаг, собираясь спрятаться за колонной.",
        "Не прячусь за колонну, а иду к Ирме.",
        "Делаю шаг. «Надо бы в укрытие», — думаю я.",
        "Подбегаю к Ирме за секунду.",
        "Делаю шаг ей за спину.",
        "Делаю шаг. За стеной играет музыка.",
        "Прячусь за колонной, а потом бегу к Ирме.",
        "Ныряю за машину и стреляю в Ирму.",
    ],
)
def test_m7_what_gives_no_cover(post):
    assert not after(post)[1]


@pytest.mark.parametrize(
    "post",
    [
        "Огибаю колонну и стреляю в Ирму.",
        "Виктор обошёл машину и выстрелил.",
        "Захожу сбоку и стреляю в неё.",
        "Забежал за колонну и выстрелил в Ирму.",
        "Виктор обегает укрытие по широкой дуге и применяет Тауматургию на Ирму.",
        "Делаю три шага вокруг колонны и стреляю.",
        "Делаю два шага, огибая колонну, и стреляю.",
        "Делаю пять шагов к Ирме и стреляю в упор.",
        (
            "Ирма скрылась за колонной, и Виктор только усмехнулся: бетон её не спасёт. Мягко, "
            "почти беззвучно он обошёл колонну слева, поймал в прицел бледный висок и нажал на "
            "спуск. Гильза зазвенела по полу."
        ),
    ],
)
def test_m7_cover_fails_against_one_who_gets_round_it_or_close(post):
    assessment = hidden().assess(post)
    assert codes(assessment) == []
    assert not assessment.after.fighter("Виктор").own.cover


@pytest.mark.parametrize(
    "post",
    [
        "Делаю два шага к Ирме и стреляю.",
        "Стреляю в Ирму и обхожу колонну.",
        "Не обхожу колонну, а стреляю с места.",
        "Хочу обойти колонну, но пока просто стреляю в Ирму.",
        "Ныряю за машину и стреляю в Ирму.",
        "Оглядываюсь вокруг, делаю шаг и стреляю в Ирму.",
    ],
)
def test_m7_cover_holds_otherwise(post):
    assert codes(hidden().assess(post)) == ["unready"]


def test_m7_a_walk_round_lasts_until_the_other_hides_anew():
    bench = apart()
    bench.post()
    bench.post("Стреляю в Виктора и прячусь за колонну.")
    bench.post("Обхожу колонну.")
    bench.post()
    assert codes(bench.post("Стреляю в Ирму.")) == []
    bench.post("Перебегаю за машину.")
    assert codes(bench.assess("Стреляю в Ирму.")) == ["unready"]


def test_m7_one_who_peeks_out_and_hides_again_stays_in_cover():
    bench = apart()
    bench.set("Виктор", "cover", "yes")
    bench.post("Выглядываю из-за колонны, стреляю и снова прячусь.")
    assert bench.own("Виктор").cover
    assert ground.gap(bench.board, "Виктор") == 6


def test_m7_stored_cues_add_to_the_books_own_words():
    bench = Bench("masquerade", VICTOR, IRMA, cues={"cover": ["за стену", "в кусты"]})
    posts = ("Отхожу в кусты.", "Ныряю за старый шкаф.", "Делаю шаг, держась за стену.")
    covered = [bench.assess(post).after.fighter("Виктор").own.cover for post in posts]
    assert covered == [True, True, False]


def test_m7_a_draft_stored_with_cues_alone_still_takes_cover():
    assessment = apart().assess(do("step"), cues=(Cue(name="cover", start=10, end=19),))
    assert assessment.after.fighter("Виктор").own.cover
