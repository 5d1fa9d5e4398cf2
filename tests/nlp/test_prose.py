"""Whose deed it is, whether it happened, and what else a post admits or decides."""

import pytest

from models.scene import Scene
from nlp import read


def kinds(text: str, scene: Scene) -> list[str]:
    return [action.kind for action in read(text, scene).actions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Она выхватила нож и прыгнула на меня. Я приседаю.", ["crouch"]),
        ("Марго выстрелила первой, но Антон успел отскочить за угол.", ["jump"]),
        ("Антон усмехнулся. Маг вытащил пистолет и выстрелил в ведьму.", ["draw", "shoot"]),
        ("Виктор, выхватив меч, пошёл на меня. Я лишь крепче сжал древко.", []),
        ("Отпрыгнув, я стреляю в перезаряжающую винтовку Марго.", ["jump", "shoot"]),
        ("Мой кулак летит ей в челюсть.", ["strike"]),
        ("Её кулак летит мне в челюсть.", []),
        ("Не раздумывая стреляю ей в бедро.", ["shoot"]),
        ("Не успела она моргнуть, как я ударил её ногой.", ["strike"]),
        ("Бросаю на неё усталый взгляд.", []),
        ("Кровь ударила в голову, сердце подпрыгнуло.", []),
        ("От её толчка я падаю на асфальт.", []),
        ("Уклоняюсь, отпрыгнув вбок.", ["jump"]),
        ("В прыжке бью её ногой.", ["jump", "strike"]),
        ("Перезаряжаю пистолет: выщёлкиваю пустой магазин, вставляю новый.", ["reload"]),
        ("— Стой, стреляю! — ору я.", ["speak"]),
        ("— Стой! — крикнула Марго. Я молча стреляю.", ["shoot"]),
        ("«Сейчас подбегу и ударю», — подумал Антон.", []),
        ("Отскакиваю. ((в следующем посте бью копьём))", ["jump"]),
        ("Блокирую и стреляю.\nИтого: блок 3 + выстрел 3", ["block", "shoot"]),
        ("> Марго стреляет и отходит\nПриседаю.", ["crouch"]),
        ("- приседаю\n- делаю подсечку", ["crouch", "sweep"]),
        ("*бью кулаком в нос", ["strike"]),
        ("Уварачиваюсь и стриляю ей в ногу", ["dodge", "shoot"]),
    ],
)
def test_only_the_authors_own_deeds_count(text: str, expected: list[str], scene: Scene) -> None:
    assert kinds(text, scene) == expected


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("Хотел было отпрыгнуть, но передумал.", "jump", "intention"),
        ("Не стреляю.", "shoot", "negation"),
        ("Бить в ответ я нестал.", "strike", "negation"),
        ("Если она дёрнется, я выстрелю.", "shoot", "condition"),
        ("В прошлый раз я отскочил слишком поздно.", "jump", "memory"),
    ],
)
def test_a_near_miss_comes_with_its_reason(text: str, kind: str, reason: str, scene: Scene) -> None:
    reading = read(text, scene)
    assert reading.actions == ()
    assert [(miss.action.kind, miss.reason) for miss in reading.misses] == [(kind, reason)]


def test_an_attack_worded_as_a_plan_is_one_tap_from_counted(scene: Scene) -> None:
    reading = read("Собираюсь ударить Марго мечом в шею.", scene)
    (miss,) = reading.misses
    assert (miss.action.zone, miss.action.target, miss.action.means) == ("neck", "Марго", "blade")
    assert reading.review


def test_speech_split_by_the_authors_words_is_one_utterance(scene: Scene) -> None:
    (action,) = read("— Я бью один раз, — цежу я, — и не отступаю.", scene).actions
    assert (action.quote, action.words) == ("Я бью один раз", 7)


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        ("Делаю шаг к Марго.", "toward"),
        ("Делаю два шага от Марго.", "away"),
        ("Отбегаю к стене.", "away"),
        ("Отпрыгиваю в сторону.", "aside"),
        ("Делаю три шага.", None),
        ("Ухожу глубже в Сумрак.", "inward"),
        ("Выхожу из Сумрака.", "outward"),
        ("Превращаюсь в волка.", "inward"),
        ("Превращаюсь обратно в человека.", "outward"),
        ("Сбрасываю боевую форму.", "outward"),
        ("Сбрасываю человеческий облик.", "inward"),
    ],
)
def test_a_move_has_a_direction(text: str, direction: str | None, scene: Scene) -> None:
    assert [action.direction for action in read(text, scene).actions] == [direction]


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("Топор рассёк мне плечо. Стреляю.", ["limb"]),
        ("Пуля обожгла бок. Отскакиваю.", ["torso"]),
        ("Получаю удар в челюсть.", ["face"]),
        ("Принимаю удар в плечо.", ["limb"]),
        ("Пуля попадает мне в ногу.", ["limb"]),
        ("Пуля прошла мимо моей головы.", []),
        ("Стреляю, и пуля пробивает ей плечо.", []),
        ("Кровь ударила в голову.", []),
        ("Я отскочил, и файербол прошёл мимо, обдав щёку жаром.", []),
        ("Пуля рвёт рукав куртки.", []),
        ("Она бьёт меня в живот, но я блокирую удар.", []),
        ("Марго стреляет мне в грудь. Уклоняюсь.", []),
        ("Виктор бьёт мне в лицо, но я отпрыгиваю.", []),
        ("Виктор ранит меня в руку. Отпрыгиваю.", ["limb"]),
        ("Пуля пробивает мне плечо, но удар я блокирую.", ["limb"]),
        ("Пытаюсь увернуться, но не успеваю, и кулак врезается мне в живот.", ["torso"]),
        ("Пуля чиркает по бедру. Отпрыгиваю.", ["limb"]),
        ("Пуля бьёт в раненое плечо.", ["limb"]),
        ("Уворачиваюсь. Старая рана в плече отзывается болью.", []),
        ("Блокирую удар. Отдача прошивает плечо.", []),
        ("Отпрыгиваю. Боль пронзает раненую ногу.", []),
        ("Уклоняюсь от когтей — они лишь распороли воздух у самого лица.", []),
        ("Она попала. Отхожу за машину.", [None]),
        ("Пуля находит цель. Отхожу за машину.", [None]),
        ("Отпрыгиваю, но слишком поздно.", [None]),
        ("Уклоняюсь, но не успеваю.", [None]),
        ("Она не попала. Отхожу за машину.", []),
        ("Она попала в ловушку.", []),
        ("Стреляю. Пуля находит цель.", []),
        ("Отпрыгиваю, пока не поздно.", []),
        ("Отпрыгиваю, но не успеваю выстрелить.", []),
    ],
)
def test_an_admitted_wound_has_its_zone(text: str, zones: list[str], scene: Scene) -> None:
    assert [wound.zone for wound in read(text, scene).wounds] == zones


