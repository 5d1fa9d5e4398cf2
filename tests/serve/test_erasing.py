import pytest

from models.log import Log
from rules.dice.audit import faults
from tests.support.serving import PARRY, Group
from tests.support.telegram.process import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

HIS_POST = "Под вывеской «Незабудка» врезаю ей кулаком в живот, и она падает замертво."
HIS_WORDS = ("Незабудка", "врезаю", "замертво", "Городецкий", "наудачу", "нечестно", "под расписку")


async def duel_with_his_words(service, him=None):
    group = Group(service)
    group.chat.people["Антон"] = him or group.chat.user("Антон") | {"last_name": "Городецкий"}
    await group.duel()
    await group.say("Антон", "/roll d20 наудачу")
    await group.turn("Антон", HIS_POST)
    await group.say("Антон", "/dispute нечестно")
    await group.press("Антон", "Оставить в силе")
    await group.turn("Марго", PARRY)
    return group


def stored(service):
    tables = service.query("SELECT name FROM sqlite_schema WHERE type = 'table'")
    return str([service.query(f"SELECT * FROM {table}") for (table,) in tables])


async def test_a_user_is_erased_from_every_chat_and_the_fights_still_open(service):
    await service.start()
    finished = await duel_with_his_words(service)
    await finished.say("Судья", "/end")
    him = finished.chat.user("Антон")
    live = await duel_with_his_words(service, him)
    await live.say("Антон", HIS_POST)
    private = Group(service, service.telegram.private(him))
    await private.say("Антон", "/fight dozor")
    assert all(words in stored(service) for words in HIS_WORDS)

    await private.say("Антон", "/erase")
    assert "Незабудка" in stored(service)
    await private.press("Антон", "Да, стереть")

    # For three days the inbox names chats, to catch repeats, and a private chat has his id.
    service.query("UPDATE inbox SET mark = id, chat = 0")
    assert [words for words in (*HIS_WORDS, str(him["id"])) if words in stored(service)] == []
    for group in (finished, live):
        log = await group.log()
        assert [(turn["text"], turn["total"]) for turn in log["turns"]] == [("", 3), (PARRY, 3)]
        assert list(faults(Log.model_validate(log))) == []
        assert "Блокирую" in (await group.say("Судья", "/log")).file.decode()
        assert not group.failures()
    assert (await live.log())["winners"] == ["Марго"]
    assert "Аноним" not in (await live.say("Судья", "/stats")).text

    await service.process.stop()
    assert "Незабудка".encode() not in service.database.read_bytes()


async def test_a_referee_who_erases_their_data_leaves_a_fight_that_goes_on(group):
    await (await group.duel()).turn("Антон", "Бью её.")
    await group.say("Судья", "/erase")
    await group.press("Судья", "Мои данные")
    await group.press("Судья", "Да, стереть")
    await group.say("Марго", PARRY)
    assert await group.press("Антон", "Принять") == ""
    log = await group.log()
    assert [turn["confirmed_by"] for turn in log["turns"]] == ["Аноним", "Антон"]


async def test_nobody_can_confirm_for_another_and_cancelling_erases_nothing(group):
    await (await group.duel()).turn("Антон", "Бью её.")
    await group.say("Антон", "/erase")
    await group.press("Антон", "Мои данные")
    assert "чужое" in await group.press("Марго", "Да, стереть")
    await group.press("Антон", "Отмена")
    assert await group.posts() == ["Бью её."]


async def test_only_an_admin_erases_a_chat_and_other_chats_keep_theirs(group):
    other = await Group(group.service).duel()
    await other.turn("Антон", "Бью её.")
    await (await group.duel()).turn("Антон", "Бью её.")
    await group.say("Судья", "/erase")
    assert await group.press("Судья", "Данные чата")

    group.chat.admins.add(group.chat.user("Судья")["id"])
    await group.press("Судья", "Данные чата")
    await group.press("Судья", "Да, стереть")
    for table in ("fights", "chats", "memos", "outbox"):
        assert not group.service.query(f"SELECT 1 FROM {table} WHERE chat = ?", group.chat.id)
    assert "нет боя" in (await group.say("Судья", "/status")).text
    assert await other.posts() == ["Бью её."]
    assert (await (await group.duel()).say("Антон", "Бью её.")).button("Принять")


async def test_housekeeping_forgets_what_is_stale_and_keeps_the_fights(service):
    await service.start()
    group = await Group(service).duel()
    await group.turn("Антон", "Бью её.")
    await group.say("Марго", "/check")
    group.chat.topic = 5  # no such topic, so the reply is parked
    await group.say("Марго", "/roll")
    group.chat.topic = 0
    await service.process.stop()
    stale = "SELECT 1 FROM inbox UNION SELECT 2 FROM memos UNION SELECT 3 FROM outbox WHERE last"
    assert set(service.query(stale)) == {(1,), (2,), (3,)}
    for table, column in [
        ("inbox", "received_at"),
        ("memos", "written_at"),
        ("outbox", "queued_at"),
    ]:
        service.query(f"UPDATE {table} SET {column} = {column} - 4 * 24 * 3600")

    await service.start()
    await eventually(lambda: not service.query(stale))
    assert await group.posts() == ["Бью её."]
