"""Asks any OpenAI-compatible server about one post."""

import asyncio
import os
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, ValidationError

from nlp.second.answer import Answer, parse
from nlp.second.prompt import Prompt

# They belong to another program: the library would send their key and headers to our server.
for _name in [name for name in os.environ if name.startswith("OPENAI_")]:
    del os.environ[_name]

import openai  # noqa: E402

_MOST_TOKENS = 4000  # of an answer; a small model may never stop by itself
_REFUSALS = (400, 415, 422, 501)  # how servers say that they do not know an option
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_FORMATS = ("json_schema", "json_object", "none")


class Usage(BaseModel):
    prompt_tokens: int | None = Field(default=None, ge=0)
    completion_tokens: int | None = Field(default=None, ge=0)


class Reply(NamedTuple):
    outcome: str  # answered, unusable, timeout, unreachable, or a status such as http_429
    answer: Answer | None = None
    usage: Usage = Usage()


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message


class _Completion(BaseModel):
    """The library does not check what a server sends."""

    choices: list[_Choice] = Field(min_length=1)
    usage: Usage | None = None


class Client:
    def __init__(self, url: str, model: str, key: str | None, timeout: float) -> None:
        self._model, self._timeout = model, timeout
        # A proxy from the environment must not carry posts for a local model off the machine.
        http = openai.DefaultAsyncHttpxClient(trust_env=urlsplit(url).hostname not in _LOOPBACK)
        self._api = openai.AsyncOpenAI(
            base_url=url, api_key=key or "none", max_retries=0, timeout=None, http_client=http
        )
        self._completions = self._api.chat.completions.with_raw_response  # imported on first use
        self._headers = {} if key else {"Authorization": openai.omit}
        self.formats: tuple[str, ...] = _FORMATS  # until one of them has worked

    async def ask(self, prompt: Prompt) -> Reply:
        """Never raises. The time limit is for the whole answer, however it trickles in."""
        try:
            async with asyncio.timeout(self._timeout):
                return _reply(await self._negotiate(prompt))
        except TimeoutError:
            return Reply("timeout")
        except openai.APIStatusError as error:
            return Reply(f"http_{error.status_code}")
        except openai.OpenAIError:
            return Reply("unreachable")

    async def close(self) -> None:
        await self._api.close()

    async def _negotiate(self, prompt: Prompt) -> bytes:
        *better, last = self.formats
        for answer_format in better:
            try:
                return await self._complete(prompt, answer_format)
            except openai.APIStatusError as error:
                if error.status_code not in _REFUSALS:
                    raise
        return await self._complete(prompt, last)

    async def _complete(self, prompt: Prompt, answer_format: str) -> bytes:
        response = await self._completions.create(
            model=self._model,
            messages=[
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            extra_headers=self._headers,
            **_options(prompt, answer_format),
        )
        self.formats = (answer_format,)
        return bytes(response.content)


def _options(prompt: Prompt, answer_format: str) -> dict[str, Any]:
    """The last resort has no option at all: some models refuse even a temperature."""
    if answer_format == "none":
        return {}
    wanted: dict[str, Any] = {"type": answer_format}
    if answer_format == "json_schema":
        wanted["json_schema"] = {"name": "reading", "schema": prompt.schema}
    return {"response_format": wanted, "temperature": 0, "max_tokens": _MOST_TOKENS}


def _reply(body: bytes) -> Reply:
    usage = Usage()
    try:
        completion = _Completion.model_validate_json(body)
        usage = completion.usage or usage
        return Reply("answered", parse(completion.choices[0].message.content or ""), usage)
    except ValidationError:
        return Reply("unusable", usage=usage)
