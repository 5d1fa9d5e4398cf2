"""A stand-in for an OpenAI-compatible server, on loopback."""

import json
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any, NamedTuple


class Request(NamedTuple):
    headers: Mapping[str, str]  # by lower-case name
    body: dict[str, Any]

    @property
    def facts(self) -> Any:
        return json.loads(self.body["messages"][-1]["content"])

    @property
    def post(self) -> str:
        return str(self.facts["post"])

    @property
    def format(self) -> str | None:
        return self.body["response_format"]["type"] if "response_format" in self.body else None


# What the model says, as JSON or as text; or a whole body; or the status of a failure.
Response = Mapping[str, Any] | str | bytes | int


@dataclass
class ModelServer:
    respond: Callable[[Request], Response]
    url: str = ""
    requests: list[Request] = field(default_factory=list)


@contextmanager
def model_server(respond: Callable[[Request], Response]) -> Iterator[ModelServer]:
    """Each request has a thread of its own, so `respond` may block."""
    model = ModelServer(respond)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            request = Request({name.lower(): text for name, text in self.headers.items()}, body)
            model.requests.append(request)
            is_known = self.path == "/v1/chat/completions"
            status, content = _encoded(model.respond(request) if is_known else 404)
            with suppress(ConnectionError):  # the client has stopped waiting
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        model.url = f"http://127.0.0.1:{server.server_port}/v1"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield model
        finally:
            server.shutdown()


def _encoded(response: Response) -> tuple[int, bytes]:
    if isinstance(response, int):
        return response, json.dumps({"error": {"message": "refused"}}).encode()
    if isinstance(response, bytes):
        return 200, response
    content = response if isinstance(response, str) else json.dumps(response, ensure_ascii=False)
    completion = {
        "choices": [{"message": {"role": "assistant", "content": content}}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10},
    }
    return 200, json.dumps(completion).encode()
