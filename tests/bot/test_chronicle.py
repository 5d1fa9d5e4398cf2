from bot.models.hero import Fortune, Hero
from bot.storage import heroes
from rules.engine.state import User
from tests.support.duels import opened, won


async def enrol(table, *names, **fields):
    chat, owner = table.chat.place.chat, User(id=1, name="<b>Игрок</b>")
    made = (Hero(chat=chat, owner=owner, name=name, **fields) for name in names)
    await table.chat.app.services.db.commit(map(heroes.add, made))


async def test_the_page_shows_this_chats_roster_fights_and_ratings_as_text(table):
    await table.play(won("Вера", "Глеб") + "---\nАрно: /chronicle\n= says ни один бой")
    await enrol(table, "<i>Тень", fortune=Fortune(experience=7, things=("<script>меч",)))
    await table.play(won("Арно", "Берта") + opened("Арно", "Берта") + "Судья: /end")
    await table.play("Арно: /history\nАрно: [Летопись]")
    page = table.file[1].decode()
    for shown in ("&lt;i&gt;Тень", "опыт 7", "&lt;script&gt;меч", "№1 Арно — Берта", "Отменён"):
        assert shown in page
    assert "Арно <b>+105</b>" in page and "Арно — <b>1105</b>" in page and "<svg" in page
    assert not any(text in page for text in ("Вера", "<script", "<i>", "<b>Игрок"))


async def test_a_long_roster_comes_in_parts_with_every_hero_once(table):
    names = [f"Герой-{n:02}" for n in range(30)]
    await enrol(table, *names)
    await table.play("Арно: /летопись\n= says часть 1 из 2")
    pages = table.file[1].decode()
    await table.play("Арно: [Следующая]\n= says часть 2 из 2; nobutton Следующая")
    pages += table.file[1].decode()
    assert [pages.count(name) for name in names] == [1] * 30
