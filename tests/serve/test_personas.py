"""Writing as a channel, or as an anonymous admin."""

import pytest

from tests.support.serving import PARRY, STRIKE

pytestmark = pytest.mark.asyncio(loop_scope="session")

CHANNEL = {"id": -1005, "type": "channel", "title": "Дневник Тени"}


async def as_channel(group, text):
    return await group.say("Channel", text, sender_chat=CHANNEL)


async def anonymously(group, text, **fields):
    return await group.say("Group", text, sender_chat=group.chat.header, **fields)


async def test_a_press_binds_a_channel_and_its_post_is_not_lost(group):
    await group.duel()
    question = await as_channel(group, STRIKE)
    assert "участвует" in await group.press("Зритель", "Это я", question)
    await group.press("Антон", "Это я", question)
    assert "«Дневник Тени» ведёт Антон" in group.now(question).text
    await group.press("Судья", "Принять")
    await group.turn("Марго", PARRY)

    post = group.chat.write("Channel", "Бью", sender_chat=CHANNEL)
    group.chat.edit(post, "Прыгаю.")
    await group.service.settled()
    await group.press("Судья", "Принять")
    assert await group.posts() == [STRIKE, PARRY, "Прыгаю."]


async def test_all_of_a_cut_post_waits_for_the_press(group):
    await group.duel()
    pieces = [STRIKE + " Над аркой горит лампа." * 100, "Прыгаю."]
    questions = [await as_channel(group, piece) for piece in pieces]
    assert not questions[1]
    await group.press("Антон", "Это я", questions[0])
    await group.press("Судья", "Принять")
    assert await group.posts() == ["\n".join(pieces)]


async def test_an_onlookers_channel_is_left_in_peace(group):
    before = (await group.duel()).texts
    for text in ("Ого, вот это бой", "Болею за Марго!", "/roll@other_bot", "/ban"):
        await as_channel(group, text)
        await anonymously(group, text)
    assert group.texts == before
    essay = "Какой всё-таки красивый двор у этих двоих, и как давно его никто не описывал. " * 4
    await as_channel(group, essay)
    assert not await as_channel(group, essay)


async def test_a_bound_channel_is_nobody_elses_until_it_lets_go(group):
    await group.duel()
    first, second = await as_channel(group, "/roll"), await as_channel(group, "/surrender")
    await group.press("Зритель", "Это я", first)
    assert "ведёт Зритель" in await group.press("Антон", "Это я", second)
    assert not await as_channel(group, STRIKE)
    await as_channel(group, "/surrender Антон")
    assert (await group.log())["phase"] == "combat"

    assert "отвязан" in (await as_channel(group, "/unbind")).text
    await group.press("Антон", "Это я", await as_channel(group, STRIKE))
    assert await group.press("Судья", "Принять") == ""


@pytest.mark.parametrize("owner", ["Судья", "Админ"])
async def test_a_channel_does_not_carry_its_owners_authority(group, owner):
    group.chat.admins.add(group.chat.user("Админ")["id"])
    await group.duel()
    await group.press(owner, "Это я", await as_channel(group, "/roll"))
    origin = {"type": "channel", "chat": CHANNEL, "message_id": 1, "date": 1}
    await group.say("Channel", "/referee -", sender_chat=CHANNEL, forward_origin=origin)
    question = await as_channel(group, "/referee -")
    assert await group.press("Марго", "Это я", question)
    assert (await group.log())["referee"] == "Судья"
    await group.press(owner, "Это я", question)
    assert not (await group.log())["referee"]


async def test_an_anonymous_admin_presses_for_each_command(group):
    group.chat.admins.add(group.chat.user("Админ")["id"])
    await group.duel()
    await group.press("Админ", "Это я", await anonymously(group, "/roll"))
    question = await anonymously(group, "/referee -")
    assert "админы" in await group.press("Судья", "Это я", question)
    assert (await group.log())["referee"] == "Судья"
    await group.press("Админ", "Это я", question)
    assert not (await group.log())["referee"]


async def test_an_anonymous_admin_may_play_and_edit(group):
    group.chat.admins.add(group.chat.user("Антон")["id"])
    post = (await group.duel()).chat.write("Group", "Бью её.", sender_chat=group.chat.header)
    await group.service.settled()
    await group.press("Антон", "Это я")
    group.chat.edit(post, STRIKE)
    await group.service.settled()
    await group.press("Судья", "Принять")
    assert await group.posts() == [STRIKE]


async def test_erasing_ones_data_erases_the_binding(group):
    await group.press("Вера", "Это я", await as_channel(group, "/roll"))
    assert not (await as_channel(group, "/roll")).button("Это я")
    await group.say("Вера", "/erase")
    await group.press("Вера", "Мои")
    await group.press("Вера", "стереть")
    assert not group.service.query("SELECT 1 FROM personas WHERE chat = ?", group.chat.id)
    assert (await as_channel(group, "/roll")).button("Это я")
