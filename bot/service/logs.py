"""One JSON object a line on standard error, with no post text and no secret."""

import json
import logging
import traceback
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import PurePath

_FIELDS = ("chat", "update", "cause", "bot", "mode", "seconds")
_DEEPEST_FRAMES = 12
_SHORTEST_SECRET = 6  # replacing anything shorter would garble ordinary words


def _position(file: str, line: int | None) -> str:
    return f"{'/'.join(PurePath(file).parts[-3:])}:{line}"


class JsonLines(logging.Formatter):
    """The messages of exceptions and of libraries quote their input, so only positions are kept."""

    def __init__(self, secrets: Sequence[str]) -> None:
        super().__init__()
        self._secrets = [secret for secret in secrets if len(secret) >= _SHORTEST_SECRET]

    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
        }
        if record.name.startswith("bot."):
            line["event"] = record.getMessage()
            line |= {name: vars(record)[name] for name in _FIELDS if name in vars(record)}
        else:
            line["event"] = f"{record.name} reported a problem"
            line["at"] = _position(record.pathname, record.lineno)
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.extract_tb(error.__traceback__)[-_DEEPEST_FRAMES:]
            line["error"] = type(error).__name__
            line["stack"] = [f"{_position(f.filename, f.lineno)} {f.name}" for f in frames]
        text = json.dumps(line, ensure_ascii=False, default=str)
        for secret in self._secrets:
            text = text.replace(secret, "***")
        return text


def configure(level: str, secrets: Sequence[str]) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level.upper())
    logging.captureWarnings(True)
    logging.raiseExceptions = False  # a log on a full disk must not print the record instead
