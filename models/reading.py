from typing import Literal

from pydantic import Field

from models.action import Action, Span, Zone
from models.base import Frozen

MissReason = Literal[
    "intention",
    "negation",
    "condition",
    "memory",
    "other",  # somebody else's deed
    "unknown",  # a verb outside the lexicon
    "unsure",
    "disputed",  # one of two readers counts it
]
Doer = Literal["author", "thing"]
Agreement = Literal["agreed", "differed"]


class NearMiss(Frozen):
    """Something that was not counted, and the action that it would be."""

    action: Action
    reason: MissReason
    chance: float = 1  # that a referee would count it

    @property
    def is_open(self) -> bool:
        """Nothing in the post says that it is no deed."""
        return self.reason in ("unsure", "unknown", "disputed")


class Wound(Span):
    """A hurt that the author admits."""

    zone: Zone | None = None


class Cue(Span):
    name: str  # of a term in `Scene.cues`


class Sighting(Span):
    """Words of a term in `Scene.watched`, and the part that they play in their sentence."""

    name: str  # of the term
    phrase: str = ""  # the spelling that matched
    preposition: str = ""  # of the last word
    instrumental: bool = False
    incidental: bool = False  # it describes somebody or something: «к Ирме, нырнувшей за стену»
    level: int | None = None  # «Затемнение 2», «Затемнение второго уровня»
    verbs: tuple[str, ...] = ()  # that they go with, as infinitives
    doer: Doer | None = "author"  # None for another's deed, a plan, a thought or speech
    told_at: tuple[int, int] = (0, 0)  # from the clause of those verbs to the end of their own


class Verdict(Span):
    """Why one candidate was taken or dropped."""

    kind: str
    taken: bool
    reason: str  # in Russian
    override: str | None = None  # the rule that decided in the tagger's place


class Tally(Span):
    """The author's own sum. It is evidence, and never the price."""

    spent: float | None = None
    left: float | None = None  # for a tally that gives only the remainder
    listed: tuple[Action, ...] = ()  # what it names, quoted from the tally itself


class Reading(Frozen):
    actions: tuple[Action, ...] = ()  # in text order
    misses: tuple[NearMiss, ...] = ()
    swaps: tuple[Action, ...] = ()  # what the words of a doubtful action may be instead
    godmod: tuple[Span, ...] = ()  # words that decide for an opponent
    wounds: tuple[Wound, ...] = ()
    cues: tuple[Cue, ...] = ()
    sightings: tuple[Sighting, ...] = Field(default=(), exclude_if=lambda found: not found)
    tally: Tally | None = None
    # With a tally: the action lists that the text allows, likeliest first, until one is chosen.
    rivals: tuple[tuple[Action, ...], ...] = ()
    review: bool = False  # the total may be wrong
    in_character: int = 0  # characters left once out-of-character text is gone
    retorts: bool = False  # it tells what became of an attack on its author
    reflective: bool = False  # the post carries thoughts or feelings
    verdicts: tuple[Verdict, ...] = ()  # filled only on request
    # The post itself, which a card lends to its rulebook. It is never stored with the reading.
    text: str = Field(default="", exclude=True)
    # Set once a second reader has answered.
    readers: Agreement | None = Field(default=None, exclude_if=lambda readers: readers is None)
    # The built-in reader's, where they are not the second reader's.
    other_wounds: tuple[Wound, ...] | None = Field(default=None, exclude_if=lambda w: w is None)
    # For a post about several creatures: what it says of each, beside their actions.
    pack: dict[str, "Reading"] = Field(default={}, exclude_if=lambda pack: not pack)
    strangers: tuple[str, ...] = ()  # subjects that name no creature, whose doer is a guess

    def heard(self, cue: str) -> bool:
        return any(each.name == cue for each in self.cues)
