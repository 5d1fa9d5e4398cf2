"""Redraws the README's picture from a played fight: `uv run --group browser docs/picture.py`."""

import asyncio
import shutil
from html import escape
from pathlib import Path

from aiogram.utils.text_decorations import html_decoration
from playwright.async_api import async_playwright

from bot.rehearsal.chat import rehearsal
from bot.rehearsal.script import take_step
from bot.rehearsal.transport import Shown

POST = (
    "Тварь прыгнула, и клыки вошли ему в предплечье. В учебке Антон стрелял лучше всех, "
    "но там мишени не кусались. Он качнулся назад, вытянул пистолет и дважды выстрелил ей в грудь."
    "\\n— Именем Ночного Дозора!"
)
BEFORE = f"""Ольга: /fight dozor
Ольга: /referee
Антон: /join Антон; маг; уровень 4; снаряжение: пистолет
Вера: /join Вера; оборотень; уровень 4
Ольга: /begin
Антон: Серый плащ, табельный пистолет.
Вера: Тёмная куртка, жёлтые глаза.
Антон: Поднимаю свою тень и ухожу в Сумрак. — Ночной Дозор!
Ольга: [Принять]
Вера: Ныряю в Сумрак, кусаю его за руку и бью когтями в живот.
Ольга: [Принять]
Антон: {POST}"""
AFTER = """Ольга: [Принять]
Вера: Отпрыгиваю за гараж и превращаюсь в волчицу.
Ольга: [Принять]
Антон: Бросаю файербол ей в шею.
Ольга: [Принять]
Вера: — Сдаюсь, дозорный.
Ольга: [Принять]
Ольга: /log"""
PAGE = """<body style="margin:0;display:flex;font:15px/1.35 Roboto,sans-serif">
<style>
.chat {{ width:400px; padding:20px; background:#cfe0c3;
  display:grid; gap:6px; align-content:center }}
.bubble {{ padding:8px 12px; border-radius:14px; background:#fff; white-space:pre-wrap }}
.who {{ color:#2f7bb8; font-weight:600 }}
.row {{ display:flex; gap:4px }}
.row div {{ flex:1; padding:9px; border-radius:8px;
  background:#5f7d57; color:#fff; text-align:center }}
</style>
<div class="chat">
<div class="bubble"><div class="who">Антон</div>{post}</div>
<div class="bubble"><div class="who">Секундант</div>{card}</div>{keyboard}</div>
<iframe srcdoc="{report}" width="400" height="630" style="border:0" scrolling="no"></iframe>
<iframe srcdoc="{report}" width="400" height="630" style="border:0" scrolling="no"></iframe>"""


def page(card: Shown, report: str) -> str:
    rows = ("".join(f"<div>{escape(b.text)}</div>" for b in row) for row in card.keyboard)
    return PAGE.format(
        post=escape(POST.replace("\\n", "\n")),
        card=html_decoration.unparse(card.text, card.entities),
        keyboard="".join(f'<div class="row">{row}</div>' for row in rows),
        report=escape(report),
    )


async def main() -> None:
    async with rehearsal() as chat:
        card = [await take_step(chat, line) for line in BEFORE.splitlines()][-1].messages[0]
        sent = [await take_step(chat, line) for line in AFTER.splitlines()][-1].messages[0]
    assert sent.file
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = await browser.new_page(
            viewport={"width": 1240, "height": 630}, device_scale_factor=1.5
        )
        await tab.set_content(page(card, sent.file[1].decode()))
        await tab.frames[-1].locator("h2").first.evaluate("heading => heading.scrollIntoView()")
        await tab.screenshot(path=Path(__file__).with_suffix(".png"))


if __name__ == "__main__":
    asyncio.run(main())
