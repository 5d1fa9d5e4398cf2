"""A campaign in the real process."""

import signal

import pytest

from tests.support.serving import Group
from tests.support.telegram.duel import REFEREE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_an_ending_and_a_reward_outlast_a_kill_and_are_written_once(service):
    await service.start()
    group = Group(service)
    group.chat.admins.add(group.chat.user(REFEREE)["id"])
    await group.say(REFEREE, "/campaign on")
    await group.duel()
    await group.say(REFEREE, "/set Марго урон 2")
    updates = [group.chat.write(REFEREE, text) for text in ("/end", "/give Марго опыт 10")]
    await group.chat.until(lambda: group.chat.answer(updates[1]))
    await service.process.stop(signal.SIGKILL)

    for update in updates:
        service.telegram.updates.again(update)
    await service.start()
    card = (await group.say("Антон", "/hero Марго")).text
    assert "Раны: урон 2" in card
    assert "Опыт: 10" in card
    assert len(service.query("SELECT * FROM hero_changes")) == 3
    assert not group.chat.refused
