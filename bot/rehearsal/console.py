"""The rehearsal chat on a terminal: colours, numbered buttons and a demonstration."""

import asyncio
import re
from collections.abc import Iterable
from pathlib import Path
from tempfile import mkdtemp

import typer
from aiogram.types import InlineKeyboardButton, MessageEntity
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

import nlp
from bot.rehearsal.chat import Rehearsal, ScriptError, StepResult
from bot.rehearsal.script import is_step, take_step
from bot.rehearsal.transport import BotMessage
from bot.rehearsal.words import say
from rules import library

_STYLES = {"bold": "bold", "italic": "italic", "strikethrough": "strike", "code": "cyan"}
_BUTTONS = {"success": "green", "danger": "red", "primary": "bright_blue", None: "blue"}
_VOICES = ("magenta", "yellow", "cyan", "green", "red")
_SPEAKER = re.compile(r"([^\W\d]\w{0,30}):\s*(.*)")


def styled(text: str, entities: Iterable[MessageEntity]) -> Text:
    units, result = text.encode("utf-16-le"), Text(text)
    for entity in entities:
        start = len(units[: entity.offset * 2].decode("utf-16-le"))
        result.stylize(
            _STYLES.get(entity.type, "blue"), start, start + len(entity.extract_from(text))
        )
    return result


class Terminal:
    def __init__(self, chat: Rehearsal) -> None:
        self._chat = chat
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._numbered: list[tuple[BotMessage, InlineKeyboardButton]] = []
        self._speaker = say("first_speaker")
        self._voices: dict[str, str] = {}

    def _voice(self, name: str) -> str:
        return self._voices.setdefault(name, f"bold {_VOICES[len(self._voices) % len(_VOICES)]}")

    def _show(self, seen: StepResult) -> None:
        if any(message.keyboard for message in seen.messages):
            self._numbered = []
        for message in seen.messages:
            body = Group(styled(message.text, message.entities), *self._keyboard(message))
            title = say("bot_name_edited") if message.edited else say("bot_name")
            border = "dim" if message.edited else "blue"
            width = min(self._console.width, 72)
            self._console.print(
                Panel(body, title=title, title_align="left", border_style=border, width=width)
            )
            if message.file:
                path = Path(mkdtemp(prefix="sekundant-"), message.file[0])
                path.write_bytes(message.file[1])
                self._console.print(say("file", path=path), style="cyan")
        for toast in seen.toasts:
            self._console.print(say("toast", toast=toast), style="yellow")

    def _keyboard(self, message: BotMessage) -> Iterable[Text]:
        for row in message.keyboard:
            line = Text()
            for button in row:
                self._numbered.append((message, button))
                line.append(f"[{len(self._numbered)} {button.text}] ", _BUTTONS[button.style])
            yield line

    async def step(self, line: str) -> bool:
        """Whether the step could be taken."""
        try:
            self._show(await take_step(self._chat, line))
        except ScriptError as error:
            self._console.print(str(error), style="red")
            return False
        return True

    async def echoed_step(self, line: str) -> bool:
        name, colon, text = line.strip().partition(":")
        spoken = Text.assemble((f"{name}:", self._voice(name)), text.replace("\\n", "\n"))
        self._console.print(spoken if colon else Text(line.strip(), style="dim"))
        return await self.step(line)

    async def by_hand(self) -> None:
        warming = asyncio.get_running_loop().run_in_executor(None, nlp.warm_up)
        await self._offer_demonstrations()
        self._console.print(say("hint"), style="dim")
        try:
            while True:
                prompt = Text(f"{self._speaker}> ", style=self._voice(self._speaker))
                await self._typed(self._console.input(prompt).strip())
        except (EOFError, KeyboardInterrupt):
            await warming

    async def _typed(self, line: str) -> None:
        named = _SPEAKER.fullmatch(line)
        if line.startswith("@") or named:
            self._speaker, line = (
                (named[1], named[2]) if named else (line[1:].strip() or self._speaker, "")
            )
        if line.isdecimal() and 0 < int(line[:9]) <= len(self._numbered):
            self._show(await self._chat.press(self._speaker, *self._numbered[int(line) - 1]))
        elif line:
            line = f"{self._speaker}{line}" if line.startswith(">") else line
            is_direction = line.startswith(("+", "---", "dice ", f"{self._speaker}>"))
            await self.step(line if is_direction else f"{self._speaker}: {line}")

    async def _offer_demonstrations(self) -> None:
        demos = {str(number): name for number, name in enumerate(library.names(), 1)}
        self._console.print(say("title"), style="bold")
        for key, name in demos.items():
            self._console.print(
                say("demonstration", key=key, title=library.defaults(name)["title"])
            )
        self._console.print(say("own_fight"))
        if chosen := demos.get(typer.getchar()):
            await self._demonstrate(library.demonstration(chosen))

    async def _demonstrate(self, script: str) -> None:
        self._console.print(say("demonstration_keys"), style="dim")
        for line in filter(is_step, script.splitlines()):
            await self.echoed_step(line)
            if await self._chat.open_card() and typer.getchar() == "\x1b":
                return
