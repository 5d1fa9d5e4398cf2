"""A wish as its rules see it: plain text, from which each takes the part that it knows.

Whatever no rule takes has to be a name or a filler, or the wish is not understood.
"""

import re
import unicodedata
from dataclasses import dataclass

from rules.house.wishes.words import say
from rules.kit.phrases import fold

GAP = "¦"  # where something was taken
NUMBER = r"-?\d+(?:\.\d+)?(?![\dd]|\.\d)"
TURNS = r"(?:ход|раунд|пост|круг)(?:а|ов|ы|у|е|ом)?"

_SIGNS = str.maketrans('−‐‑×÷“”„"', "---*/«»««", "\u200b\ufeff\u0301`")
_NUMERALS = {word: n for n, words in say.tables["numerals"].items() for word in words.split()}
_RESPELLINGS = tuple((re.compile(old), new) for old, new in say.tables["respellings"]["in_order"])
_FILLER = re.compile(rf"(?:{'|'.join(say.tables['words']['fillers'].split())})")
_PIECE = re.compile(r"\w+(?:-\w+)*|[^\w\s«»().!]")


def plain(text: str) -> str:
    text = fold(unicodedata.normalize("NFC", text).translate(_SIGNS))
    text = re.sub(r"(?<![\w-])[а-я]+(?![\w-])", lambda word: _NUMERALS.get(word[0], word[0]), text)
    for old, new in _RESPELLINGS:
        text = " ".join(old.sub(new, text).split())
    return text


def is_filler(piece: str) -> bool:
    return piece in (GAP, ",", ":", "—", "-", "=") or bool(_FILLER.fullmatch(piece))


@dataclass
class Sentence:
    text: str

    def has(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<![\w.])(?:{pattern})(?!\w)", self.text)

    def take(self, pattern: str) -> re.Match[str] | None:
        """Cuts out the first match, all but its group `name`."""
        if found := self.has(pattern):
            kept = found.groupdict().get("name") or ""
            self.text = (
                f"{self.text[: found.start()]} {GAP} {kept} {GAP} {self.text[found.end() :]}"
            )
            self.text = " ".join(self.text.split())
        return found

    def take_all(self, pattern: str) -> None:
        while self.take(pattern):
            pass

    def rest(self) -> list[str]:
        """The stretches that nothing took, without the fillers at their edges."""
        stretches = []
        for stretch in re.split(rf"[{GAP}:—]", self.text):
            pieces = _PIECE.findall(stretch)
            meant = [place for place, piece in enumerate(pieces) if not is_filler(piece)]
            stretches += [" ".join(pieces[meant[0] : meant[-1] + 1])] if meant else []
        return stretches


def listed(text: str) -> list[str]:
    """«сила, ловкость и воля»."""
    return [each for each in re.split(r"\s*,\s*(?:и\s+)?|\s+(?:и|или)\s+", text.strip()) if each]


def figure(text: str) -> int | float:
    text = text.replace(" ", "")
    if not re.fullmatch(NUMBER, text):
        raise say.refusal("number_only", text=text)
    return float(text) if "." in text else int(text)
