"""Nothing is lost or doubled, however the process ends."""

import asyncio
import os
import resource
import signal
from itertools import count

import pytest

from benchmarks import kills
from tests.support.serving import PARRY, STRIKE, Group, fetch, free_port
from tests.support.telegram.chat import Fault
from tests.support.telegram.process import eventually, status_of
from tests.support.telegram.rules import Refused, too_many

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_duel_in_a_forum_topic_reaches_its_result_across_a_restart(service):
    """Started the way an operator does it: the bare command, with the settings in .env."""
    lines = [f"{name}={value}" for name, value in service.settings.items()]
    (service.folder / ".env").write_text("\n".join(lines), encoding="utf-8")
    service.settings.clear()
    await service.start(service.program, cold=True)
    group = await Group(service, topics={77}, topic=77).duel()
    await group.turn("Антон", "Выхватываю пистолет и стреляю ей в живот.")
    card = await group.say("Марго", "Бью его кулаком по руке.")
    assert group.chat.pinned

    await service.process.stop(signal.SIGKILL)
    press = group.chat.press("Судья", card, "Принять")
    await service.start()

    assert await group.toast(press) == ""
    await group.turn("Антон", "Блокирую удар и стреляю ей в шею.")
    assert "Побеждает Антон" in (await group.turn("Марго", "— Будь ты проклят!")).text
    assert [turn["total"] for turn in (await group.log())["turns"]] == [6, 3, 6, 1]
    assert {message.topic for message in group.chat.shown.values()} == {77}
    assert not group.chat.pinned
    assert not group.chat.refused


async def test_kills_at_random_moments_lose_and_double_nothing():
    figures = await kills.measure(kills=6, fights=3, seed=7)
    assert [figure for figure in figures if not figure.met] == []


async def test_a_roll_that_was_not_yet_shown_is_not_thrown_again(service):
    await service.start()
    group = await Group(service).duel()
    group.chat.faults.append(Fault(too_many(600), "sendMessage"))
    update = group.chat.write("Антон", "/roll 20d1000")
    await eventually(lambda: not group.chat.faults)
    (thrown,) = service.query("SELECT json_extract(roll, '$.total') FROM rolls")[0]
    await service.process.stop(signal.SIGKILL)

    service.telegram.updates.again(update)
    await service.start()
    assert [roll["total"] for roll in (await group.log())["rolls"]] == [thrown]
    assert str(thrown) in group.chat.answer(update).text


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_it_cleanly_and_the_rest_is_done_after(service, how):
    await service.start()
    group = Group(service)
    updates = [group.chat.write("Антон", "/roll") for _ in range(60)]
    await group.chat.until(lambda: group.chat.answer(updates[0]))

    assert await service.process.stop(how) == 0
    assert service.events[-1]["event"] == "stopped"
    assert len(service.events) == len(service.log.splitlines())
    assert not list(service.folder.glob("*-wal"))

    await service.start()
    await service.settled()
    replies = [message.reply_to for message in group.chat.shown.values()]
    assert replies == [update["message"]["message_id"] for update in updates]


async def test_the_reading_process_does_not_outlive_a_killed_bot(service):
    process = await service.start()
    _, reader = process.family
    assert status_of(reader)[0] != "Z"
    await process.stop(signal.SIGKILL)
    await eventually(lambda: status_of(reader)[:1] in ([], ["Z"]))


async def test_posts_are_still_read_if_the_reading_process_dies(service):
    _, reader = (await service.start()).family
    group = await Group(service).duel()
    os.kill(reader, signal.SIGKILL)
    await group.turn("Антон", STRIKE)
    await group.turn("Марго", PARRY)
    assert await group.posts() == [STRIKE, PARRY]
    await eventually(lambda: "the reading process has gone" in service.log)
    assert await service.process.stop() == 0


async def test_a_full_disk_stops_polling_until_there_is_room(service):
    """The system refuses to let the process's files grow, as it does on a full disk."""
    port = free_port()
    process = await service.start(METRICS_LISTEN=str(port))
    group = await Group(service).duel()
    roomy = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (4096, roomy[1]))
    update = group.chat.write("Антон", STRIKE)
    await eventually(lambda: "cannot write to the database" in service.log)
    polls = service.telegram.updates.polls
    await asyncio.sleep(1.2)  # past its next try

    assert (await fetch(port, "/health"))[0] == 503
    assert service.telegram.updates.polls == polls
    assert update in service.telegram.updates.pending

    resource.prlimit(process.pid, resource.RLIMIT_FSIZE, roomy)
    await service.settled()
    assert "3 из 10" in group.chat.answer(update).text
    assert (await fetch(port, "/health"))[0] == 200


async def test_polling_outlasts_an_outage(service):
    await service.start()
    group = await Group(service).duel()
    service.telegram.outage = Refused(502, "Bad Gateway")
    update = group.chat.write("Антон", STRIKE)
    await eventually(lambda: "cannot get updates" in service.log)
    service.telegram.outage = None
    await service.settled()
    assert "3 из 10" in group.chat.answer(update).text


async def test_ids_that_start_anew_and_lower_are_neither_skipped_nor_taken_for_repeats(service):
    service.telegram.longest_poll = 0
    updates = service.telegram.updates
    await service.start()
    group = await Group(service).duel()
    polls = updates.polls
    await eventually(lambda: updates.polls > polls + 1)
    updates.ids = count(500_000)
    await group.turn("Антон", STRIKE)
    await group.turn("Марго", PARRY)
    assert await group.posts() == [STRIKE, PARRY]
