"""Proxies, relays and a Bot API server of one's own."""

import json
import socket
from io import BytesIO

import pytest
from aiogram.exceptions import (
    AiogramError,
    ClientDecodeError,
    TelegramAPIError,
    TelegramNetworkError,
)
from aiohttp import ClientError

from bot.service.connection import connect
from bot.service.main import unreachable
from bot.settings import Settings
from tests.support.proxies import PASSWORD, USER, proxy_to
from tests.support.serving import Group, webhook_settings
from tests.support.telegram.process import eventually
from tests.support.telegram.server import TOKEN

pytestmark = pytest.mark.asyncio(loop_scope="session")

RULES = b'extends = "dozor"\nbudget = 12\n'
ODD_PAGES = [
    *((status, b"<html><h1>Oops</h1></html>") for status in (200, 400, 401, 403, 404, 409, 502)),
    (200, b""),
    (503, "<h1>Доступ ограничен</h1>".encode("cp1251")),
    *((200, body) for body in (b"[]", b"null", b'{"ok": true}', b'{"ok": true, "result": 7}')),
    *((status, b'{"ok": false}') for status in (200, 400, 401, 404, 409, 500)),
    (401, b'{"error": "Unauthorized"}'),
    (401, b'{"ok": false, "error_code": 401, "description": "The relay wants its key"}'),
    (404, b'{"ok": false, "error_code": 404, "description": "No such route"}'),
]


@pytest.fixture
def dead_end():
    """An address on loopback where nothing answers."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


async def upload_rules(service):
    group = Group(service)
    group.chat.admins.add(group.chat.user("Судья")["id"])
    service.telegram.files["rules"] = RULES
    document = {"file_id": "rules", "file_unique_id": "rules", "file_name": "rules.toml"}
    return await group.say("Судья", document=document)


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_everything_goes_through_the_proxy_which_may_break_down(service, dead_end, scheme):
    async with proxy_to(service.telegram.url, scheme) as proxy:
        await service.start(
            TELEGRAM_API_URL=dead_end, TELEGRAM_PROXY=proxy.url(), LOG_LEVEL="debug"
        )
        assert (await upload_rules(service)).button("Применить")

        proxy.break_down()
        await eventually(lambda: proxy.turned_away)
        proxy.working = True
        assert await Group(service).say("Антон", "/roll")
    assert not any(secret in service.log for secret in (USER, PASSWORD[:6]))
    assert not [event for event in service.events if event["level"] == "error"]


@pytest.mark.parametrize("scheme", ["http", "socks5"])
async def test_a_wrong_password_is_a_fault_of_the_network_and_is_never_shown(dead_end, scheme):
    async with proxy_to(dead_end, scheme) as proxy:
        url = proxy.url("not-the-password")
        settings = Settings(bot_token=TOKEN, telegram_api_url=dead_end, telegram_proxy=url)
        async with connect(settings) as bot:
            with pytest.raises(TelegramNetworkError) as refused:
                await bot.me()
            with pytest.raises(ClientError):
                await bot.download_file("rules")
    line = unreachable(settings)
    assert f"through TELEGRAM_PROXY 127.0.0.1:{proxy.port}:" in line
    assert "not-the" not in f"{line} {refused.value} {settings!r}"
    assert USER not in line


async def test_a_proxy_is_suggested_when_telegram_is_out_of_reach(service):
    service.telegram.page = (403, "<h1>Доступ ограничен</h1>".encode())
    assert await service.launch().ended() == 1
    last_line = service.log.splitlines()[-1]
    assert "cannot reach Telegram" in last_line
    assert "set TELEGRAM_PROXY" in last_line


async def test_a_server_in_local_mode_gives_rules_from_its_folder(service, tmp_path):
    service.telegram.folder = tmp_path
    await service.start()
    assert "скачать" in (await upload_rules(service)).text
    assert "cannot read the Bot API server's folder" in service.log

    (tmp_path / "rules").write_bytes(RULES)
    assert (await upload_rules(service)).button("Применить")


async def test_a_relay_behind_https_cannot_name_a_file_on_this_disk(dead_end, tmp_path):
    (tmp_path / "private").write_bytes(RULES)
    settings = Settings(bot_token=TOKEN, telegram_api_url=dead_end.replace("http", "https"))
    async with connect(settings) as bot:
        with pytest.raises(ClientError):
            await bot.download_file(tmp_path / "private", BytesIO())


async def test_no_odd_page_is_taken_for_an_answer_or_a_refusal_of_telegrams(service):
    telegram = service.telegram
    async with connect(Settings(bot_token=TOKEN, telegram_api_url=telegram.url)) as bot:
        for telegram.page in ODD_PAGES:
            with pytest.raises(AiogramError) as raised:
                await bot.send_message(1, "Бью.")
            assert raised.type in (TelegramNetworkError, ClientDecodeError, TelegramAPIError)


@pytest.mark.parametrize(
    "page",
    [
        (401, b'{"ok": false, "description": "The relay wants its key"}'),
        (200, json.dumps({"ok": True, "result": [{"update_id": "x", "message": 7}]}).encode()),
    ],
    ids=["401", "junk"],
)
async def test_an_odd_page_neither_ends_the_process_nor_loses_a_reply(service, page):
    await service.start()
    group, telegram = Group(service), service.telegram
    await group.say("Антон", "/roll")
    telegram.page, calls = page, telegram.calls
    update = group.chat.write("Антон", "/roll")
    await eventually(lambda: telegram.calls >= calls + 3)
    telegram.page = None
    await service.settled()
    assert group.chat.answer(update)


async def test_a_deleted_webhook_is_set_again(service, monkeypatch):
    updates = service.telegram.updates
    monkeypatch.setattr(updates, "set_webhook", lambda *_: monkeypatch.undo())  # gone at once
    await service.start(**webhook_settings())
    assert await Group(service).say("Антон", "/roll")
    assert service.log.count("the webhook was deleted") == 1
