import signal

import pytest

from tests.support.serving import Group

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_challenge_and_its_result_outlast_a_kill_and_count_once(service):
    await service.start()
    group = Group(service)
    for name in ("Антон", "Марго"):
        await group.say(name, f"/hero {name}")
    invitation = await group.say("Антон", "/challenge Марго")
    updates = [
        group.chat.press("Марго", invitation, "Принять вызов"),
        group.chat.write("Марго", "/surrender"),
    ]
    await group.chat.until(lambda: group.said("Побеждает"))
    await service.process.stop(signal.SIGKILL)

    for update in updates:
        service.telegram.updates.again(update)
    await service.start()
    assert "Антон — 1105 · 1 победа" in (await group.say("Антон", "/rating")).text
    assert "1 бой" in (await group.say("Антон", "/history")).text
    assert (await group.say("Антон", "/chronicle")).file
    assert len(service.query("SELECT * FROM fights")) == 1
    assert not group.chat.refused
