"""A draft with its assessment: everything that its card shows."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256

from models.assessment import AnyAssessment, Assessment, Question, Throw
from models.board import AnyBoard
from models.note import Note
from models.reading import Reading
from rules.engine.corrections import overlay
from rules.engine.packs import assess_pack, pack_of, with_doers
from rules.engine.state import Draft
from rules.engine.tally import remarked
from rules.engine.words import say
from rules.kit.phrases import fold
from rules.kit.rulebook import AnyRulebook

_YIELDS = re.compile(r"(?<!не )\bсда(?:юсь|емся|ются|ется(?!,? (?:мне|что)))\b(?!\?)")


@dataclass(frozen=True)
class Card:
    draft: Draft
    reading: Reading  # as corrected
    assessment: AnyAssessment
    last: str = ""  # of a pack: the creature whose turn `assessment.after` leaves open

    @property
    def blocked(self) -> bool:
        return not self.draft.allowed_by and any(w.blocks for w in self.assessment.warnings)

    @property
    def unanswered(self) -> tuple[Question, ...]:
        return tuple(q for q in self.assessment.questions if q.answer(self.draft.answers) is None)

    @property
    def throw(self) -> Throw | None:
        """The die that the author may throw now."""
        if self.blocked or self.unanswered:
            return None
        return next((throw for throw in self.assessment.throws if throw.by_author), None)

    @property
    def ready(self) -> bool:
        return not (self.blocked or self.unanswered or self.assessment.throws)

    @property
    def digest(self) -> str:
        return sha256(self.assessment.after.model_dump_json().encode()).hexdigest()[:16]

    def answered(self, besides: Mapping[str, str] | None = None) -> tuple[str, ...]:
        """Each question with the answer given, but for the answers in `besides`."""
        given, earlier = self.draft.answers, besides or {}
        return tuple(
            f"{question.prompt} — {option.label}"
            for question in self.assessment.questions
            for option in question.options
            if given.get(question.key) == option.value != earlier.get(question.key)
        )

    def warns(self, code: str) -> bool:
        return any(warning.code == code for warning in self.assessment.warnings)


def make_card(book: AnyRulebook, board: AnyBoard, draft: Draft, dice: Mapping[str, int]) -> Card:
    if draft.refusal:
        refused: AnyAssessment = Assessment(
            budget=book.standing(board, draft.actor).budget,
            warnings=(Note.warning("limit", draft.refusal),),
            after=board,
        )
        return Card(draft, Reading(), refused)
    reading = overlay(draft.reading, draft.corrections).but(text=draft.post.masked)
    if board.phase == "combat" and draft.kind != "skip" and pack_of(board, draft.actor):
        reading = with_doers(reading, draft.actor)
        assessment, last = assess_pack(book, board, draft, reading, dice)
    else:
        assessment, last = book.assess(board, draft.actor, reading, draft.answers, dice), ""
    assessment = remarked(book, reading, assessment)
    known_die = [say.warning("known_die", "known_die")] if draft.known_die else []
    assessment = assessment.but(
        warnings=tuple(dict.fromkeys((*assessment.warnings, *_godmod(book, reading), *known_die))),
        questions=tuple(_once_each(assessment.questions)),
        notes=(*yielding(board, reading.text), *assessment.notes),
    )
    return Card(draft, reading, assessment, last)


def _godmod(book: AnyRulebook, reading: Reading) -> tuple[Note, ...]:
    if not reading.godmod or book.ruleset.godmod == "off":
        return ()
    quotes = ", ".join(f"«{' '.join(span.quote.split())[:80]}»" for span in reading.godmod[:3])
    text = say("godmod", quotes=quotes)
    return (Note(text=text, code="godmod", blocks=book.ruleset.godmod == "block"),)


def yielding(board: AnyBoard, text: str) -> tuple[Note, ...]:
    """Words alone put nobody out, so the card says what does."""
    is_told = board.phase == "combat" and not board.sheetless and _YIELDS.search(fold(text))
    return (say.note("perhaps_yields"),) if is_told else ()


def _once_each(questions: tuple[Question, ...]) -> list[Question]:
    """Of two with one key, the one that needs an answer."""
    by_key: dict[str, Question] = {}
    for question in questions:
        if question.key not in by_key or question.default is None:
            by_key[question.key] = question
    return list(by_key.values())
