"""Scripts for forum fights."""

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
