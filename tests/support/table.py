"""Playing the real chat from a test. The `table` fixture is a fresh group.

    await table.play('''
        Судья: /fight dozor
        = phase lobby
    ''')

Lines are `play`'s script. A line that starts with `=` checks the step before it:
`ok`, `blocked`, `silent`, `warns CODE`, `nowarn CODE`, `winners A B`, `says WORDS`,
`toast WORDS`, `button WORDS`, `nobutton WORDS`, `offers WORDS`, `total 3`, `turn Антон`,
`Антон.damage 2`, `never WORDS`.
"""

from bot.rehearsal.script import answer, is_step, take_step
from bot.storage.database import Place


class Table:
    def __init__(self, chat):
        self.chat = chat
        self.seen = None
        self.last = None  # the JSON answer of the last step

    @property
    def text(self):
        """All that the last step sent, edited or flashed."""
        return "\n".join([*self.last["replies"], *self.seen.toasts])

    @property
    def file(self):
        """The name and bytes of the file that the last step sent."""
        return next(message.file for message in self.seen.messages if message.file)

    async def play(self, script):
        step = ""
        for line in map(str.strip, script.splitlines()):
            if is_step(line):
                step = line
                await self._took(await take_step(self.chat, line))
            elif line.startswith("="):
                self.check(line[1:], step)
        return self.last

    def check(self, checks, step=""):
        for check in map(str.strip, checks.split(";")):
            assert self._holds(check), f"{check!r} fails after {step!r}:\n{self.text}\n{self.last}"

    def _holds(self, check):
        key, _, wanted = check.partition(" ")
        last = self.last
        acceptable = any("Принять" in label for label in last["buttons"])
        labels = [b.text for message in self.seen.messages for b in message.buttons]
        facts = {
            "ok": acceptable,
            "blocked": not acceptable and last["total"] is not None,
            "silent": not last["replies"],
            "warns": wanted in last["warnings"],
            "nowarn": wanted not in last["warnings"],
            "winners": sorted(last["winners"]) == sorted(wanted.split()),
            "says": any(wanted in reply for reply in last["replies"]),
            "never": not any(wanted.lower() in reply.lower() for reply in last["replies"]),
            "toast": any(wanted in toast for toast in self.seen.toasts),
            "offers": any(wanted.lower() in label.lower() for label in last["buttons"]),
            "button": any(wanted in label for label in labels),
            "nobutton": not any(wanted in label for label in labels),
        }
        if key in facts:
            return facts[key]
        name, _, field = key.rpartition(".")
        return str((last["fighters"][name.replace("_", " ")] if name else last)[field]) == wanted

    async def _took(self, seen):
        self.seen, self.last = seen, await answer(self.chat, seen)
        return self.last

    async def deliver(self, **update):
        return await self._took(await self.chat.deliver(**update))

    async def send(self, name, text=None, **fields):
        """Send a message with any raw fields, and return it, for `edit`."""
        message = self.chat.message(name, **({"text": text} if text else {}), **fields)
        await self.deliver(message=message)
        return message

    async def edit(self, message, text):
        return await self.deliver(edited_message=message | {"text": text, "edit_date": 1})

    async def whisper(self, name, text):
        """Write to the bot in private."""
        return await self.send(name, text, place=Place(self.chat.user(name)["id"]))

    async def upload(self, name, file_name, data, **fields):
        file_id = f"file{len(self.chat.transport.uploads)}"
        self.chat.transport.uploads[file_id] = data
        ids = {"file_id": file_id, "file_unique_id": file_id}
        document = ids | {"file_name": file_name, "file_size": len(data)}
        return await self.send(name, document=document, **fields)

    async def press(self, name, found):
        """Press a button that `chat.find` returned earlier, dead or alive."""
        return await self._took(await self.chat.press(name, *found))

    async def restart(self, downtime=0):
        await self.chat.stop()
        self.chat.now += downtime
        await self.chat.start()
        return await self._took(await self.chat.wait(0))
