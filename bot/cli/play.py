import asyncio
import json
import sys
from typing import Annotated

import typer

from bot.cli.inputs import RulesOption, read_rules
from bot.files import read_lines


def play(
    script: Annotated[
        str | None, typer.Argument(help="A script to play; - reads standard input.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line for each step.")] = False,
    rules: RulesOption = None,
) -> None:
    """Rehearse in the terminal, with no Telegram."""
    if script is None and (as_json or not sys.stdin.isatty()):
        script = "-"
    if not asyncio.run(_play(script, as_json, rules)):
        raise typer.Exit(1)


async def _play(script: str | None, as_json: bool, rules: str | None) -> bool:
    from bot.models.chat import ChatSettings
    from bot.rehearsal.chat import rehearsal
    from bot.rehearsal.console import Terminal
    from bot.rehearsal.script import answer_step, is_step
    from bot.settings import ReaderSettings

    settings = ChatSettings()
    if rules:
        name, house = read_rules(rules)
        settings = ChatSettings(rulebook=name, house={name: dict(house)})
    async with rehearsal(settings, ReaderSettings.load().reader) as chat:
        terminal, faultless = Terminal(chat), True
        if script is None:
            await terminal.by_hand()
            return True
        for line in filter(is_step, read_lines(script)):
            if as_json:
                print(json.dumps(await answer_step(chat, line), ensure_ascii=False), flush=True)
            else:
                faultless &= await terminal.echoed_step(line)
        return faultless
