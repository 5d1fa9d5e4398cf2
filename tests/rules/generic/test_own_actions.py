"""A chat's own actions, in posts that do not name them word for word."""

import pytest

from tests.rules.bench import Bench

ACTIONS = {
    "удар рукоятью": {"damage": 0},
    "удар щитом": {"damage": 2},
    "зелье лечения": {"healing": 2},
    "исцеление": {"spell": True, "healing": 3},
    "ледяной барьер": {"spell": True},
    "расенган": {"damage": 4},
}


def card(text, **details):
    return Bench("generic", "Ратмир", "Берта", actions=ACTIONS).card(text, **details)


def deeds(card):
    return [line.label.partition(",")[0] for line in card.assessment.lines]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Шагаю вплотную и бью её рукоятью в висок.", ["шаг", "удар рукоятью"]),
        ("Щитом бью Берту в грудь.", ["удар щитом"]),
        ("Закрываюсь щитом и бью Берту мечом.", ["блок", "удар"]),
        ("Выпиваю лечебное зелье.", ["зелье лечения"]),
        ("Исцеляю себя.", ["исцеление"]),
    ],
)
def test_other_words_for_an_own_action_count_as_it(text, expected):
    told = card(text)
    assert (deeds(told), list(told.unanswered)) == (expected, [])


def test_half_a_name_is_asked_about():
    (question,) = card("Залпом осушаю зелье.").unanswered
    answered = card("Залпом осушаю зелье.", answers={question.key: "зелье лечения"})
    assert deeds(answered) == ["зелье лечения"]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("— Расенган!\nБросаюсь к Берте.", ["расенган"]),
        ("[Исцеление] Ветер стихает.", ["исцеление"]),
        ("— Расенган!\nВбиваю расенган ей в грудь.", []),
    ],
)
def test_a_name_that_is_only_announced_is_offered(text, offered):
    assert [offer.action.kind for offer in card(text).assessment.offers] == offered


def test_a_short_answer_to_an_own_attack_is_a_post():
    bench = Bench("generic", "Ратмир", "Берта", actions=ACTIONS)
    bench.post("Наношу удар рукоятью.")
    reading = bench.card("В глазах темнеет, и Берта шатается.").reading
    assert not reading.actions
    assert bench.book.treat(bench.board, "Берта", reading) == "draft"


def test_healing_told_by_a_verb_is_never_an_attack():
    assert [q.key[:3] for q in card("Залечиваю свои раны магией.").unanswered] == ["own"]
    bench = Bench("generic", "Ратмир", "Берта")
    bench.set("Ратмир", "damage", "3")
    bench.post("Залечиваю свои раны магией.")
    assert (bench.damage("Ратмир"), bench.own("Берта").incoming) == (2, ())
