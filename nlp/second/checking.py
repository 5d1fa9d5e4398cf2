"""A model's answer as a reading. Whatever the post does not bear out is dropped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter

from models.action import Action, Kind, Span
from models.reading import Reading, Wound
from models.scene import Scene
from nlp.second.answer import Answer, Deed, Quoted
from nlp.second.details import Details
from nlp.second.prompt import kinds_in
from nlp.second.survey import Survey
from nlp.second.wording import Wording

_START = attrgetter("start")


def checked(
    answer: Answer, text: str, scene: Scene, survey: Survey, built_in: Reading
) -> Reading | None:
    """None if it lists deeds and not one of them is sound: such a model has not read the post."""
    wording = Wording(text)
    places = _Places(wording, survey)
    details, kinds = Details(wording, scene, survey), kinds_in(scene)
    actions = list(filter(_is_whole, _actions(answer.deeds, kinds, places, details, built_in)))
    if answer.deeds and not actions:
        return None
    wounds = [
        Wound(**span.model_dump(), zone=hurt.zone)
        for hurt in answer.wounds
        if (span := places.take(hurt, "wound", built_in.wounds))
    ]
    godmod = [
        span for each in answer.godmod if (span := places.take(each, "godmod", built_in.godmod))
    ]
    return Reading(
        actions=tuple(sorted(actions, key=_START)),
        wounds=tuple(sorted(wounds, key=_START)),
        godmod=tuple(sorted(godmod, key=_START)),
    )


class _Places:
    """Gives each quotation its place in the post. No words are used twice for one purpose."""

    def __init__(self, wording: Wording, survey: Survey) -> None:
        self._occurrences = cache(lambda quote, before: list(wording.occurrences(quote, before)))
        self._barred: dict[str, set[int]] = defaultdict(lambda: set(survey.asides))
        self._at = 0  # the place of the last quotation

    def take(self, entry: Quoted, use: str, expected: Sequence[Span]) -> Span | None:
        """Of several occurrences: by the words before it, by the built-in reader, by order."""
        quote, barred = entry.quote or "", self._barred[use]
        found = self._occurrences(quote, entry.before or "") or self._occurrences(quote, "")
        likely = {at for span in expected for at in _characters(span)}
        best: Span | None = min(
            (span for span in found if barred.isdisjoint(_characters(span))),
            key=lambda span: (likely.isdisjoint(_characters(span)), span.start < self._at),
            default=None,
        )
        if best:
            barred.update(_characters(best))
            self._at = best.start
        return best


def _characters(span: Span) -> range:
    return range(span.start, span.end)


def _actions(
    deeds: Sequence[Deed], kinds: list[str], places: _Places, details: Details, built_in: Reading
) -> Iterator[Action]:
    """Deeds with one quotation lie in the text in the order in which they are listed."""
    namesakes: dict[tuple[str, str], list[tuple[Deed, Span]]] = {}
    for deed in deeds:
        expected = [action for action in built_in.actions if action.kind == deed.kind]
        if deed.kind in kinds and (span := places.take(deed, deed.kind, expected)):
            namesakes.setdefault((deed.kind, span.quote.lower()), []).append((deed, span))
    for (kind, _), placed in namesakes.items():
        spans = sorted((span for _, span in placed), key=_START)
        for (deed, _), span in zip(placed, spans, strict=True):
            yield details.action(kind, deed, span)


def _is_whole(action: Action) -> bool:
    return action.kind != Kind.CALL or action.name is not None
