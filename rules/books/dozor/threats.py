"""Which of several open attacks a defence or an admitted wound speaks of."""

import re
from collections.abc import Sequence

from models.action import Span
from models.reading import Reading
from models.scene import Term
from rules.books.dozor.catalogue import find_spell
from rules.books.dozor.state import Attack
from rules.kit.typed import mentions

_NEARBY = 30  # characters

_BY_REACH = {"bullet": ("пуля", "выстрел"), "spell": ("заклинание", "заклятие", "чары")}
_BY_MEANS = {"weapon": ("клинок", "лезвие"), "blunt": ("кулак", "пинок"), "bite": ("клык", "зуб")}
# Arms and the body are left out: they are what a fighter blocks with.
_BY_ZONE = {
    "head": ("голова", "висок"),
    "face": ("лицо", "челюсть"),
    "neck": ("шея", "горло"),
    "heart": ("сердце",),
}


def _words(attack: Attack) -> frozenset[str]:
    spell = find_spell(attack.name) if attack.reach == "spell" else None
    names = (spell.name.lower(), *spell.spellings) if spell else ()
    means = _BY_MEANS.get(attack.table or "", ()) if attack.reach == "melee" else ()
    return frozenset(names or re.findall(r"\w{3,}", attack.name.lower())).union(
        means, _BY_REACH.get(attack.reach, ()), _BY_ZONE.get(attack.zone, ())
    )


def cues(incoming: Sequence[Attack]) -> tuple[Term, ...]:
    """The words that tell these attacks apart."""
    words = set(map(_words, incoming))
    if len(words) < 2:
        return ()
    telling = frozenset.union(*words) - frozenset.intersection(*words)
    return tuple(Term(name=word) for word in sorted(telling))


def named_in(reading: Reading, span: Span, attack: Attack) -> int:
    """How many words for this attack stand in the span or just after it, before the next deed."""
    following = (s.start for s in (*reading.actions, *reading.wounds) if s.start >= span.end)
    end, words = min([span.end + _NEARBY, *following]), _words(attack)
    near = (cue for cue in reading.cues if span.start <= cue.start < end)
    return sum(cue.name in words or mentions(cue.quote, words) for cue in near)
