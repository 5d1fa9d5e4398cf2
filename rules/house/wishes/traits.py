"""What a wish says of an action or an effect: each trait with the ways to word it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.house.wishes import formulas
from rules.house.wishes.amendment import Amendment
from rules.house.wishes.sentence import NUMBER, TURNS, Sentence, plain
from rules.house.wishes.words import say

USUAL_EFFECTS = say.tables["effects"]
LASTING = ("turns", "skip", "tick", "mending", "shield", "stat", "bans")


@dataclass
class Traits:
    said: list[tuple[str, dict[str, str]]] = field(default_factory=list)  # with their groups

    def __contains__(self, trait: str) -> bool:
        return any(name == trait for name, _ in self.said)

    def __iter__(self) -> Iterator[tuple[str, dict[str, str]]]:
        return iter(self.said)

    def value(self, trait: str, group: str = "value") -> str:
        return next((groups.get(group, "") for name, groups in self.said if name == trait), "")

    @property
    def names(self) -> set[str]:
        return {name for name, _ in self.said}


def pieces(rules: Amendment) -> dict[str, str]:
    """What the patterns in the wording call by name."""
    effects = [*rules.names("effects"), *USUAL_EFFECTS]
    return {
        **say.tables["pieces"],
        "N": rf"(?P<value>{NUMBER})",
        "F": rf"(?P<value>{formulas.pattern(rules)})",
        "TURNS": TURNS,
        "STAT": rf"(?P<stat>{formulas.forms([*rules.names('stats'), *formulas.USUAL_STATS])})",
        "POOL": rf"(?P<pool>{formulas.forms([*rules.names('pools'), *usual_pools(rules)])})",
        "ELEMENT": rf"(?P<value>{'|'.join(say.tables['elements'])})",
        "EFFECT": rf"(?P<effect>{formulas.forms(effects)})",
        "INFLICTS": rf"(?P<verb>{'|'.join(each['verb'] for each in USUAL_EFFECTS.values())})",
    }


def usual_pools(rules: Amendment) -> list[str]:
    """«Выносливость» is a stat, unless the wish has something spend it."""
    words, spends = say.tables["words"], say.tables["pieces"]["SPENDS"]
    spent = re.findall(rf"{spends} (?:по )?\d+ (\w+)", plain(rules.typed))
    found = (rules.find(each, words["spendable"].split()) for each in spent)
    return [*words["usual_pools"].split(), *filter(None, found)]


def filled(pattern: str, known: dict[str, str]) -> str:
    return re.sub(r"<([A-Z]+)>", lambda piece: filled(known[piece[1]], known), pattern)


def take_traits(sentence: Sentence, rules: Amendment) -> Traits:
    """A trait said twice is left in the sentence, since it belongs to a second wish."""
    traits, known = Traits(), pieces(rules)
    for entry in say.tables["traits"]:
        name, repeats = entry["trait"], entry["trait"] in ("stat", "pool_cost")
        for pattern in entry["says"]:
            while (repeats or name not in traits) and (
                found := sentence.take(filled(pattern, known))
            ):
                groups = {key: text for key, text in found.groupdict().items() if text}
                traits.said.append((name, entry.get("means", {}) | groups))
    return traits
