"""The stored clock and the date are moved; the process counts real seconds."""

from time import monotonic, time

import pytest

from tests.support.serving import Group, webhook_settings
from tests.support.telegram.process import eventually
from tests.support.timed import move_clock, timed_fight

pytestmark = pytest.mark.asyncio(loop_scope="session")

DAY = 24 * 3600


def stored_uptime(service):
    stored = dict(service.query("SELECT key, value FROM meta"))
    return stored["seen"] - stored["lost"]


async def test_downtime_does_not_count_against_a_deadline(service):
    await service.start()
    group = await timed_fight(service)
    witness = await timed_fight(service)
    await service.process.stop()
    service.query("UPDATE fights SET alarm = 0 WHERE chat = ?", witness.chat.id)
    move_clock(service, down=3 * DAY)
    await service.start()
    await eventually(lambda: not service.query("SELECT 1 FROM fights WHERE alarm = 0"))
    assert (await group.log())["phase"] == "combat"


@pytest.mark.parametrize("mode", [dict, webhook_settings], ids=["polling", "webhook"])
async def test_the_backlog_is_read_before_a_deadline_fires_in_its_own_topic(service, mode):
    await service.start()
    answered, silent = await timed_fight(service), await timed_fight(service)
    await service.process.stop()
    move_clock(service, up=61, down=DAY)
    crowd = service.telegram.group()
    for _ in range(250):
        crowd.write("Зритель", "Ну где же бот?")
    post = answered.chat.write("Лира", "Бью его кулаком.")
    await service.start(**mode())

    verdict = await silent.chat.until(lambda: silent.chat.newest(lambda m: "Побеждает" in m.text))
    await service.settled()
    assert verdict.topic == 9
    assert answered.chat.answer(post).button("Принять")
    assert not answered.said("Побеждает")


@pytest.mark.parametrize("jump", [DAY, -DAY])
async def test_a_jump_of_the_date_moves_no_deadline(service, jump):
    service.set_date_off_by(0)
    await service.start()
    await Group(service).say("Антон", "/roll")
    await service.process.stop()
    began, before = monotonic(), stored_uptime(service)
    await service.start()
    await Group(service).say("Антон", "/roll")
    service.set_date_off_by(jump)
    await service.process.stop()
    assert 0 < stored_uptime(service) - before < monotonic() - began
    ((seen,),) = service.query("SELECT value FROM meta WHERE key = 'seen'")
    assert seen == pytest.approx(time() + jump, abs=10)


async def test_no_deadline_runs_while_the_bot_is_out_of_the_chat(service):
    await service.start()
    group = await timed_fight(service)
    group.chat.set_bot_status("kicked")
    await service.settled()
    assert service.query("SELECT alarm FROM fights") == [(None,)]
    assert not group.chat.refused

    group.chat.set_bot_status("administrator")
    assert (await group.say("Лира", "Бью его кулаком.")).button("Принять")


async def test_a_deadline_is_shown_as_a_time_that_clients_count_down(shared):
    group = await timed_fight(shared)
    (status,) = (group.chat.shown[number] for number in group.chat.pinned)
    assert "date_time" in {entity["type"] for entity in status.entities}
    await group.say("Судья", "/end")
