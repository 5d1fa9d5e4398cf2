"""A refereed Night Watch duel in the real chat, and the same rulebook without a chat."""

from tests.rules.bench import Bench

MAGE = "маг; уровень 4"


class Duel:
    def __init__(self, table):
        self.table = table

    async def begin(self, anton=MAGE, margo=MAGE, vera=None):
        """Антон moves first. Вера, if she is given a sheet, is on his side."""
        sheets = {"Антон": anton, "Марго": margo}
        if vera:
            sheets |= {"Антон": f"{anton}; сторона: Свет", "Вера": f"{vera}; сторона: Свет"}
        joins = [f"{name}: /join {name}; {sheet}" for name, sheet in sheets.items()]
        intros = [f"{name}: Стою у фонаря." for name in sheets]
        opening = ["Судья: /fight dozor", "Судья: /referee", *joins, "Судья: /begin", *intros]
        await self.table.play("\n".join(opening))

    async def play(self, script):
        """A post that ends in ✓ is confirmed by the referee."""
        await self.table.play(script.replace(" ✓", "\nСудья: [Принять]"))


def duel_bench(anton=MAGE, margo=MAGE, **house):
    return Bench("dozor", f"Антон; {anton}", f"Марго; {margo}", introductions=False, **house)
