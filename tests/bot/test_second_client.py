import asyncio
import subprocess
import sys
from contextlib import asynccontextmanager
from threading import Event

import pytest

from bot.second.breaker import Breaker
from bot.second.client import Client
from models.scene import Person, Scene
from nlp.second.prompt import Prompt, prompt_for
from tests.support.model_server import model_server

ANSWER = {"deeds": [{"quote": "Бью", "kind": "strike"}]}
PROMPT = Prompt("", "{}", {})


@asynccontextmanager
async def client_of(respond, key=None, seconds=5):
    with model_server(respond) as server:
        client = Client(server.url, "tiny", key, seconds)
        yield client, server
        await client.close()


async def test_a_request_has_the_model_the_key_and_the_schema():
    prompt = prompt_for("Бью.\ud83d", Scene(actor=Person(name="Антон")))
    async with client_of(lambda _: ANSWER, key="sk-ours") as (client, server):
        reply = await client.ask(prompt)
    (request,) = server.requests
    assert (request.body["model"], request.post) == ("tiny", "Бью.?")
    assert request.headers["authorization"] == "Bearer sk-ours"
    assert request.body["response_format"]["json_schema"]["schema"] == prompt.schema
    assert (reply.answer.deeds[0].kind, reply.usage.prompt_tokens) == ("strike", 100)


@pytest.mark.parametrize(
    ("known", "sent"),
    [
        ("json_object", ["json_schema", "json_object", "json_object"]),
        (None, ["json_schema", "json_object", None, None]),
    ],
)
async def test_the_format_that_a_server_takes_is_remembered(known, sent):
    async with client_of(lambda r: ANSWER if r.format == known else 400) as (client, server):
        assert [(await client.ask(PROMPT)).outcome for _ in range(2)] == ["answered"] * 2
    assert [request.format for request in server.requests] == sent


async def test_a_refused_post_does_not_cost_the_schema():
    responses = iter([400, 400, 400, ANSWER, 400, ANSWER])
    async with client_of(lambda _: next(responses)) as (client, server):
        outcomes = [(await client.ask(PROMPT)).outcome for _ in range(4)]
    assert outcomes == ["http_400", "answered"] * 2
    assert [request.format for request in server.requests[3:]] == ["json_schema"] * 3


@pytest.mark.parametrize(
    ("response", "outcome"),
    [
        (401, "http_401"),
        (429, "http_429"),
        (500, "http_500"),
        ("Антон бьёт.", "unusable"),
        ({"actions": []}, "unusable"),
        (b"<html>", "unusable"),
        (b"\xff", "unusable"),
        (b'{"choices": []}', "unusable"),
        (b'{"choices": [{"message": {"content": null}}]}', "unusable"),
    ],
)
async def test_a_failure_is_named_and_never_retried(response, outcome):
    async with client_of(lambda _: response) as (client, server):
        assert (await client.ask(PROMPT))[:2] == (outcome, None)
    assert len(server.requests) == 1


async def test_a_silent_server_times_out_and_a_closed_one_is_unreachable():
    over = Event()
    async with client_of(lambda _: over.wait() and ANSWER, seconds=0.05) as (client, server):
        assert (await client.ask(PROMPT)).outcome == "timeout"
        over.set()
    late = Client(server.url, "tiny", None, 5)
    assert (await late.ask(PROMPT)).outcome == "unreachable"
    await late.close()


async def test_a_local_model_is_never_reached_through_a_proxy(monkeypatch):
    with model_server(lambda _: 502) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        async with client_of(lambda _: ANSWER) as (client, _):
            assert (await client.ask(PROMPT)).outcome == "answered"
    assert not proxy.requests


def test_openai_variables_are_not_picked_up(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "foreign")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: foreign")
    program = (
        "import asyncio, sys; from bot.second.client import Client, Prompt;"
        "asyncio.run(Client(sys.argv[1], 'tiny', None, 30).ask(Prompt('', '', {})))"
    )
    with model_server(lambda _: ANSWER) as server:
        subprocess.run([sys.executable, "-c", program, server.url], check=True)
    (request,) = server.requests
    assert "authorization" not in request.headers and "foreign" not in str(request.headers)


@pytest.mark.parametrize(
    ("outcomes", "opens"),
    [
        (["timeout"], False),
        (["timeout", "timeout"], True),
        (["http_500", "unreachable", "http_429"], True),
        (["timeout", "answered", "timeout"], False),
        (["unusable", "http_400"] * 3, False),
    ],
)
async def test_the_breaker_opens_on_a_run_of_failures(outcomes, opens):
    breaker = Breaker(probe=None)
    for outcome in outcomes:
        breaker.note(outcome)
    assert breaker.is_open == opens
    await breaker.stop()


async def test_a_probe_closes_the_breaker_and_one_more_failure_opens_it():
    probes = ["answered", "unreachable", "timeout"]

    async def probe():
        return probes.pop()

    breaker = Breaker(probe, rest=0)
    breaker.note("timeout")
    breaker.note("timeout")
    for _ in range(10):
        await asyncio.sleep(0)
    assert (probes, breaker.is_open) == ([], False)
    breaker.note("timeout")
    assert breaker.is_open
    await breaker.stop()
