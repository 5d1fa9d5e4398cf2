"""Fails if reading gets worse on the spare sets. The sealed ones are left to the benchmark."""

import pytest

from training.labels import posts_in
from training.scenes import reading_of
from training.scoring import score

# Just under today's figures: another processor may round a close call otherwise.
FLOORS = {
    "spare/long": {"f1": 0.8},
    "spare/short": {"f1": 0.8},
}


@pytest.mark.parametrize("folder", FLOORS)
def test_accuracy_does_not_drop(folder):
    posts = posts_in(folder)
    figures = vars(score(posts, [reading_of(post) for post in posts]))
    assert {
        name: figures[name] for name, floor in FLOORS[folder].items() if figures[name] < floor
    } == {}
