"""The scorer, the augmentation, and the seal on the final test set."""

import pytest
import typer

from models.action import Action
from models.reading import Reading
from models.scene import Scene
from training import mistakes
from training.augmentation import versions_of
from training.examples import example_of
from training.labels import FINAL, Labelled, final_posts, training_posts, unlabel
from training.scoring import score, total


def labelled(marked: str, scene: Scene) -> Labelled:
    text, actions = unlabel(marked)
    return Labelled("post", "test", text, scene, actions, godmod=False)


def test_labels_come_off_with_their_places_and_details() -> None:
    text, (action,) = unlabel("Я [[стреляю|shoot x2 zone=limb]].")
    assert text == "Я стреляю."
    assert action == Action(kind="shoot", start=2, end=9, quote="стреляю", count=2, zone="limb")


def test_a_move_is_priced_by_its_length() -> None:
    assert total(unlabel("[[а|step steps=3]] [[б|run steps=4]] [[в|cast x2]]")[1]) == 6 + 3 + 8


def test_the_scorer_counts_matches_totals_and_details(scene: Scene) -> None:
    post = labelled("[[Бью|strike zone=head means=blunt]] и [[прыгаю|jump]].", scene)
    found = (Action(kind="strike", end=3, zone="head"), Action(kind="run", start=6, end=12))
    figures = score([post], [Reading(actions=found)])
    assert (figures.f1, figures.total, figures.details, figures.sure_right) == (0.5, 1, 0.5, 1)


def test_a_retelling_keeps_its_labels_on_their_words(scene: Scene) -> None:
    post = labelled("Я [[отпрыгиваю|jump]], а потом [[пинаю|strike]] его по колену.", scene)
    versions = versions_of(post)
    assert len({version.text for version in versions}) > 1
    for version in versions:
        example = example_of(version)
        heads = [example.features[deed.places[0]] for deed in example.deeds]
        assert ["rule:jump" in heads[0], "rule:strike" in heads[1]] == [True, True]


def test_the_corpus_is_large_and_shares_no_post_with_the_final_set() -> None:
    training, final = ({post.text for post in posts} for posts in (training_posts(), final_posts()))
    assert len(training) >= 3000
    assert len(final) >= 300
    assert len(training & final) == 0


def test_the_final_set_is_neither_shown_nor_trained_on() -> None:
    post = final_posts()[0]
    assert repr(post) == f"<post {post.id}>"
    with pytest.raises(ValueError, match="never trained on"):
        example_of(post)
    with pytest.raises(typer.BadParameter, match="only by the benchmark"):
        mistakes.main(sorted(FINAL.glob("*.txt")))
