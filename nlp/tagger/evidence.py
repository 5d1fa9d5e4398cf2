"""What the fight so far says of each word: who did such a thing last, and whose it is."""

from collections import defaultdict
from collections.abc import Iterable

from models.scene import Scene
from nlp.lexicon import lexicon
from nlp.lexicon.frame import NONE
from nlp.post import Candidate, Token
from nlp.words.cache import per_word
from nlp.words.inflection import WORDS
from nlp.words.morphology import Word, look_up
from nlp.words.spelling import plain

CONTENT = ("NOUN", "ADJF")


class Evidence:
    def __init__(self, scene: Scene) -> None:
        self._by_key: dict[str, set[str]] = defaultdict(set)
        self.setting = ["previous:given"] * bool(scene.previous) + ["past:given"] * bool(scene.past)
        for key, feature in _of_text(scene.previous):
            self._by_key[key].add(feature)
        actor = scene.actor.name
        for action in scene.past:
            side = "own" if action.by == actor else "open" if action.target == actor else "other"
            self._by_key[f"={action.kind}"].add(f"past:kind {side}")
            self._note([action.tool or ""], f"past:tool {side}")
        for person in (scene.actor, *scene.others):
            self._note(person.arms, f"arms:own={person is scene.actor}")
        self._note((thing.name for thing in scene.gear if thing.in_hand), "arms:in hand")

    def about(self, token: Token, candidate: Candidate | None) -> list[str]:
        if not token.is_word or token.has("@name"):
            return []
        keys = [_key(token.word), *_sorts(token.word), f"={candidate.kind}" if candidate else ""]
        keys += [token.mention.spell or ""] if token.mention else []
        return sorted({feature for key in keys for feature in self._by_key.get(key, ())})

    def _note(self, names: Iterable[str], feature: str) -> None:
        for name in filter(None, names):
            for word in _words(name):
                for key in (name, _key(word), *_sorts(word)):
                    self._by_key[key].add(feature)


def _words(text: str) -> list[Word]:
    words = (_word(spelling) for spelling in WORDS.findall(text))
    return [word for word in words if word.mostly_verb or word.pos in CONTENT]


@per_word
def _word(spelling: str) -> Word:
    return look_up(plain(spelling))


def _key(word: Word) -> str:
    return word.verb.lemma if word.verb and word.mostly_verb else word.lemma


def _sorts(word: Word) -> list[str]:
    """«клинок» retells «меч», and «ствол» «пистолет»."""
    return [sort for sort in ("@blade", "@club", "@ranged") if sort in word.other_keys]


def _of_text(text: str) -> set[tuple[str, str]]:
    """Word by word: reading the previous post in full would double the cost of each post."""
    return {pair for word in _words(text) for pair in _of_word(word)}


@per_word
def _of_word(word: Word) -> tuple[tuple[str, str], ...]:
    key = _key(word)
    frames = [frame for frame in lexicon().frames.get(key, ()) if frame.kind != NONE]
    found = [
        (f"={frame.kind}", f"previous:kind {bool(frame.needs) or 'weak' in frame.marks}")
        for frame in frames
    ]
    if word.mostly_verb:
        return (*found, (key, "previous:verb"))
    if word.animate or "@person" in word.other_keys:  # an epithet that acted there is its author's
        return (*found, (key, f"previous:person {bool(word.as_subject)}"))
    sorts = ((sort, "previous:sort") for sort in _sorts(word))
    return (*found, *sorts, (key, f"previous:{word.pos}"))
