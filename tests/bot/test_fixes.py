"""The buttons that a doubtful reading puts on its card."""

from benchmarks import taps
from bot.views.fixes import fixes
from models.action import Action
from models.reading import NearMiss, Reading
from rules.engine import trial
from rules.engine.session import World
from rules.engine.state import Draft
from training.labels import posts_in


def labels(reading):
    session = trial.sparring(World(read=lambda text, scene: reading), "dozor", {})
    card = session.card(Draft(id=1, actor="Автор", serial=1, reading=reading))
    return [label for label, _, _ in fixes(session, card)]


def deed(kind, quote, start, **details):
    return Action(kind=kind, quote=quote, start=start, end=start + len(quote), **details)


def test_each_doubtful_deed_has_its_own_minus():
    actions = (
        deed("jump", "прыгнул", 0),
        deed("strike", "ударил", 10, doubtful=True),
        deed("strike", "пнул", 20, doubtful=True),
        deed("fall", "упал", 30, doubtful=True),
    )
    assert labels(Reading(actions=actions)) == ["− удар «ударил»", "− удар «пнул»", "− падение"]


def test_another_kind_for_the_same_words_is_one_tap():
    reading = Reading(
        actions=(deed("fall", "припал", 0, doubtful=True),), swaps=(deed("crouch", "припал", 0),)
    )
    assert labels(reading) == ["− падение", "падение → присед"]


def test_only_a_likely_miss_is_offered():
    misses = (
        NearMiss(action=deed("step", "покосилась", 0), reason="unknown", chance=0.02),
        NearMiss(action=deed("jump", "сиганула", 20), reason="unsure", chance=0.3),
    )
    assert labels(Reading(misses=misses)) == ["+ прыжок"]


async def test_the_real_buttons_put_full_length_posts_right(table):
    turns = [await taps.play(table.chat, post) for post in posts_in("spare/long")[:24]]
    assert all(turn.is_right for turn in turns)
    corrected = [turn.corrections for turn in turns if not turn.was_right]
    assert corrected.count(1) >= 3
    assert all(turn.corrections == 0 for turn in turns if turn.was_right)
