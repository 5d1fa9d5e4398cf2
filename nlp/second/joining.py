"""One reading out of two. The model leads, and the built-in reader's version stays one tap away."""

from collections.abc import Iterator, Sequence

from models.action import Action, Span, Zone
from models.reading import NearMiss, Reading
from models.scene import Scene
from nlp.second.answer import Answer
from nlp.second.checking import checked
from nlp.second.pairing import completed, differ, paired
from nlp.second.survey import Survey, survey_of, touches


def is_worth_asking(text: str, scene: Scene, built_in: Reading) -> bool:
    """Not for a plain post that the built-in reader is sure of."""
    is_sure = not built_in.review and not any(action.doubtful for action in built_in.actions)
    return bool(built_in.in_character) and not (is_sure and survey_of(text, scene).plain)


def joined(text: str, scene: Scene, built_in: Reading, answer: Answer) -> Reading:
    """If the answer is of no use, the built-in reading itself."""
    survey = survey_of(text, scene)
    model = checked(answer, text, scene, survey, built_in)
    return _joined(model, built_in, scene, survey) if model else built_in


def _joined(model: Reading, built_in: Reading, scene: Scene, survey: Survey) -> Reading:
    ruled = [action for action in built_in.actions if touches(action, survey.ruled)]
    pairs, added, left_out = paired(
        [action for action in model.actions if not touches(action, (*survey.ruled, *ruled))],
        [action for action in built_in.actions if action not in ruled],
    )
    actions = [*(a.but(doubtful=False) for a in ruled), *(a.but(doubtful=True) for a in added)]
    swaps = []
    for lead, other in pairs:
        action = completed(lead, other)
        is_disputed = differ(action, other, scene.gear)
        actions.append(action.but(doubtful=is_disputed))
        swaps += [_on_words_of(action, other)] if is_disputed else []
    misses = (*map(_disputed, left_out), *_undisputed(built_in.misses, actions))
    same_wounds = _zones(model) == _zones(built_in)
    same_godmod = bool(model.godmod) == bool(built_in.godmod)
    agreed = same_wounds and same_godmod and not (added or left_out or swaps)
    return built_in.but(
        actions=tuple(sorted(actions, key=lambda action: action.start)),
        misses=misses,
        swaps=tuple(swaps),
        wounds=model.wounds,
        other_wounds=None if same_wounds else built_in.wounds,
        godmod=model.godmod,
        rivals=(),
        review=not agreed or any(miss.chance for miss in misses),
        readers="agreed" if agreed else "differed",
    )


def _on_words_of(span: Span, action: Action) -> Action:
    return action.but(start=span.start, end=span.end, quote=span.quote, doubtful=False)


def _disputed(action: Action) -> NearMiss:
    """It keeps the built-in reader's doubt: the card warns of one that had none."""
    return NearMiss(action=action, reason="disputed")


def _undisputed(misses: Sequence[NearMiss], actions: Sequence[Action]) -> Iterator[NearMiss]:
    """Neither reader counts these. A stated intention is still offered, since some chats do."""
    for miss in misses:
        if not touches(miss.action, actions):
            is_plan = miss.reason == "intention" and miss.chance == 1
            yield miss if is_plan else miss.but(chance=0)


def _zones(reading: Reading) -> set[Zone | None]:
    return {wound.zone for wound in reading.wounds}
