"""Rulesets as the command line names them."""

from pathlib import Path
from typing import Annotated

import typer

from bot.failure import Failure
from bot.files import read_text
from models.note import Refusal
from rules import house, library

RulesOption = Annotated[
    str | None, typer.Option(metavar="NAME|FILE", help="A rulebook, or a house-rules file.")
]


def read_rules(typed: str) -> tuple[str, library.Settings]:
    if name := library.find(typed):
        return name, {}
    if not Path(typed).is_file():
        raise Failure(f"{typed} is neither a rulebook ({', '.join(library.names())}) nor a file")
    try:
        rules = house.load(read_text(typed))
    except Refusal as refusal:
        raise Failure(f"{typed}: {refusal}") from refusal
    return rules.rulebook, rules.settings
