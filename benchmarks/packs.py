"""Posts that move several of a master's creatures: who attacks whom, as the card first shows it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import typer

import nlp
from benchmarks.report import Figure, report
from models.action import ATTACKS, Action
from models.reading import Reading
from rules import library
from rules.books.fb.words import VOCABULARY
from rules.engine.lobby import seated
from rules.engine.packs import with_pack
from rules.kit.sheets import Sheet

SEALED = Path(__file__).parents[1] / "training/corpus/sealed/packs.jsonl"


@dataclass(frozen=True)
class Outcome:
    labelled: list[tuple[str, str | None]]
    reading: Reading

    @property
    def found(self) -> list[Action]:
        return [action for action in self.reading.actions if action.kind in ATTACKS]

    @property
    def attackers(self) -> set[str]:
        return {who for who, _ in self.labelled}

    @property
    def missed(self) -> set[str]:
        return self.attackers - {action.by for action in self.found}

    @property
    def invented(self) -> set[str]:
        return {action.by or "" for action in self.found} - self.attackers

    @property
    def misaimed(self) -> list[Action]:
        """A target that is left empty is asked about, and so is no mistake."""
        aims = {who: {to for by, to in self.labelled if by == who} for who, _ in self.labelled}
        told = (a for a in self.found if a.target and None not in aims.get(a.by or "", {None}))
        return [action for action in told if action.target not in aims[action.by or ""]]

    @property
    def is_right(self) -> bool:
        return not (self.missed or self.invented or self.misaimed)


def _read(case: dict[str, Any]) -> Reading:
    book = library.open_rulebook("fb")
    board = book.empty_board()
    heroes = [
        Sheet(name=hero["name"], gender=hero["gender"], side="Герои", fields=_calling(hero))
        for hero in case["heroes"]
    ]
    pack = [Sheet(name=name, side="Монстры", npc=True) for name in case["pack"]]
    for sheet in (*heroes, *pack):
        gender = sheet.gender or nlp.guess_gender(sheet.name.rstrip("0123456789 "))
        board = seated(
            book, board, sheet.but(gender=gender, cases=nlp.decline(sheet.name, gender)), 0
        )
    for name in case["fallen"]:
        board = board.with_fighter(name, status="defeated")
    first = next(name for name in case["pack"] if name not in case["fallen"])
    return nlp.read(case["text"], with_pack(book, board, book.scene(board, first)))


def _calling(hero: dict[str, Any]) -> dict[str, str]:
    """One that the rulebook does not know is a warrior's."""
    typed, stems = hero["epithets"][0], chain(*VOCABULARY["callings"].values())
    return {"calling": typed} if re.match("|".join(stems), typed) else {}


def outcomes(file: Path) -> Iterator[Outcome]:
    for line in file.read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        yield Outcome([(by, to) for by, to in case["attacks"]], _read(case))


async def measure(file: Path) -> list[Figure]:
    posts = list(outcomes(file))
    attackers = sum(len(post.attackers) for post in posts)
    missed = sum(len(post.missed) for post in posts)
    found = [action for post in posts for action in post.found]
    counts = {
        "posts with the right attackers and targets": (sum(p.is_right for p in posts), len(posts)),
        "attackers missed": (missed, attackers),
        "creatures wrongly given an attack": (sum(len(p.invented) for p in posts), attackers),
        "attacks at the wrong hero": (sum(len(p.misaimed) for p in posts), len(found)),
        "attacks whose target is asked": (sum(not each.target for each in found), len(found)),
    }
    return [Figure(name, f"{n} of {of}") for name, (n, of) in counts.items()]


def main(file: Path = SEALED) -> None:
    report(measure(file))


if __name__ == "__main__":
    typer.run(main)
