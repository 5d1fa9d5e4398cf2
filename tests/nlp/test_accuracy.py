"""Fails if reading gets worse on the final test set. It shows figures, and never a post."""

import pytest

from nlp import read
from training.labels import final_posts
from training.scoring import Figures, score

# Just under the figures in docs/reading.md: another processor may round a close vote otherwise.
FLOORS = {
    "f1": 0.917,
    "total": 0.73,
    "details": 0.94,
    "sure": 0.5,
    "sure_right": 0.85,
    "godmod_precision": 0.89,
    "godmod_recall": 0.9,
}


@pytest.fixture(scope="module")
def figures() -> Figures:
    posts = final_posts()
    return score(posts, [read(post.text, post.scene) for post in posts])


@pytest.mark.parametrize("name", FLOORS)
def test_accuracy_does_not_drop(name: str, figures: Figures) -> None:
    assert getattr(figures, name) >= FLOORS[name]
