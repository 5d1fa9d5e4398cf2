from typing import Annotated

import typer
from pydantic import ValidationError

from bot.failure import Failure
from bot.files import read_text
from models.log import LOG_FORMAT, Log
from rules.dice.audit import faults


def verify(
    path: Annotated[str, typer.Argument(metavar="LOG.json", help="From /log json.")],
) -> None:
    """Recompute every roll of an exported log."""
    try:
        log = Log.model_validate_json(read_text(path))
    except ValidationError as error:
        raise Failure(f"{path} is not a log as /log json writes it: {_cause(error)}") from error
    if log.format > LOG_FORMAT:
        raise Failure(f"{path} has format {log.format}; upgrade sekundant to read it")
    if found := list(faults(log)):
        raise Failure("; ".join(found))
    print(f"Rolls recomputed: {len(log.rolls)}, and all match. Compare these with the chat:")
    for seed in log.seeds:
        print(f"  hash of the seed: {seed.seal}")
    if log.rolls:
        print(f"  signature of the rolls: {log.last_link}")


def _cause(error: ValidationError) -> str:
    fault = error.errors()[0]
    match fault["loc"]:
        case ("rolls", int(place), *field):
            return f"roll {place + 1}, {'.'.join(map(str, field))}: {fault['msg']}"
        case where:
            return f"{'.'.join(map(str, where))}: {fault['msg']}".removeprefix(": ")
