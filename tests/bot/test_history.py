import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.models.chat import ChatSettings
from bot.rehearsal.chat import Rehearsal
from bot.storage.database import Place
from rules import library
from tests.support.duels import opened, ratings, won
from tests.support.fights import DEADLY_SHOT, DUEL
from tests.support.table import Table

SHEETS = {"dozor": "; маг; уровень 4"}


async def winners_of(table, request):
    await table.play(f"Зритель: {request}")
    return json.loads(table.file[1])["winners"]


@pytest.mark.parametrize("book", library.names())
async def test_a_result_is_listed_counted_and_rated_in_every_rulebook(table, book):
    sheet = SHEETS.get(book, "")
    await table.play(f"""{opened(f"Арно{sheet}", f"Берта{sheet}", book=book)}
        Берта: /surrender
        Арно: /история
        = says №1 Арно — Берта; says Победа: Арно
        Арно: /stats
        = says Арно — 1 победа
    """)
    assert await ratings(table) == {"Арно": 1105, "Берта": 895}


async def test_fights_are_numbered_across_the_topics_of_one_chat_alone(table):
    await table.play(won("Вера", "Глеб") + "---" + won("Арно", "Берта"))
    table.chat.place = Place(table.chat.place.chat, 7)
    await table.play(won("Берта", "Арно"))
    table.chat.place = Place(table.chat.place.chat, 9)
    for request in ("/log json 1", "/лог 1 JSON", "/log json №1", "/log json #2"):
        assert await winners_of(table, request) == ["Арно"]
    assert await winners_of(table, "/log json 2") == ["Берта"]
    for request in ("/log 3", "/log 0", "/log #1", "/log json #1", "/log #4"):
        await table.play(f"Арно: {request}\n= says Такого боя в этом чате нет")
    await table.play("Арно: /history\n= says 2 боя; never Вера\nАрно: [№1]")
    assert "Побеждает Арно" in table.file[1].decode()
    assert (await ratings(table)).keys() == {"Арно", "Берта"}


async def test_a_cancelled_fight_is_no_draw_and_a_closed_lobby_is_no_fight(table):
    await table.play(f"""
        Арно: /fight generic
        Арно: /join Арно
        Арно: /end
        Арно: /history
        = says ни один бой
        {opened("Арно", "Берта")}
        Арно: /pass
        Судья: /end
        Судья: /undo
        Судья: /redo
        Арно: /history
        = says №1 Арно — Берта; says Отменён; never ничья
        Арно: /stats
        = never ничья; never Арно
    """)
    assert await ratings(table) == {}


async def test_both_down_is_a_draw(table):
    await table.play(f"""{DUEL}{DEADLY_SHOT}
        Судья: [Принять]
        Марго: Снимаю с плеча винтовку и стреляю ему в голову.
        Судья: [Принять]
        Антон: /pass
        Антон: /history
        = says Ничья
        Антон: /stats
        = says Антон — 0 побед, 0 поражений, 1 ничья
    """)


async def test_an_undone_ending_keeps_its_number(table):
    await table.play(f"""{won("Арно", "Берта")}
        Судья: /undo
        Арно: /history
        = says №1; says Снова идёт; never Победа
        Арно: /surrender
        Арно: /history
        = says 1 бой; says Победа: Берта
    """)


async def test_the_history_is_paged_by_buttons(table):
    await table.play(won("Арно", "Берта") * 7)
    await table.play("""
        Арно: /menu
        Арно: [История]
        = says №7; says №2; never №1; nobutton Новее
        Берта: [Раньше]
        = says №1; never №2; nobutton Раньше
        Берта: [Новее]
        = says №7
        Берта: /history 99
        = says №1
    """)


@pytest.fixture
def format_4(tmp_path):
    """Арно has beaten Берта twice, with a cancelled fight between."""
    stored = Path(__file__).parents[1] / "fixtures" / "format-4" / "sekundant.db"
    chat = Rehearsal(Path(shutil.copy(stored, tmp_path)), ChatSettings())
    chat.users = {"Судья": 1, "Арно": 2, "Берта": 3}
    return Table(chat)


async def test_a_history_stored_in_format_4_goes_on(format_4):
    await format_4.chat.start()
    await format_4.play("Арно: /history\n= says 3 боя; says Отменён")
    assert await ratings(format_4) == {"Арно": 1186, "Берта": 814}
    await format_4.play("Судья: /undo")
    assert await ratings(format_4) == {"Арно": 1105, "Берта": 895}
    await format_4.chat.stop()


async def test_older_fights_are_entered_once_around_a_damaged_one(format_4):
    with closing(sqlite3.connect(format_4.chat.database)) as db:
        db.executescript("""
            DELETE FROM appearances; DELETE FROM past_fights;
            DELETE FROM hero_records; DELETE FROM player_records;
            INSERT INTO meta VALUES ('fights_without_results', 1);
            UPDATE fights SET state = substr(state, 2) WHERE id = 1;
        """)
    await format_4.chat.start()
    await format_4.restart()
    await format_4.play("Арно: /history\n= says 2 боя; says Отменён; never Ничья")
    assert await ratings(format_4) == {"Арно": 1105, "Берта": 895}
    await format_4.chat.stop()
