"""`check`, `play` and the labelling command, with the READER_ settings."""

import json
import subprocess
import sys
from pathlib import Path
from threading import Barrier, Event

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.cli.parallel import in_order
from bot.failure import Failure
from tests.support.model_server import model_server
from training import label
from training.labels import load

POST = "Вечер перестаёт быть томным. Отпрыгиваю назад. Сталь поёт."
DEEDS = [{"quote": "Отпрыгиваю", "kind": "jump"}, {"quote": "Сталь поёт", "kind": "draw"}]


@pytest.fixture
def model(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    with model_server(lambda _: {"deeds": DEEDS}) as server:
        settings = f"READER_URL={server.url}\r\nREADER_MODEL=tiny\r\nREADER_KEY=sk-ours\r\n"
        Path(".env").write_text(settings, encoding="utf-8-sig")
        yield server


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, arguments, input=stdin, catch_exceptions=False).stdout


def test_check_and_play_take_the_settings_from_dotenv(model):
    answer = json.loads(run("check", "--json", POST))
    assert (answer["total"], answer["readers"], answer["review"]) == (6, "differed", True)
    assert "6 из 10" in run("play", "-", stdin=f"Антон: /check {POST}")
    assert [r.headers["authorization"] for r in model.requests] == ["Bearer sk-ours"] * 2


def test_after_a_failure_check_prints_what_it_would_with_no_model(model, caplog):
    model.respond = lambda _: 401
    failed = run("check", "--json", POST)
    Path(".env").unlink()
    assert failed == run("check", "--json", POST)
    assert "http_401" in caplog.text and "sk-ours" not in caplog.text


def test_jsonl_asks_several_at_a_time_and_keeps_the_order(model):
    together = Barrier(3, timeout=20)
    model.respond = lambda _: {"deeds": DEEDS, "waited": together.wait()}
    lines = (json.dumps({"id": n, "text": POST if n % 2 else "Бью."}) for n in range(6))
    answers = map(json.loads, run("check", "--jsonl", stdin="\n".join(lines)).splitlines())
    assert [(a["id"], a["total"]) for a in answers] == list(enumerate([3, 6] * 3))


def test_a_result_is_given_before_the_next_item_comes():
    emitted, seen = Event(), []

    def items():
        for number in range(3):
            yield number
            assert emitted.wait(20)
            emitted.clear()

    in_order(str, items(), lambda result: (seen.append(result), emitted.set()), at_once=4)
    assert seen == ["0", "1", "2"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("READER_URL=http://127.0.0.1:1/v1", "READER_URL needs READER_MODEL"),
        ("READER_MODEL=tiny", "READER_MODEL needs READER_URL"),
        ("READER_KEY=sk-ours", "READER_KEY needs READER_URL"),
        ("READER_URL=localhost:1\nREADER_MODEL=tiny", "READER_URL must be an address"),
        ("READER_KEY=ключ", "READER_KEY must be"),
        ("READER_TIMEOUT=0", "READER_TIMEOUT should be greater than 0"),
        ("READER_TIMEOUT=soon", "READER_TIMEOUT should be a valid number"),
    ],
)
def test_a_half_set_reader_names_the_cause(monkeypatch, tmp_path, settings, cause):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text(settings, encoding="utf-8")
    for command in (("check", POST), ("play", "-")):
        with pytest.raises(Failure, match=cause):
            run(*command)


def test_with_no_model_its_client_is_never_imported(tmp_path):
    program = "import sys, bot.cli, bot.app; sys.exit('openai' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)


def test_labelling_writes_the_corpus_format_and_names_what_it_left_out(model):
    model.respond = lambda request: {"deeds": DEEDS} if request.post == POST else "Не знаю."
    header = "rules=dozor actor=Антон gender=m others=Марго"
    posts = f"## a-1 {header}\n{POST}\n\n## a-2 {header} after=a-1\nБью.\n"
    Path("posts.txt").write_text(posts, encoding="cp1251", newline="\r\n")
    with pytest.raises(SystemExit, match="no usable answer: a-2"):
        label.main("posts.txt", Path("labelled.txt"))
    (post,) = load(Path("labelled.txt"))
    assert (post.id, post.text) == ("a-1", POST)
    assert [(a.kind, a.quote) for a in post.actions][1:] == [("draw", "Сталь поёт")]
    with pytest.raises(SystemExit, match=r"cannot write labelled\.txt"):
        label.main("posts.txt", Path("labelled.txt"))
