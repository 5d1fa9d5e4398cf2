"""What an operator sees."""

import asyncio
import json
import logging
import shutil
import signal
import socket

import pytest
from aiohttp import ClientSession

from bot.service.logs import JsonLines
from bot.settings import Settings
from tests.support.serving import PARRY, SECRET, STRIKE, Group, fetch, metric, webhook_settings
from tests.support.telegram.duel import SHORT_POST, Duel
from tests.support.telegram.process import eventually
from tests.support.telegram.rules import Refused
from tests.support.telegram.server import TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def complaint(service, *command, **settings):
    """The one line with which it ends."""
    before = service.log if service.processes else ""
    assert await service.launch(*command, **settings).ended() == 1
    (line,) = service.log.removeprefix(before).splitlines()
    assert line.startswith("sekundant: ")
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BOT_TOKEN", ""),
        ("BOT_TOKEN", "no colon in this one"),
        ("BOT_TOKEN", "1:unknown-to-this-server"),
        ("DB_PATH", "no/such/folder.db"),
        ("DB_PATH", "."),
        ("DB_PATH", "log/under-a-file.db"),
        ("TELEGRAM_API_URL", "127.0.0.1"),
        ("TELEGRAM_PROXY", "user:hidden@127.0.0.1:1080"),
        ("TELEGRAM_PROXY", "socks5://user:12/hidden@127.0.0.1:1080"),
        ("TELEGRAM_PROXY", "tg://proxy?server=127.0.0.1&port=443&secret=hidden"),
        ("ALLOWED_CHATS", "@my_group"),
        ("METRICS_LISTEN", "99999"),
        ("WEBHOOK_URL", "http://127.0.0.1/without-a-secret"),
        ("WEBHOOK_SECRET", "no spaces allowed"),
        ("RATE_LIMITS", "sometimes"),
        ("LOG_LEVEL", "loud"),
    ],
)
async def test_a_bad_setting_ends_in_one_line_that_names_it(service, name, value):
    line = await complaint(service, **{name: value})
    assert name in line
    assert "hidden" not in line
    if value and name in ("BOT_TOKEN", "WEBHOOK_SECRET"):
        assert value[2:] not in line


async def test_a_file_that_is_no_database_is_named_and_left_alone(service):
    service.database.write_bytes(b"Somebody's notes. " * 100)
    assert "not a database" in await complaint(service)
    assert service.database.read_bytes().startswith(b"Somebody's notes.")


async def test_a_database_that_can_only_be_read_is_refused_at_once(service):
    """Root ignores permissions, so the header says what they would: this may not be written."""
    await (await service.start()).stop()
    with service.database.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")
    assert "readonly" in await complaint(service)


async def test_a_database_from_a_newer_version_is_refused(service):
    service.query("PRAGMA user_version = 999")
    assert "format is 999" in await complaint(service)


async def test_a_port_in_use_is_named(service):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = await complaint(service, METRICS_LISTEN=str(taken.getsockname()[1]))
    assert "METRICS_LISTEN" in line


async def test_a_second_instance_is_refused_and_the_first_goes_on(service):
    await service.start()
    (service.folder / "alias.db").symlink_to(service.database)
    assert "another instance" in await complaint(service, DB_PATH="alias.db")
    assert await Group(service).say("Антон", "/roll")


async def test_a_hiccup_at_start_is_waited_out(service):
    service.telegram.outage = Refused(502, "Bad Gateway")
    starting = asyncio.create_task(service.start())
    await eventually(lambda: service.telegram.calls)
    service.telegram.outage = None
    await starting
    assert await Group(service).say("Антон", "/roll")


async def test_a_revoked_token_stops_the_bot(service):
    await service.start()
    await Group(service).say("Антон", "/roll")
    service.telegram.token = "1:revoked"
    Group(service).chat.write("Антон", "/roll")
    assert await service.process.ended() == 1
    assert "does not accept BOT_TOKEN" in service.log.splitlines()[-1]


async def test_a_rival_poller_is_named_in_the_log(service):
    await service.start()
    updates = service.telegram.updates
    await eventually(lambda: updates.polls > 1)
    await updates.poll(0, 1, 0)
    await eventually(lambda: "another program is polling" in service.log)
    assert await Group(service).say("Антон", "/roll")


async def test_the_log_is_json_with_no_post_and_no_token_even_at_debug_level(group):
    await (await group.duel()).turn("Антон", "Бью её у старой водокачки.")
    log = group.service.log
    assert any(json.loads(line).get("chat") == group.chat.id for line in log.splitlines())
    assert not any(words in log for words in ("водокачки", "\\u04", "Антон", TOKEN.split(":")[1]))


async def test_the_log_drops_what_libraries_and_exceptions_quote():
    error = ValueError(f"Бью её: /bot{TOKEN}/sendMessage")
    formatter = JsonLines([TOKEN])
    for name, text in [("asyncio", f"Task failed: {error}"), ("bot.any", f"at {TOKEN}")]:
        record = logging.makeLogRecord({"name": name, "msg": text, "exc_info": (None, error, None)})
        line = formatter.format(record)
        assert json.loads(line)["error"] == "ValueError"
        assert "Бью" not in line
        assert TOKEN not in line


