"""A part that hangs, a page that is damaged and an update that kills stop nothing else."""

import asyncio
import json
import os
import signal

import pytest

from tests.support.serving import PARRY, STRIKE, Group, fetch, free_port
from tests.support.telegram.process import eventually, installation, status_of

pytestmark = pytest.mark.asyncio(loop_scope="session")

SET_ASIDE = "Не смог обработать"


async def failing(port):
    """The checks that /health reports as failed."""
    status, text = await fetch(port, "/health")
    failed = [name for name, passed in json.loads(text).items() if not passed]
    assert status == (503 if failed else 200)
    return failed


async def test_a_stopped_reading_process_is_reported_and_replaced(service):
    port = free_port()
    process = await service.start(METRICS_LISTEN=str(port))
    _, stopped = process.family
    groups = [await Group(service).duel() for _ in range(3)]
    os.kill(stopped, signal.SIGSTOP)
    for group in groups:
        group.chat.write("Антон", STRIKE)

    await eventually(lambda: "it does not answer" in service.log)
    assert await failing(port) == ["reading"]
    await service.settled()
    assert [await group.press("Судья", "Принять") for group in groups] == [""] * 3

    await eventually(lambda: "a new reading process has taken over" in service.log, 120)
    assert not status_of(stopped)
    await groups[0].turn("Марго", PARRY)
    assert await groups[0].posts() == [STRIKE, PARRY]
    assert await failing(port) == []
    _, fresh = process.family
    await process.stop(signal.SIGKILL)
    await eventually(lambda: status_of(fresh)[:1] in ([], ["Z"]))


def spoil_fight(service, chat, offset, junk):
    """Pads the fight over several pages, and writes into one. Each starts with a link."""
    service.query("UPDATE fights SET state = state || ? WHERE chat = ?", " " * 20_000, chat.id)
    ((size,),) = service.query("PRAGMA page_size")
    data = bytearray(service.database.read_bytes())
    start = data.index(b" " * (size - 4)) - 4 + offset
    data[start : start + len(junk)] = junk
    service.database.write_bytes(data)


@pytest.mark.parametrize(
    ("offset", "junk"), [(0, b"\xff" * 4), (99, b"\xff"), (99, b"x")], ids=["link", "text", "json"]
)
async def test_a_damaged_page_breaks_one_chat_and_health_says_so(service, offset, junk):
    await service.start()
    broken, whole = await Group(service).duel(), await Group(service).duel()
    await service.process.stop()
    spoil_fight(service, broken.chat, offset, junk)

    port = free_port()
    await service.start(METRICS_LISTEN=str(port))
    await broken.say("Антон", STRIKE)
    assert broken.said(SET_ASIDE) == 1
    assert await failing(port) == ["database"]
    assert service.log.count("the database is damaged") == 1
    assert (await whole.say("Антон", STRIKE)).button("Принять")
    assert (await fetch(port, "/metrics"))[0] == 200


class DeadlyFiles(dict):
    """Asking for a file kills the bot, so many times."""

    def __init__(self, service, deaths):
        super().__init__(rules=b'extends = "dozor"\nbudget = 12\n')
        self.service, self.deaths = service, deaths

    def __contains__(self, name):
        if self.deaths:
            self.deaths -= 1
            os.kill(self.service.processes[-1].pid, signal.SIGKILL)
        return super().__contains__(name)


async def outlive(service, deaths):
    """A rules file is in hand at each death, with a roll waiting behind it."""
    service.telegram.files = DeadlyFiles(service, deaths)
    group = Group(service)
    group.chat.admins.add(group.chat.user("Судья")["id"])
    document = {"file_id": "rules", "file_unique_id": "rules", "file_name": "rules.toml"}
    upload = group.chat.write("Судья", document=document)
    roll = group.chat.write("Антон", "/roll")
    for _ in range(deaths):
        assert await service.launch().ended() == -signal.SIGKILL
    await service.start()
    await service.settled()
    assert group.chat.answer(roll)
    return group, group.chat.answer(upload)


async def test_an_update_is_given_up_at_the_fifth_death_and_no_sooner(service):
    async with installation(RATE_LIMITS="off") as other:
        (deadly, unanswered), (unlucky, preview) = await asyncio.gather(
            outlive(service, 5), outlive(other, 4)
        )
    assert not unanswered
    assert deadly.said(SET_ASIDE) == 1
    assert "an update keeps killing the process" in service.log
    assert preview.button("Применить")
    assert not unlucky.said(SET_ASIDE)
