import pytest


@pytest.fixture
def duel(table):
    """Starts a refereed fight under a house-rules file, given whole or without its first line."""

    async def start(rules="", lira="", boris=""):
        if rules:
            text = rules if "extends" in rules else f'extends = "generic"\n{rules}'
            await table.upload("Админ", "rules.toml", text.encode())
            await table.play("= button Применить\nАдмин: [Применить]")
        await table.play(f"""
            Судья: /fight generic
            Судья: /referee
            Лира: /join Лира; {lira}
            Борис: /join Борис; {boris}
            Судья: /begin
            = turn Лира
        """)

    return start
