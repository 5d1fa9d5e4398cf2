"""/roll in the chat: what binds a turn, a hero's figures, saved rolls."""

import json
import shutil
from pathlib import Path

import pytest

from bot.models.chat import ChatSettings
from bot.rehearsal.chat import Rehearsal
from models.log import Log
from rules.dice.audit import faults
from tests.support.table import Table

ATTACK = """
    Судья: /fight fb
    Судья: /referee
    Торин: /join Торин; воин; оружие: меч
    Лира: /join Лира; маг
    Судья: /begin
    Торин: Рублю Лиру мечом.
"""


@pytest.mark.parametrize("typed", ["d20 атака +3", "d20 преим", "2x d20", "d20+кз", "100"])
async def test_a_roll_that_is_not_the_turns_throw_says_so(table, typed):
    await table.play(f"{ATTACK}\nТорин: /roll {typed}\n= says Не в счёт хода; blocked")


async def test_a_die_typed_as_a_command_binds_the_turn(table):
    await table.play(f"{ATTACK}\nТорин: /d20@other_bot\n= silent\nТорин: /к20 рублю\n= ok")


@pytest.mark.parametrize(
    ("book", "sheet", "figure", "total"),
    [
        ("dozor", "маг; уровень 4", "уровень", 14),
        ("masquerade", "стремительность 2", "стремительность", 12),
        ("masquerade", "кровь 7", "кровь", 17),
        ("generic", "здоровье 25", "здоровье", 35),
    ],
)
async def test_a_roll_adds_a_figure_of_the_hero_in_a_fight_and_after(
    table, book, sheet, figure, total
):
    await table.play(f"""
        Арно: /roll d20+{figure}
        = says нет анкеты
        Арно: /fight {book}
        Арно: /join Арно; {sheet}
        dice 10 10
        Арно: /roll d20+{figure}
        = says = {total}; says Арно: {figure}
        Арно: /roll d20+харизма
        = says нет числа «харизма»
        Арно: /end
        Арно: /roll d20+{figure}
        = says = {total}
    """)


async def test_a_saved_roll_is_one_users_in_one_chat_until_erased(table):
    await table.play("""
        Арно: /roll сохрани атака мечом d20+5
        = says Запомнил
        Арно: /roll сохрани чушь d20+
        = says Не понял
        dice 10 3 12 7
        Арно: /roll Атака мечом +2
        = says атака мечом; says = 17
        Арно: /roll атака мечом с преимуществом
        = says = 17
        Берта: /roll атака мечом
        = says нет кубика
        Арно: /rolls
        = never чушь
        Арно: [атака мечом]
        = says = 12
        Арно: /roll запомни 2d6 как урон
        Арно: /roll забудь атака мечом
        Арно: /rolls
        = says урон: 2d6; nobutton атака
    """)
    await table.whisper("Арно", "/roll урон")
    table.check("says нет кубика")
    await table.play("""
        Арно: /erase
        Арно: [Мои данные]
        Арно: [Стереть]
        Арно: /rolls
        = nobutton урон
    """)


async def test_a_roll_saved_in_format_3_is_still_there(tmp_path):
    stored = Path(__file__).parents[1] / "fixtures" / "format-3" / "sekundant.db"
    chat = Rehearsal(Path(shutil.copy(stored, tmp_path)), ChatSettings())
    chat.users = {"Арно": 1798564216122657}
    await chat.start()
    await Table(chat).play("dice 10\nАрно: /roll атака\n= says = 15")
    await chat.stop()


async def test_the_new_forms_verify(table):
    await table.play(f"""{ATTACK}
        Лира: /roll 5d10>=8f1; 4dF+кз; max(d20, d12); d20>=15
        = says успех
        Лира: /roll 3x 4d6dl1
        Судья: /end
        Судья: /log json
    """)
    log = Log.model_validate(json.loads(table.file[1]))
    assert (len(log.rolls), list(faults(log))) == (7, [])
