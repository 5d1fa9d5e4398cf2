"""What a post names around an attack: the thing used, and who stands where (F6, F9, F10)."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product

from models.action import Action, Span
from models.reading import Cue, Reading
from models.scene import Term
from rules.books.fb.state import COMMON, Arena
from rules.books.fb.words import VOCABULARY

_NEAR = 40  # characters between a verb and the thing that it names


def cues(board: Arena, actor: str) -> Iterator[Term]:
    hero, enemies = board.fighter(actor).own, board.foes(actor)
    yield from map(_listed, ("remedy", "point_blank"))
    casts = hero.calling != "warrior"
    for name, told in VOCABULARY["told_spells"].items() if casts else ():
        yield Term(name=f"spell:{name}", spellings=_joined(told["verbs"], told["endings"]))
    for place, item in enumerate(hero.items):
        if not item.spell:
            yield Term(name=f"item:{place}", spellings=(item.name,))
    if hero.to_tell:
        yield _listed("retelling")
    if hero.is_bound:
        yield from map(_listed, ("untie", "cut", "bond"))
    if len(enemies) > 1 and (casts or any(i.left and i.tier > COMMON for i in hero.items)):
        yield from map(_listed, ("near", "far", "both"))
        for name in enemies:
            forms = (name, *board.fighter(name).cases.values())
            yield Term(name=f"foe:{name}", spellings=forms)
            yield Term(name=f"and:{name}", spellings=_joined(VOCABULARY["cues"]["and"], forms))


def _joined(heads: Iterable[str], tails: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(" ".join, product(heads, tails)))


def _listed(name: str) -> Term:
    return Term(name=name, spellings=tuple(VOCABULARY["cues"][name]))


def found(reading: Reading, *sorts: str) -> list[Cue]:
    return [cue for cue in reading.cues if cue.name.partition(":")[0] in sorts]


def _subject(cue: Cue) -> str:
    return cue.name.partition(":")[2]


def _gap(one: Span, other: Span) -> int:
    return max(0, one.start - other.end, other.start - one.end)


def beside(reading: Reading, action: Action, sort: str) -> Cue | None:
    close = (cue for cue in found(reading, sort) if _gap(cue, action) < _NEAR)
    return min(close, key=lambda cue: _gap(cue, action), default=None)


def untyings(reading: Reading) -> list[Cue]:
    """«Выпутываюсь», or a verb and its bonds: «режу стянувшую меня верёвку»."""
    cuttings = (
        verb.but(end=bond.end, quote=reading.text[verb.start : bond.end])
        for verb, bond in pairwise(found(reading, "cut", "bond"))
        if (verb.name, bond.name) == ("cut", "bond") and _gap(verb, bond) < _NEAR / 2
    )
    return [*found(reading, "untie"), *(c for c in cuttings if not {*",.!?"} & {*c.quote})]


def with_deed(
    reading: Reading, actions: Sequence[Action], cues: Iterable[Cue], kind: str
) -> list[Action]:
    """With a deed of this kind on the first cue that the post does not deny, else empty."""
    denied = [miss.action for miss in reading.misses if not miss.is_open]
    for cue in cues:
        if not any(_overlap(action, cue) for action in denied):
            where = cue.model_dump(exclude={"name"})
            deed = Action(kind=kind, name=_subject(cue) or None, **where)
            others = (action for action in actions if not _overlap(action, cue))
            return sorted([*others, deed], key=lambda action: action.start)
    return []


def _overlap(one: Span, other: Span) -> bool:
    return one.start < other.end and other.start < one.end


def item_beside(reading: Reading, action: Action) -> int | None:
    """«Швыряю склянку с кислотой» uses the sheet's «кислота»."""
    cue = beside(reading, action, "item")
    return int(_subject(cue)) if cue else None


def couple(reading: Reading) -> tuple[str, ...]:
    """The two enemies of «в Лиру и Грома»."""
    for one, other in _neighbours(reading):
        if other.name.startswith("and:") and _gap(one, other) == 1:
            return _subject(one), _subject(other)
    return ()


def _neighbours(reading: Reading) -> list[tuple[Cue, Cue]]:
    names = pairwise(found(reading, "foe", "and"))
    return [(one, other) for one, other in names if _subject(one) != _subject(other)]


def places(reading: Reading, action: Action) -> dict[str, str]:
    """Whom the post calls `near` a blast, and whom `far`."""
    words = [cues[-1] for sort in ("near", "far") if (cues := found(reading, sort))]
    words.sort(key=lambda word: word.start)
    groups: list[tuple[Cue, ...]] = list(_neighbours(reading))
    if len(words) < 2 or not groups:
        # One such word before the throw is more likely about the thrower's own move.
        words = [word for word in words if word.start > action.start][:1]
        groups = [(foe,) for foe in found(reading, "foe", "and")]
    names = min(groups, key=lambda group: sum(map(_gap, words, group)), default=())
    return {word.name: _subject(name) for word, name in zip(words, names, strict=False)}
