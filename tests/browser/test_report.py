"""The report in a real browser. Run with `uv run --group browser pytest -m browser`."""

import shutil
from importlib.resources import files

import pytest

pytestmark = pytest.mark.browser

HOSTILE = """
    Судья: /undo
    Судья: /undo
    Судья: /set Антон урон 0; <img src=x onerror="document.title='hacked'">{long}
    Судья: /roll 4d6kh3 </script><script>document.title='hacked'</script>
""".format(long="ы" * 120)
LUMINANCE = """selector => {
    const style = getComputedStyle(document.querySelector(selector));
    const light = colour => colour.match(/[\\d.]+/g).slice(0, 3).reduce((a, b) => a + +b, 0) / 765;
    return [light(style.color), light(style.backgroundColor)];
}"""


@pytest.fixture
async def browser():
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        yield chromium
        await chromium.close()


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_the_report_reads_on_a_phone(table, browser, scheme):
    await table.play((files("rules.books.dozor") / "demo.txt").read_text(encoding="utf-8"))
    await table.play(HOSTILE + "Судья: /log")
    page = await browser.new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    await page.set_content(table.file[1].decode())

    assert fetched == []
    assert "hacked" not in await page.title()
    assert "<img src=x" in await page.inner_text("main")
    assert await page.evaluate("document.documentElement.scrollWidth") <= 360
    assert await page.locator("article mark").count() >= 5
    for drawn in ("svg .series .line", "svg .series .rect"):
        assert (await page.locator(drawn).first.bounding_box())["width"] > 5
    ink, paper = await page.evaluate(LUMINANCE, "article")
    assert abs(ink - paper) > 0.6
    assert (paper < 0.5) == (scheme == "dark")
