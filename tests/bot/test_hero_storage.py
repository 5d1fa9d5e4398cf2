import shutil
from pathlib import Path

from bot.models.chat import ChatSettings
from bot.models.hero import Hero
from bot.rehearsal.chat import Rehearsal
from bot.storage import heroes
from bot.storage.database import open_database
from rules.engine.state import User
from tests.support.table import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def test_sheets_of_format_1_become_heroes_where_they_fought_and_in_private(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-1" / "sekundant.db", tmp_path))
    async with open_database(path, durable=False) as db:
        anton, margo = await heroes.page(db, -1001, 0, 10)
        assert (anton.name, anton.owner.name, margo.owner.id) == ("Антон", "Антон", 3)
        assert anton.accepted["dozor"].fields["level"] == "4"
        assert await heroes.by_id(db, -1001, anton.id) == anton
        assert await heroes.by_id(db, -1002, anton.id) is None
        assert [hero.name for hero in await heroes.page(db, 2, 0, 10)] == ["Антон"]


async def test_a_roster_is_paged_by_name_and_searched_by_alias(tmp_path):
    made = [Hero(chat=-1, owner=User(id=n, name="Игрок"), name=f"Ёж {n}") for n in (3, 1, 2)]
    async with open_database(tmp_path / "new.db", durable=False) as db:
        await db.commit([*map(heroes.add, made), *heroes.set_aliases(made[0], ["Колючка"])])
        assert [hero.name for hero in await heroes.page(db, -1, 1, 5)] == ["Ёж 2", "Ёж 3"]
        assert await heroes.named(db, -1, "еж 1") == [made[1]]
        assert await heroes.named(db, -1, "колючка") == [made[0]]
        assert (await heroes.count(db, -1), await heroes.count(db, -2)) == (3, 0)


async def test_a_campaign_stored_in_format_5_goes_on(tmp_path):
    path = Path(shutil.copy(FIXTURES / "format-5" / "sekundant.db", tmp_path))
    chat = Rehearsal(path, ChatSettings())
    chat.users = {"Админ": 1, "Арно": 2, "Берта": 3}
    chat.transport.message_ids = iter(range(10_000, 20_000))
    await chat.start()
    await Table(chat).play("""
        Админ: /undo
        = says снят с героев
        Админ: /redo
        Админ: /fight generic
        Берта: /join Берта
        = Берта.damage 2; says меч
        Арно: /hero Арно
        = says Ждёт мастера; says Опыт: 10
    """)
    await chat.stop()
