import shutil

import pytest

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


@pytest.fixture
def on_phone(browser):
    """Opens a page, and checks what every page owes: it fits, is legible and runs nothing."""

    async def opened(html, scheme):
        page = await browser.new_page(viewport={"width": 360, "height": 740}, color_scheme=scheme)
        fetched = []
        page.on("request", lambda request: fetched.append(request.url))
        await page.set_content(html)

        assert fetched == []
        assert "hacked" not in await page.title()
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360
        ink, paper = await page.evaluate(LUMINANCE, "article")
        assert abs(ink - paper) > 0.6
        assert (paper < 0.5) == (scheme == "dark")
        return page

    return opened
