"""Fails if reading gets worse on the spare sets. The sealed ones are left to the benchmark."""

import pytest

from training.labels import posts_in
from training.scenes import reading_of
from training.scoring import score

# Just under today's figures: another processor may round a close call otherwise.
FLOORS = {
    "spare/long": {
        "f1": 0.895,
        "total": 0.6,
        "own_tally": 0.85,
        "details": 0.93,
        "sure": 0.33,
        "sure_right": 0.8,
        "wounds": 0.83,
        "card": 0.3,
    },
    "spare/short": {"f1": 0.895, "total": 0.62, "details": 0.92, "godmod_precision": 0.85},
}


@pytest.mark.parametrize("folder", FLOORS)
def test_accuracy_does_not_drop(folder):
    posts = posts_in(folder)
    figures = vars(score(posts, [reading_of(post) for post in posts]))
    assert {
        name: figures[name] for name, floor in FLOORS[folder].items() if figures[name] < floor
    } == {}
