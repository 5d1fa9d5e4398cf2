import asyncio

import pytest

from bot.storage import inbox
from bot.storage.database import open_database
from bot.telegram import attempts


@pytest.fixture
async def db(tmp_path):
    async with open_database(tmp_path / "db", durable=False) as db:
        await db.commit([inbox.add(1, 1, "mark", {}, 0)])
        yield db


async def test_an_error_that_the_process_outlives_is_no_death(db):
    item = await inbox.first_waiting(db, 1)
    with pytest.raises(LookupError):
        async with attempts.Attempts(db, asyncio.sleep).counted(item):
            assert (await inbox.first_waiting(db, 1)).attempts == 1
            raise LookupError
    assert (await inbox.first_waiting(db, 1)).attempts == 0


async def test_an_update_in_hand_for_over_a_minute_is_stuck_until_it_ends(db, monkeypatch):
    now = 0
    monkeypatch.setattr(attempts, "monotonic", lambda: now)
    watched = attempts.Attempts(db, asyncio.sleep)
    async with watched.counted(await inbox.first_waiting(db, 1)):
        now = 59
        assert not watched.stuck
        now = 61
        assert watched.stuck
    assert not watched.stuck


async def test_each_death_puts_the_next_try_later_than_any_before_it():
    pauses = []

    async def rest(seconds):
        pauses.append(seconds)

    for deaths in range(5):
        async with attempts.Attempts(None, rest).apart_if_suspect(
            inbox.InboxItem(1, 1, 1, {}, deaths)
        ):
            pass
    assert len(pauses) == 3
    assert pauses[0] <= pauses[1] < 4 <= pauses[2]
