"""A second reader's part in a draft: it is asked once, and what it disputes stays in sight."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from hashlib import sha256

from models.assessment import Question
from models.board import AnyBoard
from models.reading import NearMiss, Reading
from models.scene import Scene
from rules.engine.card import Card, make_card
from rules.engine.state import Draft, Fight, Opinion
from rules.engine.words import say
from rules.kit.rulebook import AnyRulebook

_MOST_KEPT = 20  # as deep as one /undo goes
_MOST_QUOTED = 6

# Takes a text, its scene, the built-in reading, and the answer that is kept for it, if any.
# Gives the joined reading, and the answer to keep, or None if nobody was asked.
ReadAgain = Callable[[str, Scene, Reading, str | None], tuple[Reading, str | None]]


def seconded(
    read_again: ReadAgain, fight: Fight, draft: Draft, text: str, scene: Scene, built_in: Reading
) -> Reading:
    """The same text on the same turn gets the same answer, and so does a failure to get one."""
    told = f"{draft.actor}\n{draft.serial}\n{text}".encode(errors="replace")
    digest = sha256(told).hexdigest()[:16]
    kept = next((each.answer for each in fight.opinions if each.digest == digest), None)
    reading, answer = read_again(text, scene, built_in, kept)
    if kept is None and answer is not None and (seat := fight.seats.get(draft.actor)):
        opinion = Opinion(player=seat.player.id, digest=digest, answer=answer)
        fight.opinions = (*fight.opinions, opinion)[-_MOST_KEPT:]
    return reading


def disputed(reading: Reading) -> list[NearMiss]:
    """What the built-in reader counts and the model does not."""
    return [miss for miss in reading.misses if miss.reason == "disputed"]


def with_restored(book: AnyRulebook, board: AnyBoard, actor: str, reading: Reading) -> Reading:
    """The author's sum may bring back what the model left out.

    It removes nothing, since a sum that is too small has most often forgotten a deed.
    """
    if not reading.tally:
        return reading
    left_out = disputed(reading)
    for restored in ([], *([miss] for miss in left_out), left_out):
        actions = (*reading.actions, *(miss.action.but(doubtful=True) for miss in restored))
        rival = reading.but(
            actions=tuple(sorted(actions, key=lambda action: action.start)),
            misses=tuple(miss for miss in reading.misses if miss not in restored),
        )
        draft = Draft(id=0, actor=actor, serial=board.serial, reading=rival)
        if not make_card(book, board, draft, {}).warns("tally"):
            return rival
    return reading.but(review=True)


def card_of(book: AnyRulebook, board: AnyBoard, draft: Draft, dice: Mapping[str, int]) -> Card:
    """The draft's card, with what two readers dispute."""
    card = _warned(make_card(book, board, draft, dice))
    if (wounds := draft.reading.other_wounds) is None:
        return card
    other = make_card(book, board, draft.but(reading=draft.reading.but(wounds=wounds)), dice)
    theirs = {question.key: _proposal(question) for question in other.assessment.questions}
    questions = tuple(_rivalled(each, theirs.get(each.key)) for each in card.assessment.questions)
    return replace(card, assessment=card.assessment.but(questions=questions))


def _proposal(question: Question) -> str | None:
    """By its label: «Не попала» has a value for each way of escaping."""
    return next((o.label for o in question.options if o.value == question.default), None)


def _rivalled(question: Question, label: str | None) -> Question:
    others = (o for o in question.options if o.label == label and o.value != question.default)
    return question.but(rival=next((option.value for option in others), None))


def _warned(card: Card) -> Card:
    """A post can talk a model out of a plain deed, but not out of this warning."""
    plain = [miss.action for miss in disputed(card.reading) if not miss.action.doubtful]
    if not plain:
        return card
    quotes = [f"«{' '.join(action.quote.split())[:32]}»" for action in plain[:_MOST_QUOTED]]
    listed = ", ".join(quotes) + "…" * (len(plain) > _MOST_QUOTED)
    warnings = (*card.assessment.warnings, say.warning("left_out", "left_out", quotes=listed))
    return replace(card, assessment=card.assessment.but(warnings=warnings))
