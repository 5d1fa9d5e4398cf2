import asyncio

import pytest

from bot.storage.outbox import Rank
from bot.telegram.limits import Limits
from tests.support.serving import STRIKE, Group, styled
from tests.support.telegram.chat import Fault, person
from tests.support.telegram.process import eventually
from tests.support.telegram.rules import RateLimits, Refused, too_many

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_retry_after_is_honoured_and_holds_up_no_other_chat(group):
    group.chat.faults.append(Fault(too_many(2), "sendMessage"))
    update = group.chat.write("Антон", "/roll")
    await group.chat.until(lambda: group.calls("sendMessage") or None)
    await group.service.telegram.group().ask("Вера", "/roll")
    assert not group.chat.answer(update)
    await group.service.settled()
    refused, repeated = group.calls("sendMessage")
    assert repeated - refused >= 2


async def test_a_server_error_is_retried_and_the_order_is_kept(group):
    group.chat.faults.append(Fault(Refused(502, "Bad Gateway"), "sendMessage"))
    group.chat.write("Антон", "/roll d6 первый")
    await group.say("Антон", "/roll d6 второй")
    assert ["первый" in text for text in group.texts] == [True, False]


async def test_a_permanent_error_parks_only_its_own_message(group):
    group.chat.faults.append(Fault(Refused(400, "Bad Request: something new"), "sendMessage"))
    assert not await group.say("Антон", "/roll")
    assert await group.say("Антон", "/roll")
    assert len(group.calls("sendMessage")) == 2


async def test_a_chat_that_has_kicked_the_bot_is_not_tried_again(group):
    group.chat.write("Антон", "/roll")
    group.chat.bot_status = "kicked"
    await group.service.settled()
    assert len(group.refusals()) == 1


async def test_a_dropped_connection_may_double_a_card_but_not_its_turn(group):
    await group.duel()
    group.chat.faults.append(Fault(None, "sendMessage"))
    await group.say("Антон", STRIKE)
    cards = [message for message in group.chat.shown.values() if message.button("Принять")]
    toasts = [await group.press("Судья", "Принять", card) for card in cards]
    assert [bool(toast) for toast in toasts] == [False, True]
    assert await group.posts() == [STRIKE]


async def test_an_edit_that_is_already_in_place_counts_as_delivered(group):
    await group.duel()
    group.chat.faults.append(Fault(None, "editMessageText"))
    result = await group.turn("Антон", STRIKE)
    assert group.refusals() == ["Bad Request: message is not modified"]
    assert not result.button("Принять")
    assert not group.service.query("SELECT 1 FROM outbox WHERE chat = ? AND last", group.chat.id)


async def test_a_deleted_card_is_sent_anew(group):
    await group.duel()
    post = group.chat.write("Антон", "Бью")
    await group.service.settled()
    del group.chat.shown[group.chat.answer(post).id]
    group.chat.edit(post, "Бью и прыгаю")
    await group.service.settled()
    assert "6 из 10" in group.chat.answer(post).text
    assert group.refusals() == ["Bad Request: message to edit not found"]


async def test_the_card_of_a_deleted_post_still_reaches_its_topic(group):
    group.chat.topics, group.chat.topic = {900}, 900
    post = (await group.duel()).chat.write("Антон", STRIKE)
    del group.chat.written[post["message"]["message_id"]]
    await group.service.settled()
    assert group.chat.newest(lambda message: message.button("Принять")).topic == 900


async def test_a_pin_that_was_refused_is_tried_again_with_the_next_turn(group):
    await group.duel()
    refusal = Refused(400, "Bad Request: not enough rights")
    group.chat.faults.append(Fault(refusal, "pinChatMessage"))
    await group.say("Антон", "/status")
    assert not group.chat.pinned
    await group.turn("Антон", STRIKE)
    assert len(group.chat.pinned) == 1


async def test_a_pin_that_met_a_server_error_is_tried_again_at_once(group):
    await group.duel()
    group.chat.faults.append(Fault(Refused(502, "Bad Gateway"), "pinChatMessage"))
    await group.say("Антон", "/status")
    assert group.chat.pinned == {max(group.chat.shown)}


