"""Each line of training/plain_posts.txt is read exactly, and with no doubt."""

import pytest

from models.scene import Scene
from nlp import read
from training.labels import unlabel
from training.plain import plain_lines
from training.scoring import DETAILS, same_detail


@pytest.mark.parametrize("line", plain_lines())
def test_a_plain_post_is_read_exactly(line: str, scene: Scene) -> None:
    text, labels = unlabel(line)
    reading = read(text, scene)
    assert [(a.kind, a.count) for a in reading.actions] == [(a.kind, a.count) for a in labels]
    for label, action in zip(labels, reading.actions, strict=True):
        stated = [detail for detail in DETAILS if getattr(label, detail) is not None]
        assert [detail for detail in stated if not same_detail(label, action, detail)] == []
    assert not reading.review
    assert not reading.godmod


@pytest.mark.parametrize("opening", ["Рукав темнеет от крови.", "Как же она мне надоела!"])
@pytest.mark.parametrize("line", [line for line in plain_lines() if line.startswith("[[")][::7])
def test_an_opening_does_not_hide_a_plain_deed(opening: str, line: str, scene: Scene) -> None:
    text, labels = unlabel(f"{opening} {line}")
    assert [a.kind for a in read(text, scene).actions] == [a.kind for a in labels]
