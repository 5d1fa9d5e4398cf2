"""The one pymorphy3 analyser."""

from functools import cache
from typing import Any

from pymorphy3 import MorphAnalyzer

Parse = Any  # pymorphy3 ships no types
LONGEST_WORD = 40
PROPER = frozenset({"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Abbr", "Init"})


@cache
def analyser() -> Any:
    return MorphAnalyzer()


def parses(word: str) -> list[Parse]:
    try:
        return list(analyser().parse(word[-LONGEST_WORD:]))
    except ValueError:  # pymorphy3 asks for the Unicode name of each letter, and some have none
        return list(analyser().parse("?"))


def is_known(word: str) -> bool:
    return bool(analyser().word_is_known(word[-LONGEST_WORD:]))


def from_dictionary(parse: Parse) -> bool:
    """False for a guess by prefix or ending."""
    units = parse.methods_stack
    return len(units) == 1 and type(units[0][0]).__name__ == "DictionaryAnalyzer"


def lemma_of(parse: Parse) -> str:
    return str(parse.normal_form).replace("ё", "е")


def is_proper(parse: Parse) -> bool:
    return not PROPER.isdisjoint(parse.tag.grammemes)
