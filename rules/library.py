"""Finds the rulebooks, which are the folders of `rules/books`, and opens them."""

import json
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import import_module
from importlib.resources import files
from typing import Any

from rules.kit.phrases import bundled, fold
from rules.kit.rulebook import AnyRulebook
from rules.kit.ruleset import Wording

Settings = Mapping[str, Any]  # shaped like `ruleset.toml`, whole or in part
DEFAULT = "dozor"  # for a chat that has played none yet, and for the command line


@cache
def names() -> tuple[str, ...]:
    folders = files("rules.books").iterdir()
    return tuple(sorted(f.name for f in folders if (f / "ruleset.toml").is_file()))


@cache
def wording(name: str) -> Wording:
    return Wording.model_validate(bundled(f"rules.books.{name}", "wording.toml"))


def defaults(name: str) -> Settings:
    return bundled(f"rules.books.{name}", "ruleset.toml")


def demonstration(name: str) -> str:
    return (files(f"rules.books.{name}") / "demo.txt").read_text(encoding="utf-8")


def find(typed: str) -> str | None:
    """The rulebook that goes by this name, Latin or Russian."""
    for name in names():
        if fold(typed) in map(fold, (name, defaults(name)["title"], *wording(name).aliases)):
            return name
    return None


def merged(base: Settings, changes: Settings) -> dict[str, Any]:
    """Tables merge key by key; any other value is replaced."""
    result = dict(base)
    for key, value in changes.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_tables else value
    return result


def open_rulebook(name: str, settings: Settings | None = None) -> AnyRulebook:
    """A rulebook under these settings, with its defaults for the ones that they leave out."""
    return _open(name, json.dumps(settings or {}))


@lru_cache(maxsize=256)
def _open(name: str, settings: str) -> AnyRulebook:
    book: type[AnyRulebook] = import_module(f"rules.books.{name}").RULEBOOK
    ruleset = book.ruleset_type.model_validate(merged(defaults(name), json.loads(settings)))
    return book(ruleset, wording(name))
