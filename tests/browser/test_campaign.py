"""The campaign's page in a real browser."""

import pytest

from bot.models.hero import Fortune, Hero
from bot.storage import heroes
from rules.engine.state import User
from tests.support.duels import opened, won

pytestmark = pytest.mark.browser

HOSTILE = "<img src=x onerror=\"document.title='hacked'\">"


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_campaign_reads_on_a_phone(table, on_phone, scheme):
    for pair in ("Арно Берта", "Берта Вера", "Арно Вера", "Вера Арно", "Берта Арно"):
        await table.play(won(*pair.split()))
    await table.play(opened("Арно", "Глеб> Тень &lt 3") + "Глеб: /surrender")
    owner, fortune = User(id=1, name=HOSTILE), Fortune(things=(HOSTILE, "ы" * 120))
    hero = Hero(chat=table.chat.place.chat, owner=owner, name="Щ" * 40, fortune=fortune)
    await table.chat.app.services.db.commit([heroes.add(hero)])
    await table.play("Судья: /chronicle")
    page = await on_phone(table.file[1].decode(), scheme)

    assert "<img src=x" in await page.inner_text("#roster")
    assert "№6 Арно — Тень &lt 3" in await page.inner_text("#fights")
    assert await page.locator("#fights article").count() == 6
    lines = await page.locator("#ratings svg .series .line").all()
    assert len(lines) == 4
    for line in lines:
        assert (await line.bounding_box())["height"] > 5
