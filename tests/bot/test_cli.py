import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.failure import Failure
from bot.settings import StorageSettings

BURST = "Снимаю с плеча винтовку и даю очередь."


@pytest.fixture(autouse=True)
def no_second_reader(monkeypatch, tmp_path):
    """Whoever runs the tests may have a model of their own in the environment or in .env."""
    monkeypatch.chdir(tmp_path)
    for name in ("READER_URL", "READER_MODEL", "READER_KEY"):
        monkeypatch.delenv(name, raising=False)


def run(*arguments, stdin=None):
    return CliRunner().invoke(app, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def process(*arguments, stdin="", cwd=None):
    command = [sys.executable, "-c", "from bot.cli import main; main()", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)


def test_check_prints_the_card():
    assert run("check", "--rules", "dozor", BURST).output.startswith("10 из 10 ОД\n3  ")


def test_check_json_is_one_jsonl_answer():
    single = json.loads(run("check", "--json", BURST).output)
    batch = json.loads(run("check", "--jsonl", stdin=json.dumps({"text": BURST})).output)
    assert single == batch
    assert (single["total"], single["budget"], single["warnings"]) == (10, 10, [])
    assert [(a["kind"], a["cost"]) for a in single["actions"]] == [("draw", 3), ("burst", 7)]


def test_check_explains_what_it_dropped():
    assert "− «" in run("check", "--explain", "Не стреляю, а отпрыгиваю.").output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_check_reads_a_file_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "post.txt").write_bytes(f"{BURST}\r\n".encode(encoding))
    assert json.loads(run("check", "--json", "--file", tmp_path / "post.txt").output)["total"] == 10


def test_check_takes_house_rules(tmp_path):
    (tmp_path / "ours.toml").write_bytes(b'extends = "dozor"\nbudget = 12\n[prices]\njump = 1')
    assert run("check", "--rules", tmp_path / "ours.toml", "Прыгаю.").output.startswith("1 из 12")


def test_a_post_that_is_too_long_is_never_priced():
    done = run("check", "--json", "Бью. " + "я" * 32_768)
    answer = json.loads(done.output)
    assert (done.exit_code, answer["total"], answer["actions"]) == (1, None, [])
    assert "32768" in answer["warnings"][0]["text"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check"], "give the post"),
        (["check", "--rules", "chess", "Бью."], "chess is neither a rulebook"),
        (["check", "--file", "nowhere.txt"], "cannot read nowhere.txt"),
        (["play", "nowhere.txt"], "cannot read nowhere.txt"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(Failure, match=cause):
        run(*arguments)


def test_a_bad_line_costs_only_its_own_answer():
    done = process("check", "--jsonl", stdin='{"id": 1}\nnonsense\n{"id": 3, "text": "Бью."}\n')
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(a["id"], a.get("total")) for a in answers] == [(1, None), (None, None), (3, 3)]
    assert (done.returncode, done.stderr) == (1, "sekundant: line 1: text: Field required\n")


def test_play_answers_every_step_and_reports_faults_of_the_script():
    script = "--- a\n# note\n\ndice 17\nА: /roll d20 раз: два\n= ok\n+90s\nА: [Принять]\nчушь\n"
    answers = [
        json.loads(line) for line in run("play", "--json", "-", stdin=script).output.splitlines()
    ]
    assert [bool(answer["error"]) for answer in answers] == [False] * 4 + [True] * 2
    assert answers[2]["replies"] == ["А 🎲 раз: два: 1d20 (17) = 17"]


def test_with_no_token_the_bare_command_rehearses(tmp_path, monkeypatch):
    monkeypatch.delenv("BOT_TOKEN", raising=False)
    done = process(stdin="Я: /fight dozor\n", cwd=tmp_path)
    assert (done.returncode, "@BotFather" in done.stderr, "[1 Вступить]" in done.stdout) == (
        0,
        1,
        1,
    )
    assert list(tmp_path.iterdir()) == []


def test_check_reads_the_previous_post_and_the_authors_sum():
    request = {
        "text": "Нож вошёл мне в плечо. Отпрыгиваю.\nИтого: 3 ОД",
        "actor": {"name": "Антон", "gender": "m"},
        "previous": {"text": "Бью его ножом.", "actor": {"name": "Марго", "gender": "f"}},
    }
    answer = json.loads(run("check", "--jsonl", stdin=json.dumps(request)).output)
    assert [action["kind"] for action in answer["actions"]] == ["jump"]
    assert [wound["zone"] for wound in answer["wounds"]] == ["limb"]
    assert (answer["tally"]["spent"], answer["total"], answer["warnings"]) == (3, 3, [])


def test_check_names_the_rule_that_decided():
    answer = json.loads(run("check", "--json", "--explain", "Не стреляю, а отпрыгиваю.").output)
    assert [each["override"] for each in answer["candidates"]] == ["denied", "plain"]


def test_check_draws_the_actions():
    page = run("check", "--html", BURST).output
    assert page.lstrip().startswith("<!DOCTYPE html>")
    assert "очередь" in page
    assert "достать оружие" in page


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_the_settings_file_opens_however_it_was_saved(tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DB_PATH", raising=False)
    saved = "# Где хранить бои\r\nDB_PATH=старые бои.db\r\nLOG_LEVEL=\r\n"
    (tmp_path / ".env").write_bytes(saved.encode(encoding))
    assert StorageSettings.load().db_path.name == "старые бои.db"
    monkeypatch.setenv("DB_PATH", "другие.db")
    assert StorageSettings.load().db_path.name == "другие.db"


async def test_a_scripts_speaker_is_one_person_however_the_name_is_composed(table):
    await table.play("""
        Пе\u0308тр: /fight generic
        Пе\u0308тр: /join Пётр
        Анна: /join Анна
        Пётр: /begin
        Пётр: Бью Анну.
        = total 3
    """)
