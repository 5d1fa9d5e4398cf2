"""The real process with a second reader."""

from threading import Event

import pytest

from tests.support.model_server import model_server
from tests.support.serving import STRIKE, Group, free_port, metric
from tests.support.telegram.process import eventually

pytestmark = pytest.mark.asyncio(loop_scope="session")

KEY = "sk-not-for-the-log"


async def test_a_chat_sees_typing_until_the_time_is_up_and_the_key_is_never_logged(service):
    over, port = Event(), free_port()
    with model_server(lambda _: over.wait(30) and 500) as model:
        reader = {"READER_URL": model.url, "READER_MODEL": "tiny", "READER_KEY": KEY}
        await service.start(
            **reader, READER_TIMEOUT="1", METRICS_LISTEN=str(port), LOG_LEVEL="debug"
        )
        group = await Group(service).duel()
        group.chat.write("Антон", f"Вечер перестаёт быть томным. {STRIKE}")
        await eventually(lambda: group.said("3 из 10"))
        over.set()
    assert group.calls("sendChatAction") and not group.refusals()
    assert await metric(port, "sekundant_reader_calls_total", outcome="timeout") == 1
    assert model.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert "failed: timeout" in service.log and KEY not in service.log
