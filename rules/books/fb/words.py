"""The rulebook's phrases, and the words by which it knows a kind of thing."""

import re

from rules.kit.phrases import Phrases, bundled, fold

say = Phrases(__package__)
VOCABULARY = bundled("rules.books.fb", "vocabulary.toml")


def is_a(sort: str, *names: str | None) -> bool:
    """Whether a word in any of the names starts with a stem of that sort."""
    pattern = rf"\b(?:{'|'.join(VOCABULARY['stems'][sort])})"
    return any(re.search(pattern, fold(name)) for name in names if name)


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