async def test_health_and_metrics_count_the_cards_accepted_unchanged(group):
    port = group.service.settings["METRICS_LISTEN"]
    names = ("sekundant_cards_accepted_total", "sekundant_cards_accepted_unchanged_total")
    before = [await metric(port, name) for name in names]
    await (await group.duel()).turn("Антон", STRIKE)
    await group.say("Марго", "Бью его. Прыгаю. Блокирую удар. Стреляю.")
    await group.press("Судья", "Обрезать")
    await group.press("Судья", "Принять")

    assert [await metric(port, name) for name in names] == [before[0] + 2, before[1] + 1]
    assert await metric(port, "sekundant_live_fights") >= 1
    assert await metric(port, "sekundant_updates_total", outcome="handled") >= 12
    status, checks = await fetch(port, "/health")
    assert status == 200
    assert json.loads(checks) == dict.fromkeys(["telegram", "database", "reading", "updates"], True)


async def test_metrics_are_off_by_default_and_a_bare_port_is_on_loopback():
    assert Settings.model_fields["metrics_listen"].default is None
    settings = Settings(_env_file=None, bot_token=TOKEN, metrics_listen="9100")
    assert settings.metrics_listen == ("127.0.0.1", 9100)


async def test_a_chat_off_the_list_is_told_its_id_and_nothing_of_it_is_stored(service):
    listed, stranger = Group(service), Group(service)
    await service.start(ALLOWED_CHATS=f"-1, {listed.chat.id}")
    await stranger.duel()
    await stranger.say("Антон", "/roll")
    assert len(stranger.texts) == stranger.said(str(stranger.chat.id)) == 1
    assert not service.query("SELECT 1 FROM inbox")

    await listed.duel()
    for chat, served in [(listed.chat, True), (stranger.chat, False)]:
        private = Group(service, service.telegram.private(chat.user("Антон")))
        assert bool(await private.say("Антон", "/roll")) == served


async def test_a_listed_group_stays_allowed_as_a_supergroup(service):
    old, new = Group(service), Group(service)
    await service.start(ALLOWED_CHATS=str(old.chat.id))
    await new.say("Админ", migrate_from_chat_id=old.chat.id)
    assert await new.say("Антон", "/roll")


async def test_a_backup_taken_in_mid_fight_restores_a_fight_that_goes_on(service):
    await service.start()
    group = await Group(service).duel()
    await group.turn("Антон", STRIKE)
    card = await group.say("Марго", PARRY)
    busy = asyncio.create_task(Duel(service.telegram.group()).play(1000, SHORT_POST))
    assert await service.launch(service.program, "backup", "copy.db", BOT_TOKEN="").ended() == 0
    busy.cancel()
    await group.say("Судья", "/end")
    await service.process.stop(signal.SIGKILL)

    for file in service.folder.glob("sekundant.db*"):
        file.unlink()
    shutil.copy(service.folder / "copy.db", service.database)
    await service.start()
    assert await group.press("Судья", "Принять", card) == ""
    assert await group.posts() == [STRIKE, PARRY]
    assert service.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_backup_overwrites_nothing_and_invents_no_database(service):
    backup = (service.program, "backup")
    assert "no database" in await complaint(service, *backup, "copy.db")
    await (await service.start()).stop()
    assert "already exists" in await complaint(service, *backup, "sekundant.db")
    assert "cannot write" in await complaint(service, *backup, "no/such/folder.db")


async def test_a_webhook_loses_nothing_to_a_kill_nor_to_a_return_to_polling(service):
    settings = webhook_settings()
    await service.start(**settings)
    group = await Group(service).duel()
    post = group.chat.write("Антон", STRIKE)
    await eventually(lambda: not service.telegram.updates.pending)
    await service.process.stop(signal.SIGKILL)

    await service.start(**settings)
    await service.settled()
    await group.press("Судья", "Принять", group.chat.answer(post))
    assert await service.process.stop() == 0
    assert service.telegram.updates.polls == 0

    post = group.chat.write("Марго", PARRY)
    await service.start()
    await service.settled()
    await group.press("Судья", "Принять", group.chat.answer(post))
    assert await group.posts() == [STRIKE, PARRY]
    assert SECRET not in service.log


async def test_a_webhook_takes_only_updates_that_carry_its_secret(service):
    settings = webhook_settings()
    await service.start(**settings)
    group = Group(service)
    message = group.chat.envelope(1, 0) | {"from": group.chat.user("Антон"), "text": "/roll"}
    update = json.dumps({"update_id": 1, "message": message})

    async def status(body, secret):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with ClientSession(headers=headers) as client:
            return (await client.post(settings["WEBHOOK_URL"], data=body)).status

    assert [await status(update, secret) for secret in (None, "wrong", "чужой")] == [401] * 3
    assert [await status(body, SECRET) for body in ("{", "[]")] == [400] * 2
    assert not service.query("SELECT 1 FROM inbox")
    assert [await status(update, SECRET) for _ in range(2)] == [200] * 2
    await service.settled()
    assert len(group.texts) == 1
