import asyncio

import pytest

from tests.support.serving import PARRY, STRIKE, Group
from tests.support.telegram.chat import Fault
from tests.support.telegram.duel import Duel
from tests.support.telegram.process import eventually
from tests.support.telegram.rules import Refused, too_many

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_of_two_presses_the_first_wins_and_the_other_gets_a_toast(group):
    card = await (await group.duel()).say("Антон", STRIKE)
    first, second = (group.chat.press("Судья", card, "Принять") for _ in range(2))
    assert await group.toast(first) == ""
    assert "закрыта" in await group.toast(second)
    assert await group.posts() == [STRIKE]


async def test_an_update_delivered_twice_counts_once(group):
    await group.duel()
    updates = group.service.telegram.updates
    updates.again(post := group.chat.write("Антон", STRIKE))
    updates.again(group.chat.write("Антон", "/roll"))
    await group.service.settled()
    updates.again(group.chat.press("Судья", group.chat.answer(post), "Принять"))
    log = await group.log()
    assert [(turn["text"], turn["total"]) for turn in log["turns"]] == [(STRIKE, 3)]
    assert len(log["rolls"]) == 1


async def test_an_edit_reprices_the_same_card_and_kills_its_old_button(group):
    await group.duel()
    post = group.chat.write("Антон", "Бью")
    old = await group.chat.until(lambda: group.chat.answer(post))
    group.chat.edit(post, "Бью и прыгаю")
    assert "изменилась" in await group.press("Судья", "Принять", old)
    assert "3 из 10" in old.text
    assert "6 из 10" in group.now(old).text
    assert await group.posts() == []


async def test_a_press_that_beats_an_edit_records_the_text_that_was_shown(group):
    await group.duel()
    post = group.chat.write("Антон", "Бью")
    card = await group.chat.until(lambda: group.chat.answer(post))
    group.chat.press("Судья", card, "Принять")
    group.chat.edit(post, "Бью и прыгаю")
    assert await group.posts() == ["Бью"]
    assert group.said("изменён после записи")


async def test_an_edit_that_changes_nothing_leaves_the_button_alive(group):
    await group.duel()
    post = group.chat.write("Антон", STRIKE)
    card = await group.chat.until(lambda: group.chat.answer(post))
    group.chat.edit(post, STRIKE)
    assert await group.press("Судья", "Принять", card) == ""
    assert await group.posts() == [STRIKE]


async def test_a_reply_is_consent_to_a_card_that_was_delivered(group):
    await group.duel(refereed=False)
    await group.say("Антон", STRIKE)
    await group.say("Марго", PARRY)
    assert await group.posts() == [STRIKE]


async def test_a_reply_is_no_consent_to_a_card_still_on_its_way(group):
    await group.duel(refereed=False)
    group.chat.faults.append(Fault(too_many(1), "sendMessage"))
    group.chat.write("Антон", STRIKE)
    await group.say("Марго", PARRY)
    assert await group.posts() == []


async def test_a_bystander_cannot_confirm(group):
    await (await group.duel()).say("Антон", STRIKE)
    assert await group.press("Зритель", "Принять")
    assert await group.posts() == []


@pytest.mark.parametrize("data", ["", "junk", "c:x:y", "c:1:1:ok:0:0", "r:nothing::0:0", "я" * 32])
async def test_a_press_that_matches_no_button_is_answered_and_changes_nothing(group, data):
    card = await (await group.duel()).say("Антон", STRIKE)
    await group.toast(group.chat.press("Судья", card, "Принять", data=data))
    assert group.now(card) == card


async def test_a_button_does_not_work_in_another_chat(group):
    other = await Group(group.service).duel()
    theirs = await other.say("Антон", STRIKE)
    ours = await (await group.duel()).say("Антон", STRIKE)
    data = theirs.button("Принять")["callback_data"]
    assert await group.toast(group.chat.press("Судья", ours, "Принять", data=data))
    assert await group.posts() == await other.posts() == []


async def test_a_press_on_an_inaccessible_card_still_counts(group):
    card = await (await group.duel()).say("Антон", STRIKE)
    inaccessible = {"chat": group.chat.header, "message_id": card.id, "date": 0}
    await group.toast(group.chat.press("Судья", card, "Принять", message=inaccessible))
    assert await group.posts() == [STRIKE]


async def test_a_press_too_old_to_answer_still_counts(group):
    card = await (await group.duel()).say("Антон", STRIKE)
    group.chat.faults.append(
        Fault(Refused(400, "Bad Request: query is too old"), "answerCallbackQuery")
    )
    group.chat.press("Судья", card, "Принять")
    await eventually(lambda: not group.chat.faults)
    assert await group.posts() == [STRIKE]


async def test_fights_in_many_chats_write_at_once_and_stay_apart(shared):
    duels = [Duel(shared.telegram.group()) for _ in range(12)]
    await asyncio.gather(*(duel.play(3, f"{PARRY} (({n}))") for n, duel in enumerate(duels)))
    for n, duel in enumerate(duels):
        assert [turn["text"] for turn in (await duel.log())["turns"]] == [f"{PARRY} (({n}))"] * 3


async def test_a_turn_loads_only_the_last_board(group):
    await group.duel()
    await group.turn("Антон", STRIKE)
    group.service.query(
        "UPDATE journal SET entry = 'unreadable', board = 'unreadable' FROM fights"
        " WHERE id = fight AND chat = ? AND seq < json_extract(state, '$.head')",
        group.chat.id,
    )
    assert "ход 2" in (await group.turn("Марго", PARRY)).text


async def test_a_stranger_needs_every_side_for_the_seat_and_an_admin_can_unseat(group):
    await group.duel(refereed=False)
    await group.say("Прохожий", "/referee")
    await group.press("Антон", "Согласен")
    assert (await group.log())["referee"] is None
    await group.press("Марго", "Согласен")
    assert (await group.log())["referee"] == "Прохожий"

    await group.say("Админ", "/referee -")
    assert (await group.log())["referee"] == "Прохожий"
    group.chat.admins.add(group.chat.user("Админ")["id"])
    await group.say("Админ", "/referee -")
    assert (await group.log())["referee"] is None
