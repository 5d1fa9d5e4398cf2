"""The protocol, against a real server. docs/second-reader.md says how to start one."""

import os

import pytest

import nlp
from bot.second.client import Client
from models.scene import Person, Scene
from nlp.second.joining import joined
from nlp.second.prompt import prompt_for

pytestmark = pytest.mark.slow

POST = "Отпрыгиваю назад и дважды стреляю ей в ногу."
SCENE = Scene(actor=Person(name="Антон", gender="m"), others=(Person(name="Марго", gender="f"),))


async def test_a_real_server_takes_the_request_and_its_answer_loses_no_deed():
    if not (url := os.environ.get("TEST_READER_URL")):
        pytest.skip("TEST_READER_URL is not set")
    model = os.environ.get("TEST_READER_MODEL", "HuggingFaceTB/SmolLM2-135M-Instruct")
    client = Client(url, model, os.environ.get("TEST_READER_KEY"), timeout=900)
    reply = await client.ask(prompt_for(POST, SCENE))
    await client.close()
    print(client.formats, reply)

    # A model this small cannot read Russian, so what it says may well be of no use.
    assert reply.outcome in ("answered", "unusable")
    assert reply.usage.prompt_tokens > 1000 and reply.usage.completion_tokens > 0
    reading = joined(POST, SCENE, nlp.read(POST, SCENE), reply.answer)
    offered = (*reading.actions, *reading.swaps, *(miss.action for miss in reading.misses))
    assert {action.kind for action in offered} >= {"jump", "shoot"}
