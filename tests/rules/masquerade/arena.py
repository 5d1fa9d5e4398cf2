"""Scripts that set a Masquerade fight up, and take turns in it."""

ARMED = "Виктор; ОД 12; оружие: нож (урон 2), пистолет (урон 2, обойма 2)"
IRMA = "Ирма; ОД 10"


def lobby(*sheets):
    joins = "".join(f"{sheet.partition(';')[0]}: /join {sheet}\n" for sheet in sheets)
    return f"Судья: /fight masquerade\nСудья: /referee\n{joins}"


def fight(*sheets):
    return f"{lobby(*sheets or (ARMED, IRMA))}Судья: /begin\n"


def turn(post):
    return f"{post}\n= ok\nСудья: [Принять]\n"


def passes(*names):
    return "".join(f"{name}: Ход!\n" for name in names)


def refused(post, code):
    return f"{post}\n= warns {code}; blocked\nСудья: [Вернуть]\n"