@pytest.mark.parametrize(
    "text", ["Отбегаю на пять метров.", "Отбегаю на 5 метров прочь.", "Убегаю на пять шагов назад."]
)
def test_a_distance_is_nobody_to_move_toward(text: str, scene: Scene) -> None:
    assert [(a.steps, a.direction) for a in read(text, scene).actions] == [(5, "away")]


def test_the_authors_wound_is_not_the_aim_of_the_reply(scene: Scene) -> None:
    reading = read("Пуля попала мне в плечо, но я стреляю в ответ.", scene)
    assert [(action.kind, action.zone) for action in reading.actions] == [("shoot", None)]


def test_deciding_for_an_opponent_is_quoted(scene: Scene) -> None:
    reading = read("Бью её кулаком в челюсть, и Марго без сознания падает на асфальт.", scene)
    assert [span.quote for span in reading.godmod] == ["Марго без сознания падает на асфальт"]


@pytest.mark.parametrize(
    "text",
    [
        "Марго упала и выронила нож. Подхожу к ней.",
        "Бью её в челюсть, рассчитывая, что она упадёт.",
    ],
)
def test_a_retelling_or_a_hope_decides_nothing(text: str, scene: Scene) -> None:
    assert read(text, scene).godmod == ()


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("Двумя шагами ухожу с линии огня, шар с гулом проносится рядом.", ["step"]),
        ("Срываюсь с места и бегу три шага к арке.", ["run"]),
        ("Два шага бегом.", ["run"]),
        ("Утираюсь рукавом, в два шага настигаю её и бью наотмашь.", ["run", "strike"]),
        ("Рывком оказываюсь на ногах.", ["stand"]),
        ("Луплю очередью в Марго.", ["burst"]),
        ("Жалость кончилась. Кинжал из-за пояса.", ["draw"]),
        ("Асфальт был мокрый и холодный. Снова на ноги.", ["stand"]),
        ("Нож из сапога давно заржавел.", []),
        ("Пропускаю ход, чтобы выйти из боя.", ["flee"]),
        ("Думать было некогда, тело решило само: Антон отпрыгнул.", ["jump"]),
    ],
)
def test_a_deed_is_found_without_its_usual_verb(text, kinds, scene):
    assert [action.kind for action in read(text, scene).actions] == kinds


def test_out_of_character_text_has_no_length(scene: Scene) -> None:
    assert read("((сейчас, чайник поставлю))", scene).in_character == 0
    assert read("Жду. // я на паре", scene).in_character == len("Жду.")


def test_thoughts_and_feelings_make_a_post_reflective(scene: Scene) -> None:
    assert read("«Пора кончать», — думаю я. Стреляю.", scene).reflective
    assert not read("Стреляю.", scene).reflective


def test_explaining_gives_a_verdict_on_every_candidate(scene: Scene) -> None:
    text = "Не стреляю, а бросаю взгляд и приседаю."
    verdicts = read(text, scene, explain=True).verdicts
    assert [(v.quote, v.taken, v.reason.partition(";")[0]) for v in verdicts] == [
        ("стреляю", False, "отрицание"),
        ("бросаю взгляд", False, "оборот речи или другое значение слова"),
        ("приседаю", True, "действие автора"),
    ]
    assert read(text, scene).verdicts == ()


@pytest.mark.parametrize(
    ("text", "deeds"),
    [
        ("Антон ударил её раз локтем и дважды коленом.", [("strike", 1), ("strike", 2)]),
        ("Марго рублю секирой, Виктора же — ножом.", [("strike", 1), ("strike", 1)]),
        ("Пять лет назад он так же выхватил нож, ударил и ушёл в Сумрак.", []),
        ("Достаю топор. Он, вращаясь, несётся Марго в грудь.", [("draw", 1), ("throw", 1)]),
        ("Использую кулон — высвобождаю заряженный в него Фриз.", [("amulet", 1)]),
        ("Ловлю пулю плечом.", []),
        ("руку сломал на катке, печатаю медленно", []),
    ],
)
def test_deeds_are_joined_and_split_as_a_referee_would(text, deeds, scene):
    assert [(action.kind, action.count) for action in read(text, scene).actions] == deeds


def test_a_flashback_ends_at_a_but(scene):
    verdicts = read("Вчера я отпрыгнул, но теперь выстрелил.", scene, explain=True).verdicts
    assert [each.quote for each in verdicts if each.override == "recalled"] == ["отпрыгнул"]


def test_where_a_ring_is_worn_is_no_aim(scene):
    (action,) = read("Поворачиваю кольцо на пальце.", scene).actions
    assert (action.kind, action.zone) == ("amulet", None)
