"""Ready systems to start from: the house-rules files beside this one.

A file's first line is a comment that describes it in a sentence.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class System:
    key: str  # its file's name
    title: str
    description: str
    text: str  # for `house.load`, or to send as a file


@cache
def systems() -> tuple[System, ...]:
    found = sorted((f for f in files(__name__).iterdir() if f.name.endswith(".toml")), key=str)
    return tuple(_system(f.name, f.read_text(encoding="utf-8")) for f in found)


def _system(name: str, text: str) -> System:
    description = text.partition("\n")[0].removeprefix("#").strip()
    return System(name.removesuffix(".toml"), tomllib.loads(text)["title"], description, text)