async def test_a_turn_is_two_new_messages_and_each_calls_whoever_must_act(group):
    await group.duel()
    group.chat.calls.clear()
    card = await group.say("Антон", STRIKE)
    assert styled(card, "text_link") == ["Судья"]
    await group.press("Судья", "Принять", card)
    call = group.chat.newest(lambda shown: shown.text.startswith("▶"))
    assert call.id > card.id
    assert [each["url"] for each in call.entities] == [
        f"tg://user?id={group.chat.user('Марго')['id']}"
    ]
    assert (len(group.calls("sendMessage")), len(group.calls("editMessageText"))) == (2, 2)


async def test_by_default_it_keeps_to_the_limits_of_each_chat_and_of_all(service):
    service.telegram.limits = RateLimits()
    await service.start(RATE_LIMITS="")
    chats = [service.telegram.group() for _ in range(45)]
    for chat in [*chats, chats[0], chats[0]]:
        chat.write("Антон", "/roll")
    await service.settled()
    assert len(service.telegram.delivered) == 47
    assert not any(chat.refused for chat in chats)


@pytest.mark.parametrize(("rolls", "room"), [(3, 16), (4, 12)])
async def test_a_group_gets_twenty_messages_a_minute_and_cards_come_first(monkeypatch, rolls, room):
    """A minute is too long to wait for in the process, so this one has a clock of its own."""
    now = 0
    monkeypatch.setattr("bot.telegram.limits.monotonic", lambda: now)
    limits, telegram = Limits(), RateLimits()
    for sent in range(50):
        if sent < 20:
            waiting = {rank for rank in Rank if limits.delay(-1, rank) > 1}
            assert (Rank.REPLY in waiting, Rank.STATUS in waiting) == (sent >= room, sent >= 16)
        now += limits.delay(-1, Rank.FIGHT)
        telegram.admit(-1, now)
        limits.spend(-1, Rank.REPLY if sent < rolls else Rank.FIGHT)
    assert now == 129


async def duel_among_rolls(service):
    """With Telegram's limits on, and the group's minute not yet begun."""
    await service.start()
    group = await Group(service).duel()
    await service.process.stop()
    service.telegram.limits = RateLimits()
    await service.start(RATE_LIMITS="")
    for _ in range(25):
        group.chat.write("Зритель", "/roll")
    return group


async def test_a_card_goes_before_the_rolls_that_are_waiting(service):
    group = await duel_among_rolls(service)
    assert (await group.chat.ask("Антон", STRIKE)).button("Принять")
    assert group.said("Зритель") < 9


async def test_rolls_leave_part_of_a_groups_minute_to_the_cards(service):
    group = await duel_among_rolls(service)
    await eventually(lambda: group.said("Зритель") == 12)
    await asyncio.sleep(2)  # in which the next roll would go, if it might
    card = await group.chat.ask("Антон", STRIKE)
    group.chat.press("Судья", card, "Принять")
    await eventually(lambda: not group.now(card).button("Принять"))
    assert group.said("Зритель") == 12
    assert not group.chat.refused


async def test_a_flood_of_commands_is_cut_short_and_costs_nobody_a_post(service):
    await service.start(RATE_LIMITS="")
    flooded = Group(service)
    flooded.chat.write("Судья", "/fight dozor")
    for _ in range(300):
        flooded.chat.write("Тролль", "/roll")
    flooded.chat.write("Вера", "/join Вера")
    quiet = service.telegram.private(person("Олег"))

    assert "3 из 10" in (await quiet.ask("Олег", "Бью кулаком.")).text
    await service.handled()
    ((rolls,),) = service.query("SELECT count(*) FROM rolls")
    assert 20 < rolls < 50
    assert service.query("SELECT character FROM players") == [("Вера",)]
    assert len(service.query("SELECT 1 FROM outbox WHERE content LIKE '%много команд%'")) == 1


async def test_a_flood_of_long_posts_does_not_stand_before_other_chats(service):
    await service.start(RATE_LIMITS="")
    flooded = service.telegram.private(person("Тролль"))
    for _ in range(200):
        flooded.write("Тролль", "Бью её и отпрыгиваю за угол. " * 140)
    await flooded.until(lambda: flooded.shown or None)
    await service.telegram.private(person("Олег")).ask("Олег", "Бью кулаком.")
    assert service.query("SELECT 1 FROM inbox WHERE state = 'waiting' AND chat = ?", flooded.id)
