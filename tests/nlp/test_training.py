"""The corpus format, the scorer, and the seal on the sealed sets."""

import pytest
import typer

from models.action import Action
from models.reading import Reading, Wound
from training import mistakes
from training.examples import HEADS, example_of
from training.labels import SEALED, load, posts_in, training_posts, unlabel
from training.scenes import AS_BOT, scene_of
from training.scoring import score, total

FIGHT = """
## a-1 rules=dozor actor=Антон gender=m others=Марго,Виктор_Штерн
[[Достаю|draw]] нож и [[бью|strike zone=head means=blade]] Марго в висок.
#! @ Антон m | вещи: нож
#! @ Марго f | прозвища: Рыжая | заклинания: Фриз
#! @ Виктор Штерн m
#! бью | weapon=нож target=Марго

## a-2 rules=dozor actor=Марго gender=f others=Антон,Виктор_Штерн after=a-1
Он ударил, и нож рассёк мне ухо. Я [[отпрыгнула|jump]], а могла бы и ударить.
#! ударил | strike by=Антон
#! рассёк мне ухо | wound zone=head
#! ударить | strike not=plan
"""


@pytest.fixture
def fight(tmp_path):
    (tmp_path / "fight.txt").write_text(FIGHT, encoding="utf-8")
    return load(tmp_path / "fight.txt")


def test_labels_come_off_with_their_places_and_details():
    text, (action,) = unlabel("Я [[стреляю|shoot x2 zone=limb]].")
    assert text == "Я стреляю."
    assert action == Action(kind="shoot", start=2, end=9, quote="стреляю", count=2, zone="limb")


def test_notes_give_doers_wounds_and_the_fight_so_far(fight):
    answer = fight[1]
    assert [(each.action.quote, each.by, each.status) for each in answer.mentions] == [
        ("отпрыгнула", "Марго", "done"),
        ("ударил", "Антон", "done"),
        ("ударить", "Марго", "plan"),
    ]
    assert [(wound.quote, wound.zone) for wound in answer.wounds] == [("рассёк мне ухо", "head")]
    scene = scene_of(answer, AS_BOT)
    assert scene.actor.nicknames == ("Рыжая",)
    assert [(each.kind, each.target, each.tool) for each in scene.past][-1] == (
        "strike",
        "Марго",
        "нож",
    )


def test_who_did_it_is_taught_apart_from_what_was_done(fight):
    answers = example_of(fight[1]).answers
    taught = [
        tuple(HEADS[head][answers[head][place]] for head in ("kind", "doer"))
        for place, kind in enumerate(answers["kind"])
        if kind > 0
    ]
    assert taught == [("strike", "other"), ("jump", "author"), ("strike", "author")]


def test_a_move_is_priced_by_its_length():
    assert total(unlabel("[[а|step steps=3]] [[б|run steps=4]] [[в|cast x2]]")[1]) == 6 + 3 + 8


def test_the_scorer_counts_matches_totals_and_details(fight):
    found = (Action(kind="run", end=6), Action(kind="strike", start=13, end=16, zone="head"))
    figures = score(fight[:1], [Reading(actions=found)])
    assert (figures.f1, figures.total, figures.details, figures.sure_right) == (0.5, 1, 0.5, 1)


@pytest.mark.parametrize(
    ("change", "wounds", "card"),
    [
        ({}, (), 1),
        ({"target": "Виктор Штерн"}, (), 0),
        ({"target": None}, (), 0),
        ({"weapon": "меч"}, (), 0),
        ({"zone": "torso"}, (), 0),
        ({}, (Wound(zone="limb"),), 0),
    ],
)
def test_a_card_is_right_only_when_all_of_it_is(fight, change, wounds, card):
    draw, strike = fight[0].actions
    figures = score(fight[:1], [Reading(actions=(draw, strike.but(**change)), wounds=wounds)])
    assert (figures.total, figures.card) == (1, card)


def test_the_corpus_is_large_and_shares_no_post_with_the_sets_that_measure():
    measuring = posts_in("sealed/short", "sealed/long", "sealed/scenes", "spare/long")
    assert len(posts_in("long")) >= 2500
    assert len({post.text for post in training_posts()} & {post.text for post in measuring}) == 0


def test_a_sealed_set_is_neither_shown_nor_trained_on():
    post = posts_in("sealed/short")[0]
    assert repr(post) == f"<post {post.id}>"
    with pytest.raises(ValueError, match="never trained on"):
        example_of(post)
    with pytest.raises(typer.BadParameter, match="only by the benchmark"):
        mistakes.main(sorted(SEALED.glob("short/*.txt")))
