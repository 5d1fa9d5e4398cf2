"""A number or a formula inside a wish, and the stats that it brings in."""

import re

from rules.house.wishes.amendment import OWN_RULES, Amendment
from rules.house.wishes.sentence import NUMBER, figure
from rules.house.wishes.words import say
from rules.kit.phrases import fold
from rules.kit.typed import closest, stems

USUAL_STATS: list[str] = say.tables["words"]["usual_stats"].split()
_BUILT_IN = ("раны", "здоровье", "раунд", "дистанция", "урон")
_GUARDING = "|".join(say.tables["words"]["guarding_stats"].split())
_FUNCTION = r"(?:min|max|мин|макс)(?= ?\()"
_WORD = r"[а-яa-z]{2,}"


def forms(names: list[str]) -> str:
    """A pattern for these names in any case."""
    longest_first = sorted(set(names), key=lambda name: (-len(name), name))
    ending = "(?:[аяеиыуюоь]|ью|[иоеы][еймх]|и[яюи]|ием|[ая]я|ую|[ое]го)?"
    each = (f"{ending} ".join(map(re.escape, stems(name))) for name in longest_first)
    return f"(?:{'|'.join(each)}){ending}"


def figures(rules: Amendment) -> list[str]:
    return [*rules.names("stats"), *rules.names("pools"), *USUAL_STATS]


def pattern(rules: Amendment) -> str:
    """An unknown word is a new stat only next to a plus or a times sign."""
    named = rf"(?:цель\.)?{forms([*figures(rules), 'раны', 'раунд'])}(?: цели)?"
    unknown = rf"(?:(?<=[+*/] )|(?<=[+*/(.]))(?:цель\.)?{_WORD}(?: цели)?|{_WORD}(?= ?[+*])"
    operand = rf"(?:\d*d\d+(?:k[hl]\d*)?|\d+(?:\.\d+)?|{named}|{unknown})(?!\w)"
    term = rf"(?:{_FUNCTION} ?\((?:[^()]|\([^()]*\))*\)|(?:\( ?)*{operand}(?: ?\))*)"
    return rf"(?>-?{term}(?: ?[-+*/] ?{term})*)"


def value(rules: Amendment, text: str) -> float | str:
    """As the settings hold it. A stat that they lack is added."""
    text = text.strip()
    text += ")" * (text.count("(") - text.count(")"))
    text = text.rstrip(") ") if "(" not in text else text
    if re.fullmatch(NUMBER, text):
        return figure(text)
    if rules.book != OWN_RULES:
        raise rules.beyond("no_formulas")
    names = rf"(?<!\w)(?!{_FUNCTION})(цель\.)?({forms(figures(rules))}(?!\w)|{_WORD})( цели)?"
    text = re.sub(names, lambda n: ("цель." if n[1] or n[3] else "") + stat(rules, n[2]), text)
    text = re.sub(rf"(?<=-) ?(?=(?:{_GUARDING})\b)", " цель.", text)
    return re.sub(r"(?<=[\w)]) ?([-+*/]) ?", r" \1 ", re.sub(r"\bd(?=\d)", "1d", text))


def stat(rules: Amendment, typed: str) -> str:
    known = [*rules.names("stats"), *rules.names("pools"), *_BUILT_IN]
    if found := rules.find(typed, known):
        return found
    name = rules.find(typed, USUAL_STATS)
    if not name and (meant := closest(typed, [*known, *USUAL_STATS], 0.85)):
        raise say.refusal("perhaps_stat", name=typed, meant=meant)
    name = name or rules.new_name(fold(typed))
    rules.put(("stats", name), {})
    rules.announce("new_stats", name)
    return name
