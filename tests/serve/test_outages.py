"""The bot is demoted, muted or shut out of its topic, and then it is not."""

import pytest

from tests.support.serving import STRIKE
from tests.support.timed import move_clock, timed_fight

pytestmark = pytest.mark.asyncio(loop_scope="session")


def demote(chat, away):
    chat.set_bot_status("member" if away else "administrator")


def restrict(chat, away):
    chat.set_bot_status("restricted" if away else "administrator")


def close_topic(chat, away):
    chat.set_topic_closed(away)


def silence(chat, away):
    """No update tells of it, so it comes out only when somebody writes."""
    chat.silenced = away
    chat.write("Зритель", "/roll" if away else "Бот, ты тут?")


NEWS = {
    demote: "Теперь я вижу посты",
    restrict: "Теперь я вижу посты",
    close_topic: "Тема снова открыта",
    silence: "снова могу писать",
}


async def test_no_clock_runs_in_an_outage_and_its_end_is_told(service):
    await service.start()
    groups = {trouble: await timed_fight(service) for trouble in NEWS}
    witness = await timed_fight(service, in_comments=True)
    for trouble, group in groups.items():
        trouble(group.chat, away=True)
    await service.settled()
    assert groups[demote].said("часы боя стоят") == 1
    await service.process.stop()
    move_clock(service, up=3600)
    await service.start()
    verdict = await witness.chat.until(
        lambda: witness.chat.newest(lambda shown: "Побеждает" in shown.text)
    )
    assert verdict.topic == witness.chat.topic

    for trouble, group in groups.items():
        trouble(group.chat, away=False)
        await service.settled()
        assert group.said(NEWS[trouble]) == 1
        (status,) = (group.chat.shown[number] for number in group.chat.pinned)
        assert status.id == max(group.chat.shown)
        assert "⏳" in status.text
        assert (await group.log())["phase"] == "combat"
    assert len(service.query("SELECT 1 FROM fights WHERE live AND alarm IS NOT NULL")) == len(NEWS)


@pytest.mark.parametrize("trouble", [restrict, close_topic, silence])
async def test_a_refused_card_comes_when_the_bot_may_write_again(group, trouble):
    group.chat.topics, group.chat.topic, group.chat.privacy_mode = {9}, 9, False
    trouble((await group.duel()).chat, away=True)
    post = group.chat.write("Антон", STRIKE)
    await group.service.settled()
    assert not group.chat.answer(post)
    assert group.refusals()
    trouble(group.chat, away=False)
    await group.service.settled()
    assert await group.press("Судья", "Принять", group.chat.answer(post)) == ""
    assert await group.posts() == [STRIKE]


async def test_a_card_that_was_deleted_meanwhile_comes_back_with_the_rights(group):
    card = await (await group.duel()).say("Антон", STRIKE)
    demote(group.chat, away=True)
    del group.chat.shown[card.id]
    demote(group.chat, away=False)
    await group.service.settled()
    assert await group.press("Судья", "Принять") == ""
    assert "Bad Request: message to edit not found" in group.refusals()


async def test_status_brings_back_a_deleted_card_and_doubles_no_other(group):
    card = await (await group.duel()).say("Антон", STRIKE)
    await group.say("Марго", "/status")
    del group.chat.shown[card.id]
    assert not group.chat.newest(lambda shown: shown.button("Принять"))
    await group.say("Марго", "/status")
    assert await group.press("Судья", "Принять") == ""
    assert len(group.refusals()) == 2


async def test_a_blind_bot_takes_a_turn_by_command_and_notices_when_it_sees(group):
    def alarm():
        return group.service.query("SELECT alarm FROM fights WHERE chat = ?", group.chat.id)[0][0]

    group.chat.bot_status = "member"
    for name, text in [
        ("Антон", "/fight generic"),
        ("Антон", "/join Антон"),
        ("Марго", "/join Марго"),
    ]:
        await group.say(name, text)
    await group.say("Антон", "/begin")
    await group.say("Антон", f"/turn {STRIKE}")
    assert await group.press("Марго", "Принять") == ""
    assert group.said("Часы стоят")
    assert alarm() is None

    group.chat.privacy_mode = False
    await group.say("Зритель", "А теперь?")
    assert group.said("Теперь я вижу посты") == 1
    assert "Часы стоят" not in group.texts[-1]
    assert group.refusals()  # of the pin


async def test_a_promoted_bot_takes_its_warning_back(group):
    group.chat.bot_status = "left"
    group.chat.set_bot_status("member")
    group.chat.set_bot_status("administrator")
    await group.service.settled()
    assert group.texts[-1] == "Теперь я вижу посты."


async def test_a_pause_that_release_1_made_for_a_removal_ends_on_return(group):
    await (await group.duel()).say("Судья", "/pause")
    memo = "INSERT INTO memos VALUES (?, 0, 0, 'PausedWhileAway', '{}', 1)"
    group.service.query(memo, group.chat.id)
    group.chat.bot_status = "kicked"
    group.chat.set_bot_status("administrator")
    assert (await group.say("Антон", STRIKE)).button("Принять")
