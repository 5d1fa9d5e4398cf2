"""The second reader as the rest of the bot meets it."""

import logging
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from bot import metrics
from bot.second.breaker import Breaker
from bot.second.config import ReaderConfig
from models.reading import Reading
from models.scene import Person, Scene
from nlp.second.answer import Answer
from nlp.second.prompt import Prompt, prompt_for

if TYPE_CHECKING:
    from bot.second.client import Client

log = logging.getLogger(__name__)

NO_ANSWER = ""
_PROBE = ("Бью.", Scene(actor=Person(name="Антон")))

Fetch = Callable[[Prompt], str]


class SecondReader:
    def __init__(self, client: "Client", daily_calls: int | None) -> None:
        self._client = client
        self.daily_calls = daily_calls
        self.breaker = Breaker(self._probe)

    async def fetch(self, prompt: Prompt) -> str:
        """The answer as it is stored, or `NO_ANSWER` after any failure."""
        if self.breaker.is_open:
            metrics.READER_SKIPS.labels("down").inc()
            return NO_ANSWER
        outcome, answer = await self._call(prompt)
        self.breaker.note(outcome)
        return answer.model_dump_json(exclude_none=True) if answer else NO_ANSWER

    async def _probe(self) -> str:
        return (await self._call(prompt_for(*_PROBE)))[0]

    async def _call(self, prompt: Prompt) -> tuple[str, Answer | None]:
        with metrics.READER_SECONDS.time():
            outcome, answer, usage = await self._client.ask(prompt)
        metrics.READER_CALLS.labels(outcome).inc()
        metrics.READER_TOKENS.labels("prompt").inc(usage.prompt_tokens or 0)
        metrics.READER_TOKENS.labels("completion").inc(usage.completion_tokens or 0)
        if not answer:
            log.warning("the second reader failed: %s", outcome)
        return outcome, answer


@asynccontextmanager
async def open_reader(config: ReaderConfig) -> AsyncIterator[SecondReader]:
    from bot.second.client import Client  # `openai` takes a second to import

    client = Client(config.url, config.model, config.key, config.timeout)
    reader = SecondReader(client, config.daily_calls)
    try:
        yield reader
    finally:
        await reader.breaker.stop()
        await client.close()


@contextmanager
def blocking_fetch(config: ReaderConfig) -> Iterator[Fetch]:
    """For a program with no event loop. Any number of threads may call it."""
    from anyio.from_thread import start_blocking_portal

    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(open_reader(config)) as reader,
    ):
        yield partial(portal.call, reader.fetch)


def read_again(
    fetch: Fetch, text: str, scene: Scene, built_in: Reading, kept: str | None
) -> tuple[Reading, str | None]:
    """With `fetch` given, this is the engine's `ReadAgain`."""
    from nlp.second.joining import is_worth_asking, joined  # spaCy takes a second to import

    if kept is None and not is_worth_asking(text, scene, built_in):
        metrics.READER_SKIPS.labels("plain").inc()
        return built_in, None
    answer = fetch(prompt_for(text, scene)) if kept is None else kept
    if answer == NO_ANSWER:
        return built_in, answer
    reading = joined(text, scene, built_in, Answer.model_validate_json(answer))
    if kept is None:
        metrics.READER_AGREEMENT.labels(reading.readers or "discarded").inc()
    return reading, answer
