import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SCRIPTS = re.split(r"(?m)^--- ", (HERE / "arena.txt").read_text(encoding="utf-8"))[1:]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.partition("\n")[0])
async def test_the_arena_holds(table, script):
    await table.upload("Админ", "arena.toml", (HERE / "arena.toml").read_bytes())
    await table.play("Админ: [Применить]\n" + script.partition("\n")[2])
