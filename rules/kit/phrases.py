"""Russian wording from templates that agree in number, gender and case.

{n}                     2,5
{n:очко|очка|очков}     the form that follows that number
{who}, {who:gen}        a fighter's name, in a case: gen, dat, acc, ins, loc
{who:упал|упала}        the form for that fighter's gender
"""

import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from string import Formatter
from typing import Any

from models.board import Fighter
from models.flow import Figure
from models.note import Note, Refusal


def number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", ",").replace("-", "−")


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def plain(value: float) -> float:
    """For JSON: 10, not 10.0."""
    return int(value) if value == int(value) else value


def plural(value: float, one: str, few: str, many: str) -> str:
    if value != int(value):
        return few
    tens, ones = divmod(abs(int(value)) % 100, 10)
    if tens == 1 or ones == 0 or ones > 4:
        return many
    return one if ones == 1 else few


def listed(items: Iterable[str]) -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} и {last}" if first else last


def counted(names: Iterable[str]) -> str:
    """«нож, эликсир ×2»."""
    return ", ".join(f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def fold(text: str) -> str:
    """The form in which typed names are compared."""
    return " ".join(text.casefold().replace("ё", "е").replace("_", " ").split())


class _Agreement(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        forms = format_spec.split("|")
        if isinstance(value, Fighter):
            if len(forms) == 2:
                return forms[value.gender == "f"]
            return value.cases.get(format_spec, value.name)
        if isinstance(value, int | float):
            return plural(value, *forms) if format_spec else number(value)
        return str(value)


def fill(template: str, /, **values: object) -> str:
    return _Agreement().format(template, **values)


@cache
def bundled(package: str, name: str) -> dict[str, Any]:
    """A TOML file that ships beside the code. Shared, so never change it."""
    return tomllib.loads((files(package) / name).read_text(encoding="utf-8"))


class Phrases:
    """A package's `wording.toml`, reached as `say` in its `words.py`. The kit's fills any gap."""

    def __init__(self, package: str) -> None:
        self.tables = bundled(package, "wording.toml")
        self._templates = bundled("rules.kit", "wording.toml")["phrases"] | self.tables["phrases"]

    def __call__(self, key: str, /, **values: object) -> str:
        return fill(self._templates[key], **values)

    def labels(self, prefix: str, *values: str) -> dict[str, str]:
        """For buttons: each value with the phrase that is named after it."""
        return {value: self(prefix + value) for value in values}

    def figures(self, **values: str) -> tuple[Figure, ...]:
        """For the status card: those that are not empty, each under its phrase `figure_<key>`."""
        return tuple(Figure(label=self(f"figure_{k}"), value=v) for k, v in values.items() if v)

    def note(self, key: str, /, **values: object) -> Note:
        return Note(text=self(key, **values))

    def warning(self, code: str, key: str, /, **values: object) -> Note:
        return Note.warning(code, self(key, **values))

    def refusal(self, key: str, code: str | None = None, /, **values: object) -> Refusal:
        return Refusal(self(key, **values), code)
