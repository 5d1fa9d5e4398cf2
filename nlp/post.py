"""A post while it is being read: a spaCy `Doc`, and the stages' working notes on its tokens.

The notes are plain slots because the rules look at them thousands of times a post, and a spaCy
extension attribute is many times slower. What a stage concludes, it writes to the `Doc`.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from operator import attrgetter

from spacy.tokens import Doc, Span

from models.action import Kind, Means, Zone
from models.reading import Tally
from models.scene import Scene, Thing
from nlp.lexicon.frame import NONE, Frame
from nlp.words.morphology import Verb, Word


class Voice(StrEnum):
    NARRATION = auto()
    SPEECH = auto()
    THOUGHT = auto()
    ASIDE = auto()  # out of character, or ignored by the chat's markup


class Who(StrEnum):
    NOBODY = auto()
    AUTHOR = auto()
    PROBABLY_AUTHOR = auto()  # an epithet or pronoun that would fit someone else too
    OTHER = auto()
    OWN_THING = auto()  # the author's weapon or limb
    THING = auto()


class Objection(StrEnum):
    """Why a candidate is no action."""

    FIGURE = auto()
    NOT_NARRATION = auto()
    OTHER = auto()
    MENTION = auto()
    NEGATION = auto()
    INTENTION = auto()
    CONDITION = auto()
    MEMORY = auto()
    INVOLUNTARY = auto()
    REPEAT = auto()
    SUPPRESSED = auto()
    UNLIKELY = auto()


AUTHORS = frozenset({Who.AUTHOR, Who.PROBABLY_AUTHOR})
_START = attrgetter("start")


@dataclass(slots=True, eq=False)
class Clause:
    tokens: list["Token"] = field(default_factory=list)  # words only
    opener: str = ""  # the punctuation mark before it
    verb: "Token | None" = None
    before: "Clause | None" = None  # within the sentence
    after: "Clause | None" = None

    def has(self, *keys: str) -> bool:
        return any(token.has(*keys) for token in self.tokens)

    def earlier(self, limit: int = 8) -> Iterator["Clause"]:
        clause = self.before
        while clause and limit:
            yield clause
            clause, limit = clause.before, limit - 1

    def later(self, limit: int = 8) -> Iterator["Clause"]:
        clause = self.after
        while clause and limit:
            yield clause
            clause, limit = clause.after, limit - 1


@dataclass(slots=True, eq=False)
class Mention:
    """A spell or a piece of gear that the post names."""

    tokens: list["Token"]
    spelling: str  # in the nominative
    spell: str | None = None  # the scene's name for it
    thing: Thing | None = None


@dataclass(slots=True, eq=False)
class Token:
    index: int  # among the post's words and marks
    place: int  # in the `Doc`, which also holds spaces and emoji
    start: int
    end: int
    norm: str
    word: Word
    is_word: bool
    capital: bool
    line: int
    keys: frozenset[str] = frozenset()
    verb: Verb | None = None
    voice: Voice = Voice.NARRATION
    markup: str = ""  # dash, quote, title, star or bracket
    sentence: int = 0
    opens_sentence: bool = False
    clause: Clause = field(default_factory=Clause)
    preposition: str = ""
    mention: Mention | None = None
    person: str | None = None  # the scene's name for the character that it names
    namesakes: tuple[str, ...] = ()  # or the characters whom it fits alike
    who: Who = Who.NOBODY  # whom it names
    doer: Who = Who.NOBODY  # for a verb, whose deed it is
    subject: "Token | None" = None
    antecedent: "Token | None" = None  # for a pronoun, the thing that it may stand for
    mood: Objection | None = None  # for a verb, why it tells no fact

    @property
    def lemma(self) -> str:
        return self.verb.lemma if self.verb else self.word.lemma

    def has(self, *keys: str) -> bool:
        return not self.keys.isdisjoint(keys)

    def is_form(self, *forms: str) -> bool:
        return self.verb is not None and self.verb.form in forms

    def has_epithet_form(self) -> bool:
        """An adjective that may be part of a spell's name: «ледяной», but not «свой»."""
        is_adjective = self.word.pos in ("ADJF", "PRTF") and self.word.tags.isdisjoint(
            {"Apro", "Anum"}
        )
        return is_adjective and not self.has("@not_title", "@person")

    def in_case(self, case: str) -> bool:
        """In this case, with no preposition. A word that cannot be parsed fits any."""
        cases = self.word.cases
        return not self.preposition and (case in cases or not cases or not self.word.known)


@dataclass(frozen=True, slots=True)
class Hints:
    """The tagger's guesses at the details."""

    zones: Mapping[Zone | None, float] = field(default_factory=dict)
    means: Means | None = None
    armed: bool | None = None  # done with a thing, and not with the bare body
    counts: tuple[float, ...] = ()  # the probabilities of once, twice and so on


@dataclass(slots=True, eq=False)
class Candidate:
    """Words that may name an action."""

    head: Token
    frame: Frame
    arguments: list[Token] = field(default_factory=list)
    objection: Objection | None = None
    fixed: bool = False  # the scene settles it, so the tagger has no say
    said: list[Token] = field(default_factory=list)  # the words of direct speech or a call
    call: str | None = None
    retellings: list["Candidate"] = field(default_factory=list)
    echoes: "Candidate | None" = None  # the deed whose verb this one leaves out
    override: str | None = None  # the name of the rule that decided in the tagger's place
    belief: float = 1.0  # the probability that it is an action
    chances: dict[str, float] = field(default_factory=dict)  # the tagger's, by kind
    hints: Hints = field(default_factory=Hints)
    learned: bool = False  # the tagger's find, and not the lexicon's

    @property
    def kind(self) -> str:
        return self.frame.kind

    @property
    def is_own(self) -> bool:
        """An action that the chat's rules have added."""
        return self.fixed and self.kind not in (NONE, *Kind)


@dataclass(slots=True, eq=False)
class Post:
    doc: Doc
    text: str
    scene: Scene
    tokens: list[Token] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    utterances: list[list[Token]] = field(default_factory=list)
    cues: list[tuple[str, list[Token]]] = field(default_factory=list)
    taught: list[tuple[str | None, list[Token]]] = field(default_factory=list)
    first_person: bool = False
    candidates: list[Candidate] = field(default_factory=list)
    godmod: list[Clause] = field(default_factory=list)
    wounds: dict[Clause, Zone | None] = field(default_factory=dict)
    tally: Tally | None = None
    confidence: float = 1.0  # the probability that no action is missed or invented

    def before(self, token: Token, count: int) -> list[Token]:
        """The tokens before this one, nearest first."""
        return self.tokens[max(0, token.index - count) : token.index][::-1]

    def after(self, token: Token, count: int) -> list[Token]:
        return self.tokens[token.index + 1 : token.index + 1 + count]

    def span(self, tokens: Sequence[Token], label: str = "") -> Span:
        places = [token.place for token in tokens]
        return Span(self.doc, min(places), max(places) + 1, label)

    def mark(self, group: str, runs: Iterable[Sequence[Token]]) -> None:
        self.doc.spans[group] = [self.span(tokens, group) for tokens in runs]

    def within(self, start: int, end: int) -> list[Token]:
        """The tokens that begin between two places in the text."""
        first, last = (bisect_left(self.tokens, at, key=_START) for at in (start, end))
        return self.tokens[first:last]

    def set_candidates(self, candidates: Iterable[Candidate]) -> None:
        """The stages count on the order of the text."""
        self.candidates = sorted(candidates, key=lambda candidate: candidate.head.index)

    def taken(self) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.objection is None]
