"""The weights file, and the NumPy network that runs it."""

import json

import numpy as np

from models.action import Kind
from nlp import read
from nlp.tagger import network
from training.examples import HEADS


def test_numpy_answers_as_pytorch_did():
    with np.load(network.FILE) as data:
        described, rows = json.loads(data["sample"].tobytes())
        expected = data["sample_answers"]
    answers = np.concatenate(list(network.shipped().predict(described, rows).values()), axis=2)
    assert len(rows) > 100
    assert np.abs(answers - expected).max() < 0.1  # the weights are rounded to a byte
    assert np.abs(answers - expected).mean() < 0.002


def test_the_weights_name_their_own_labels():
    heads = network.shipped().heads
    assert heads == HEADS | {"kind": heads["kind"]}
    assert {None, "strike"} < set(heads["kind"]) <= {None, *Kind}


def test_a_kind_that_the_weights_lack_is_left_to_the_rules(monkeypatch, scene):
    kinds = ["retired" if kind == "sweep" else kind for kind in network.shipped().heads["kind"]]
    monkeypatch.setitem(network.shipped().heads, "kind", kinds)
    reading = read("Дождь лил всю ночь. Недолго думая, я сделал подсечку.", scene, explain=True)
    assert "sweep" in [action.kind for action in reading.actions]
    assert [each.override for each in reading.verdicts if each.kind == "sweep"] == ["taught"]


def test_the_weights_are_small():
    assert sum(path.stat().st_size for path in network.FILE.parent.glob("*.npz")) < 30_000_000
