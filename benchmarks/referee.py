"""A scripted referee, who knows the right deeds and presses the buttons that are on show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from bot.rehearsal.chat import Rehearsal, StepResult
from bot.views.editor import details
from bot.views.presses import CardOp, CardPress
from models.action import Action, Kind
from rules.engine.card import Card
from rules.engine.session import Session
from rules.engine.swaps import swapped
from training.scoring import STEPS_PER_MOVE, match, units

REFEREE = "Судья"
MOST_TAPS = 40

Press = tuple[CardOp, int, int]
Pairs = list[tuple[Action, Action]]


def difference(
    labels: Sequence[Action], found: Sequence[Action]
) -> tuple[list[Action], list[Action], Pairs]:
    """What is missing, what is extra, and what has the wrong count or length. Calls are free."""
    missing, extra = ([a for a in each if a.kind != Kind.CALL] for each in (labels, found))
    for kind in {action.kind for action in missing}:
        wanted, shown = (sum(units(a) for a in each if a.kind == kind) for each in (missing, extra))
        if wanted == shown:
            missing, extra = ([a for a in each if a.kind != kind] for each in (missing, extra))
    pairs = match(missing, extra)
    missing = [a for a in missing if all(a is not label for label, _ in pairs)]
    extra = [a for a in extra if all(a is not guess for _, guess in pairs)]
    for label in list(missing):  # an action that a button added stands nowhere in the text
        if guess := next((a for a in extra if a.kind == label.kind), None):
            pairs.append((label, guess))
            missing.remove(label)
            extra.remove(guess)
    return missing, extra, [(a, b) for a, b in pairs if units(a) != units(b)]


@dataclass
class Referee:
    chat: Rehearsal
    watch: Callable[[StepResult], None] = lambda seen: None
    taps: int = 0

    async def card(self) -> Card | None:
        session = await self.chat.session()
        return session.card(session.fight.draft) if session and session.fight.draft else None

    async def correct(self, labels: Sequence[Action]) -> bool:
        while self.taps < MOST_TAPS:
            session, card = await self.chat.session(), await self.card()
            if not session or not card or not any(difference(labels, card.reading.actions)):
                return True
            if not await self._press(_corrections(session, card, labels)):
                break
        return False

    async def settle(self) -> None:
        """Takes the first answer to each question, allows what is blocked, and confirms."""
        while self.taps < 2 * MOST_TAPS and (card := await self.card()):
            asked = [card.assessment.questions.index(each) for each in card.unanswered[:1]]
            ways: list[Press] = [("ok", 0, 0), *(("answer", place, 0) for place in asked)]
            ways += [
                ("throw", 0, 0),
                ("allow", 0, 0),
                ("main", 0, 0),
                ("edit", 0, 0),
                ("back", 0, 0),
            ]
            is_throw = card.throw is not None
            if not await self._press(iter(ways)):
                return
            self.taps -= is_throw  # the die is the author's to throw

    async def _press(self, wanted: Iterator[Press]) -> bool:
        """The first of these that is on show."""
        message = await self.chat.open_card()
        shown = {
            (press.op, press.item, press.option): button
            for button in (message.buttons if message else ())
            if (button.callback_data or "").startswith("c:")
            for press in [CardPress.unpack(button.callback_data or "")]
        }
        button = next((shown[press] for press in wanted if press in shown), None)
        if message and button:
            self.taps += 1
            self.watch(await self.chat.press(REFEREE, message, button))
        return button is not None


def _corrections(session: Session, card: Card, labels: Sequence[Action]) -> Iterator[Press]:
    """Every press that would help, the most direct first."""
    reading, kinds = card.reading, list(session.book.kinds)
    missing, extra, miscounted = difference(labels, reading.actions)
    lacking = {action.kind for action in missing}
    places = [reading.actions.index(action) for action in extra]
    for place, swap in enumerate(reading.swaps):
        if swap.kind in lacking and swapped(card, swap) in extra:
            yield "swap", place, 0
    yield from (("minus", place, 0) for place in places)
    yield from (("miss", n, 0) for n, m in enumerate(reading.misses) if m.action.kind in lacking)
    yield from (
        ("offer", n, 0) for n, o in enumerate(card.assessment.offers) if o.action.kind in lacking
    )
    addable = [kinds.index(kind) for kind in sorted(lacking) if kind in kinds]
    yield from (("add", 0, kind) for kind in addable)
    yield from (("drop", place, 0) for place in places)
    for label, guess in miscounted:
        yield from _recount(session, card, label, guess)
    if addable:
        yield "adding", 0, 0
    yield from (("edit", page, 0) for page in (0, 1))


def _recount(session: Session, card: Card, label: Action, guess: Action) -> Iterator[Press]:
    place, choices = card.reading.actions.index(guess), details(session, card, guess)
    op: CardOp = "steps" if guess.kind in STEPS_PER_MOVE and guess.count == 1 else "count"
    for each in (op, "count"):
        fitting = (units(guess.but(**{each: value})) == units(label) for value in choices[each])
        yield from ((each, place, option) for option, fits in enumerate(fitting) if fits)
    yield "detail", place, 0
