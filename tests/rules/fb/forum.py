"""Scripts and benches for forum fights."""

from tests.rules.bench import Bench

WARRIOR = "воин; оружие: топор; запасное: арбалет, кинжал"
MAGE = "маг; оружие: посох; заклинания: волшебная стрела, луч холода"
AXE = "Рублю её топором."
STAFF = "Бью его посохом."


def lobby(*others, torin=WARRIOR, lira=MAGE):
    """`others` are further sheets, each joined by a player of the same name."""
    sheets = (f"Торин; {torin}", f"Лира; {lira}", *others)
    joins = "".join(f"{sheet.partition(';')[0]}: /join {sheet}\n" for sheet in sheets)
    return f"Судья: /fight fb\nСудья: /referee\n{joins}"


def fight(*others, **sheets):
    return lobby(*others, **sheets) + "Судья: /begin\n"


def against_two(torin=WARRIOR):
    return fight("Гром; воин; сторона: Тьма", torin=torin, lira=f"{MAGE}; сторона: Тьма")


def turn(who, post, face=None):
    """A confirmed post, with its roll if it needs one."""
    roll = f"dice {face}\n{who}: /roll\n" if face else ""
    return f"{who}: {post}\n{roll}Судья: [Принять]\n"


def passes(*names):
    return "".join(f"{name}: /pass\n" for name in names)


def duel(torin=WARRIOR, lira=MAGE, *others):
    """With no chat. Торин moves first."""
    return Bench("fb", f"Торин; {torin}", f"Лира; {lira}", *others)


def rolled(bench, post, face, **details):
    """The board after a post that needs nothing but its die."""
    card = bench.card(post, dice={"d20": face}, **details)
    assert card.ready, (card.assessment.warnings, card.unanswered)
    return card.assessment.after


def effects(board, who):
    return {each.name: (each.amount, each.turns) for each in board.fighter(who).own.modifiers}
