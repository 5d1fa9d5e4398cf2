import re
from pathlib import Path

import bot
from bot.rehearsal.words import say as rehearsal_say
from bot.words import say

ROOT = Path(bot.__file__).parent
KEY = re.compile(r'\bsay(?:\.refusal|\.note)?\(\s*"(\w+)"')


def test_every_phrase_that_the_code_names_is_in_its_wording():
    for path in ROOT.rglob("*.py"):
        wording = rehearsal_say if path.parent == ROOT / "rehearsal" else say
        named = set(KEY.findall(path.read_text(encoding="utf-8")))
        assert named <= wording.tables["phrases"].keys(), path
