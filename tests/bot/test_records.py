import asyncio
import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.failure import Failure
from bot.views.report import report
from models.log import Log
from rules.dice import seal
from tests.support.fights import DEADLY_SHOT, DUEL

FIGHT = f"""{DUEL}
    Зритель: /roll 2d6+3 на удачу
    Антон: Бью её кулаком.
    Судья: [Принять]
    Судья: /undo
    {DEADLY_SHOT}
    Судья: [Принять]
    Марго: /roll
    Судья: /roll 4d6kh3
    Марго: /pass
"""


@pytest.fixture
async def log(table):
    await table.play(FIGHT + "Марго: /log json")
    return json.loads(table.file[1])


def verify(log, folder):
    path = folder / "log.json"
    path.write_text(json.dumps(log), encoding="utf-8")
    return CliRunner().invoke(app, ["verify", str(path)], catch_exceptions=False).output


async def test_the_log_holds_the_turns_that_stand_and_every_roll(log):
    turns = [(turn["actor"], turn["text"], turn["total"]) for turn in log["turns"]]
    assert turns == [("Антон", DEADLY_SHOT.removeprefix("Антон: "), 6), ("Марго", "", 0)]
    assert [roll["expression"] for roll in log["rolls"]] == ["2d6+3", "1d20", "4d6kh3"]


async def test_a_fight_opens_with_the_hash_of_the_seed_that_it_ends_with(table, log):
    chat = "\n".join(message.text for message in table.chat.transport.messages.values())
    seed = log["seeds"][0]["seed"]
    assert chat.index(seal(seed)) >= 0 and seed in chat and log["last_link"] in chat


async def test_the_seed_stays_secret_while_it_is_in_use(table, log, tmp_path):
    await table.play("Судья: /undo\nСудья: /roll\nМарго: /log json")
    reopened = json.loads(table.file[1])
    assert [seed["seed"] for seed in reopened["seeds"]] == [log["seeds"][0]["seed"], None]
    with pytest.raises(Failure, match="still secret"):
        verify(reopened, tmp_path)
    await table.play("Судья: /end\nМарго: /log json")
    assert "Rolls recomputed: 4" in verify(json.loads(table.file[1]), tmp_path)


@pytest.mark.parametrize(
    ("forge", "named"),
    [
        (lambda log: log["rolls"][1].update(total=99), "roll 2 "),
        (lambda log: log["rolls"][2]["dice"][0].update(face=0), "roll 3 "),
        (lambda log: log["rolls"][0].update(source="message:1"), "roll 1 "),
        (lambda log: log["rolls"].pop(1), "roll 2 is missing"),
        (lambda log: log["rolls"].pop(), "roll 3 is missing"),
        (lambda log: log.update(rolls=log["rolls"][:2], roll_count=2), "roll 3 is missing"),
        (lambda log: log["seeds"][0].update(seed="0"), "seed 1"),
        (lambda log: log.pop("rolls"), "not a log"),
    ],
)
async def test_verify_names_the_roll_that_was_changed_or_removed(log, tmp_path, forge, named):
    assert "all match" in verify(log, tmp_path)
    forge(log)
    with pytest.raises(Failure, match=named):
        verify(log, tmp_path)


async def test_the_report_shows_users_text_as_text(log):
    log["turns"][0]["text"] += "<script>alert(1)</script>"
    log["fighters"][0]["name"] = "<Тень_i>"
    page = report(Log.model_validate(log))
    assert "<script" not in page and "&lt;script&gt;" in page and "&lt;Тень_i&gt;" in page
    assert page.count("<sup>3</sup></mark>") == 2


async def test_stats_count_finished_fights_and_forget_an_undone_ending(table):
    await table.play(f"""
        Антон: /stats
        = says ни один бой
        {FIGHT}
        {DUEL}
        Марго: /surrender
        Антон: /stats
        = says Антон — 2 победы, 0 поражений; says Марго — 0 побед, 2 поражения
        Судья: /undo
        Антон: /stats
        = says Антон — 1 победа,
    """)


async def test_only_chats_that_opted_in_give_posts_to_the_corpus(table, tmp_path):
    corrected = """
        Антон: Бью её кулаком в живот и отпрыгиваю.
        Судья: [Исправить]
        Судья: [заменить]
        Судья: [захват]
        Судья: [Принять]
    """
    await table.play(f"{DUEL}Антон: Приседаю.\nСудья: [Принять]\n---\n{DUEL}{corrected}")
    await table.play("Админ: /settings\nАдмин: [Делиться]\nАдмин: [Да, делиться]")
    out = tmp_path / "posts.txt"
    arguments = ["corpus", str(table.chat.database), "--out", str(out)]
    done = await asyncio.to_thread(CliRunner().invoke, app, arguments)
    assert "unchanged: 1 of 2 (50%)" in done.output
    posts = out.read_text(encoding="utf-8")
    assert "[[Бью|grab" in posts and "[[отпрыгиваю|jump]]" in posts
    assert "Приседаю" not in posts


async def test_the_last_fight_can_still_be_reported_once_a_new_lobby_is_open(table):
    await table.play(FIGHT + "Антон: /fight dozor\nАнтон: /log json")
    assert json.loads(table.file[1])["winners"] == ["Антон"]
    await table.play("Марго: [Отчёт о бое]")
    assert "Побеждает Антон" in table.file[1].decode()
