"""A refereed Night Watch duel in the real chat, and the same rulebook without a chat."""

from models.action import Action
from models.flow import Cause
from models.reading import Reading
from rules import library
from rules.engine.corrections import overlay
from rules.engine.lobby import seated
from rules.kit.sheets import parse_sheet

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


class Bench:
    """For facts that make a table: readings are built by hand, and every post is recorded."""

    def __init__(self, anton=MAGE, margo=MAGE, **house):
        self.book = book = library.open_rulebook("dozor", {"introductions": False, **house})
        board = book.board_type(table=book.empty_table())
        for sheet in (f"Антон; {anton}", f"Марго; {margo}"):
            board = seated(book, board, parse_sheet(sheet, book.form).sheet, 0)
        self.board = book.advance(board, Cause(kind="begin")).board

    def assess(self, *actions, answers=None, dice=None, **reading):
        reading = overlay(Reading(actions=actions, **reading))
        return self.book.assess(self.board, self.board.turn, reading, answers or {}, dice or {})

    def post(self, *actions, **details):
        assessment = self.assess(*actions, **details)
        cause = Cause(kind="turn", who=self.board.turn, key="post")
        self.board = self.book.advance(assessment.after, cause).board
        return assessment

    def set(self, who, key, value):
        board = self.book.adjust(self.board, who, key, value)
        self.board = self.book.advance(board, Cause(kind="adjusted", who=who, key=key)).board

    def budget(self, who):
        return self.book.standing(self.board, who).budget

    def damage(self, who):
        return self.board.fighter(who).damage

    def own(self, who):
        return self.board.fighter(who).own


def do(kind, **details):
    return Action(kind=kind, **details)


def cast(name, **details):
    return Action(kind="cast", name=name, **details)


def codes(assessment):
    return [warning.code for warning in assessment.warnings]
