"""The report in a real browser. Run with `uv run --group browser pytest -m browser`."""

from importlib.resources import files

import pytest

pytestmark = pytest.mark.browser

HOSTILE = """
    Судья: /undo
    Судья: /undo
    Судья: /set Антон урон 0; <img src=x onerror="document.title='hacked'">{long}
    Судья: /roll 4d6kh3 </script><script>document.title='hacked'</script>
""".format(long="ы" * 120)


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_report_reads_on_a_phone(table, on_phone, scheme):
    await table.play((files("rules.books.dozor") / "demo.txt").read_text(encoding="utf-8"))
    await table.play(HOSTILE + "Судья: /log")
    page = await on_phone(table.file[1].decode(), scheme)

    assert "<img src=x" in await page.inner_text("main")
    assert await page.locator("article mark").count() >= 5
    for drawn in ("svg .series .line", "svg .series .rect"):
        assert (await page.locator(drawn).first.bounding_box())["width"] > 5
