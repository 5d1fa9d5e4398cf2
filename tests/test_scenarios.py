import re
from pathlib import Path

import pytest


def scenarios():
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.txt")):
        for block in re.split(r"(?m)^---", path.read_text(encoding="utf-8"))[1:]:
            title, _, script = block.partition("\n")
            yield pytest.param(script, id=f"{path.stem}: {title.strip()}")


@pytest.mark.parametrize("script", list(scenarios()))
async def test_scenario_holds(table, script):
    assert "\n=" in script
    await table.play(script)
