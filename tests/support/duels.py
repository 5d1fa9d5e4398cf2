"""Short scripts of whole fights, and what /rating then says."""

import re


def opened(*sheets, book="generic"):
    """Each sheet is joined by the player whom it names, or as «Игрок> анкета»."""
    joins = (
        s.replace("> ", ": /join ") if "> " in s else f"{s.split(';')[0]}: /join {s}"
        for s in sheets
    )
    return "\n".join([f"\nСудья: /fight {book}", "Судья: /referee", *joins, "Судья: /begin\n"])


def won(winner, loser):
    return f"{opened(winner, loser)}{loser}: /surrender\n"


async def ratings(table):
    await table.play("Зритель: /rating")
    return {name: int(n) for name, n in re.findall(r"\d+\. (.+) — (\d+) ·", table.text)}
