"""Groups, topics, and people and bots that come and go."""

import pytest

from tests.support.serving import PARRY, STRIKE, Group
from tests.support.telegram.chat import person

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_audience_gets_a_short_command_menu(shared):
    await Group(shared).say("Антон", "/help")
    menus = {
        scope: {each["command"] for each in menu} for scope, menu in shared.telegram.menus.items()
    }
    assert {"fight", "join", "roll", "status", "menu", "help"} <= menus["default"]
    assert menus["default"] | {"settings"} <= menus["all_chat_administrators"]
    assert {"check", "erase"} <= menus["all_private_chats"]
    assert max(map(len, menus.values())) <= 12


@pytest.mark.parametrize(("status", "warnings"), [("member", 2), ("administrator", 0)])
async def test_a_bot_that_cannot_see_posts_says_so(group, status, warnings):
    group.chat.bot_status = "left"
    group.chat.set_bot_status(status)
    await group.say("Судья", "/fight dozor")
    assert group.said("Я Секундант") == 1
    assert group.said("не вижу обычных сообщений") == warnings


async def test_a_draft_in_private_is_priced(shared):
    private = Group(shared, shared.telegram.private(person("Вера")))
    assert "3 из 10" in (await private.say("Вера", "Бью кулаком.")).text


async def test_a_reply_thread_outside_a_forum_is_no_topic(group):
    card = await (await group.duel()).say("Антон", STRIKE, message_thread_id=3)
    assert card.button("Принять")
    assert card.topic == 0


async def test_each_topic_and_general_have_a_fight_of_their_own(group):
    group.chat.topics = {900}
    await group.duel()
    await group.turn("Антон", STRIKE)
    group.chat.topic = 900
    await group.duel()
    assert (await group.turn("Антон", PARRY)).topic == 900
    assert await group.posts() == [PARRY]
    group.chat.topic = 0
    assert await group.posts() == [STRIKE]


async def test_the_root_of_a_topic_is_not_taken_for_the_message_replied_to(group):
    group.chat.topics, group.chat.topic = {900}, 900
    await group.duel()
    await group.say("Антон", "/check")
    card = await group.say("Антон", STRIKE)  # a reply to the bot would answer /check instead
    assert card.button("Принять")


async def test_a_deleted_topic_holds_up_no_other(group):
    group.chat.topics, group.chat.topic = {900}, 901
    assert not await group.say("Антон", "/roll")
    group.chat.topic = 900
    assert await group.say("Антон", "/roll")
    assert group.refusals() == ["Bad Request: message thread not found"]


def upgrade(old):
    telegram = old.service.telegram
    new = Group(old.service, telegram.group(people=old.chat.people))
    old.chat.moved_to = new.chat.id
    return new


@pytest.mark.parametrize("first", ["old", "new"])
async def test_a_fight_its_referee_and_the_settings_survive_becoming_a_supergroup(group, first):
    group.chat.kind = "group"
    await (await group.duel()).say("Судья", "/end")
    await (await group.duel()).say("Судья", "/teach хрястнуть = удар")
    await group.turn("Антон", STRIKE)
    await group.say("Марго", PARRY)

    new = upgrade(group)
    notices = {
        "old": lambda: group.chat.write("Админ", migrate_to_chat_id=new.chat.id),
        "new": lambda: new.chat.write("Админ", migrate_from_chat_id=group.chat.id),
    }
    notices.pop(first)()
    await group.service.settled()
    notices.popitem()[1]()
    await group.service.settled()

    assert len(new.texts) == 2  # the open card and the status, and nothing of the earlier fight
    assert await new.press("Судья", "Принять") == ""
    assert "3 из 10" in (await new.turn("Антон", "Хрястнул её по ноге.")).text
    log = await new.log()
    assert (log["referee"], len(log["turns"])) == ("Судья", 3)
    assert not new.chat.refused


async def test_a_send_that_finds_the_group_upgraded_follows_it(group):
    await group.duel()
    new = upgrade(group)
    await group.say("Антон", STRIKE)
    assert await new.press("Судья", "Принять") == ""
    assert await new.posts() == [STRIKE]
    assert len(group.refusals()) == 1


async def three_fighters(group):
    await group.say("Судья", "/fight generic")
    await group.say("Судья", "/referee")
    for name in ("Антон", "Борис", "Вера"):
        await group.say(name, f"/join {name}")
    await group.say("Судья", "/begin")


def leave_by_message(chat, name):
    chat.write(name, left_chat_member=chat.user(name))


def leave_in_silence(chat, name):
    chat.change_member(chat.user(name), "member", "kicked")


def surrender(chat, name):
    chat.write(name, "/surrender")


@pytest.mark.parametrize("go", [leave_by_message, leave_in_silence, surrender])
@pytest.mark.parametrize(("gone", "order"), [("Антон", "Вера Борис"), ("Борис", "Вера Антон")])
async def test_when_a_fighter_goes_nobody_is_skipped_and_the_fight_goes_on(group, go, gone, order):
    await three_fighters(group)
    await group.turn("Антон", "Приседаю.")
    go(group.chat, gone)
    expected = ["Борис"] * (gone != "Борис") + order.split()
    for name in expected:
        await group.turn(name, "Делаю шаг вперёд.")
    assert [turn["actor"] for turn in (await group.log())["turns"]] == ["Антон", *expected]


async def test_the_last_opponent_leaving_ends_the_fight(group):
    leave_by_message((await group.duel()).chat, "Антон")
    assert (await group.log())["winners"] == ["Марго"]
