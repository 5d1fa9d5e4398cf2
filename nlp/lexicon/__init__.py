"""Loads the word classes, frames and spell names kept in the text files beside this one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from models.scene import Term
from nlp.lexicon.frame import Frame, parse_frame

FOLDER = Path(__file__).parent


class LexiconError(ValueError):
    """A line of the lexicon cannot be understood."""


@dataclass(frozen=True)
class Lexicon:
    members: dict[str, set[str]]  # by class
    classes: dict[str, set[str]]  # by word, each with its `@`
    frames: dict[str, list[Frame]]  # by head word
    spells: tuple[Term, ...]
    numbers: dict[str, dict[str, int]]  # cardinal and ordinal
    words: frozenset[str]

    def keys(self, lemmas: Iterable[str]) -> frozenset[str]:
        """The lemmas with their classes: all that a frame can ask of a word."""
        return frozenset(key for word in lemmas for key in (word, *self.classes.get(word, ())))


@cache
def lexicon() -> Lexicon:
    return load(FOLDER)


def load(folder: Path) -> Lexicon:
    members = _read_classes(folder / "classes")
    classes = defaultdict(set)
    for name, words in members.items():
        for word in words:
            classes[word].add(f"@{name}")
    frames = _read_frames(folder / "frames", members)
    slots = {slot for group in frames.values() for frame in group for slot in frame.needs}
    named = {word for slot in slots for word in slot.words if not word.startswith("@")}
    spells = tuple(_spell(line) for _, _, line in _lines([folder / "spells.txt"]))
    known = frozenset({*classes, *frames, *named})
    return Lexicon(members, dict(classes), frames, spells, _read_numbers(folder), known)


def _read_numbers(folder: Path) -> dict[str, dict[str, int]]:
    numbers: dict[str, dict[str, int]] = defaultdict(dict)
    for _, section, line in _lines([folder / "numbers.txt"]):
        value, *words = line.split()
        numbers[section] |= dict.fromkeys(words, int(value))
    return dict(numbers)


def _read_classes(folder: Path) -> dict[str, set[str]]:
    members: dict[str, set[str]] = defaultdict(set)
    for _, section, line in _lines(sorted(folder.glob("*.txt"))):
        for name in section.split():
            members[name].update(word for word in line.split() if word != "-")
    return dict(members)


def _read_frames(folder: Path, members: dict[str, set[str]]) -> dict[str, list[Frame]]:
    frames = defaultdict(list)
    for place, section, line in _lines(sorted(folder.glob("*.txt"))):
        try:
            frame = parse_frame(section, line, members.keys())
        except ValueError as error:
            raise LexiconError(f"{place}: {error}") from error
        for head in frame.heads:
            for word in members[head[1:]] if head.startswith("@") else [head]:
                frames[word].append(frame)
    return dict(frames)


def _spell(line: str) -> Term:
    name, *spellings = (part.strip() for part in line.split(","))
    return Term(name=name, spellings=tuple(spellings))


def _lines(paths: list[Path]) -> Iterator[tuple[str, str, str]]:
    """Each line that says something, with its place and the `[section]` that it is under."""
    for path in paths:
        section = ""
        for number, raw in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
            line = raw.partition("#")[0].strip().lower().replace("ё", "е")
            if line.startswith("["):
                section = line.strip("[]")
            elif line:
                yield f"{path.name}:{number}", section, line
