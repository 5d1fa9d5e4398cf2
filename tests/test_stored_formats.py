"""What was once stored must open in every later version. Never regenerate these fixtures."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from bot.models.chat import ChatSettings
from bot.rehearsal.chat import Rehearsal
from bot.storage.database import Place
from bot.views.report import report
from models.log import Log
from rules import house, library
from rules.dice.audit import faults
from tests.support.table import Table

FIXTURES = Path(__file__).with_name("fixtures")
FORMAT_1, FORMAT_5 = FIXTURES / "format-1", FIXTURES / "format-5"
DOZOR, MASQUERADE, FB, GENERIC = map(Place, range(-1001, -1005, -1))


@asynccontextmanager
async def opened(database, folder):
    chat = Rehearsal(Path(shutil.copy(database, folder)), ChatSettings())
    chat.users = {"Судья": 1, "Антон": 2, "Марго": 3}
    chat.transport.message_ids = iter(range(10_000, 20_000))
    await chat.start()
    yield Table(chat)
    await chat.stop()


@pytest.fixture
async def stored(tmp_path):
    async with opened(FORMAT_1 / "sekundant.db", tmp_path) as table:
        yield table


async def test_a_duel_goes_on_with_its_draft_held_post_and_house_rules(stored):
    stored.chat.place = DOZOR
    await stored.play("""
        Марго: Шмякнула его.
        = total 5
        Судья: [Принять]
        = Марго.damage 1; Антон.budget 12
        Антон: [Сходить]
        = total 1
        Судья: /stats
        = says Антон — 1 победа
    """)


async def test_a_button_sent_then_works_even_in_the_comments_under_a_post(stored):
    stored.chat.place = DOZOR
    fight = (await stored.chat.session()).fight
    root = stored.chat.message("Судья", is_automatic_forward=True)
    card = stored.chat.message("Судья", message_thread_id=root["message_id"], reply_to_message=root)
    press = {"id": "1", "from": stored.chat.user("Судья"), "chat_instance": "", "message": card}
    data = f"c:{fight.id}:{fight.draft.revision}:ok:0:0"
    await stored.deliver(callback_query=press | {"data": data})
    stored.check("turn Антон")


async def test_a_finished_fight_exports_all_that_it_did_then(stored):
    stored.chat.place = DOZOR
    await stored.play("Судья: /log json #1")
    then, now = json.loads((FORMAT_1 / "log.json").read_bytes()), json.loads(stored.file[1])
    for part in ("turns", "rolls", "seeds"):
        pairs = zip(then[part], now[part], strict=True)
        assert all(old.items() <= new.items() for old, new in pairs)


async def test_a_finished_fight_has_its_number_result_and_rating(stored):
    stored.chat.place = DOZOR
    await stored.restart()  # which must not count it twice
    await stored.play("""
        Судья: /history
        = says 1 бой; says №1 Антон — Марго; says Победа: Антон
        Судья: /rating
        = says 1. Антон — 1105 · 1 победа; says 2. Марго — 895
        Судья: /log json 1
    """)
    assert json.loads(stored.file[1])["winners"] == ["Антон"]


async def test_a_paused_masquerade_fight_keeps_its_clip_and_extra_turn(stored):
    stored.chat.place = MASQUERADE
    await stored.play("""
        Марго: /resume
        Марго: Ход!
        = turn Антон; Антон.budget 4; Марго.damage 2
        Антон: Дважды стреляю в Марго.
        = warns unready
    """)


async def test_a_forum_fight_keeps_its_thrown_die_and_can_be_undone(stored):
    stored.chat.place = FB
    await stored.play("""
        Марго: Бью его посохом.
        Судья: [Принять]
        = Антон.damage 3; Марго.damage 5
        Судья: /undo
        Судья: /undo
        = Марго.damage 0
    """)


async def test_a_proposal_and_a_saved_sheet_are_still_there(stored):
    stored.chat.place = GENERIC
    await stored.play("""
        Марго: /end
        = phase over
        Антон: /fight dozor
        Антон: [Вступить]
        = says уровень 4; says пистолет
    """)


async def test_a_card_left_open_in_format_2_is_accepted(tmp_path):
    async with opened(FIXTURES / "format-2" / "sekundant.db", tmp_path) as table:
        table.chat.place = Place(-1001)
        await table.play("Судья: /status\nСудья: [Принять]\nМарго: /pass\n= Марго.damage 1")


@pytest.mark.parametrize(
    ("chat", "checks"),
    [
        (-1001, "turn Антон; Скелет_1.damage 7"),
        (-1002, "turn Антон; Марго.damage 0"),
        (-1003, "turn Марго; says укрыти"),
        (-1004, "turn Марго; Марго.damage 6"),
    ],
    ids=["monsters", "dozor", "masquerade", "fb"],
)
async def test_a_card_left_open_in_format_5_is_accepted(tmp_path, chat, checks):
    async with opened(FORMAT_5 / "fights.db", tmp_path) as table:
        table.chat.place = Place(chat)
        await table.play(f"Судья: /status\nСудья: [Принять]\n= {checks}")


def test_a_log_with_counted_and_dropped_dice_verifies():
    log = Log.model_validate_json((FORMAT_5 / "log.json").read_bytes())
    assert (len(log.rolls), list(faults(log))) == (3, [])


def test_house_rules_with_formulas_and_effects_load():
    rules = house.load((FORMAT_5 / "rules.toml").read_text(encoding="utf-8"))
    ruleset = library.open_rulebook(rules.rulebook, rules.settings).ruleset
    assert (ruleset.health, ruleset.effects["оглушение"].turns) == (20, 2)


def test_an_exported_log_verifies_and_renders():
    log = Log.model_validate_json((FORMAT_1 / "log.json").read_bytes())
    assert (len(log.rolls), list(faults(log))) == (2, [])
    assert "Побеждает Антон" in report(log)


def test_exported_house_rules_load():
    rules = house.load((FORMAT_1 / "rules.toml").read_text(encoding="utf-8"))
    ruleset = library.open_rulebook(rules.rulebook, rules.settings).ruleset
    assert (ruleset.budget, ruleset.prices.jump, ruleset.taught[0].kind) == (12, 1, "strike")
