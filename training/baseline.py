"""The simplest reader, to measure the real one against: every known lemma is an action."""

from functools import cache

from models.action import Action
from models.reading import Reading
from nlp.lexicon import lexicon
from nlp.lexicon.frame import NONE
from nlp.words.dictionary import lemma_of, parses
from nlp.words.inflection import WORDS


def lemmatise(text: str) -> list[tuple[int, int, str]]:
    """Plain pymorphy3: the likeliest lemma of each word, with its place."""
    return [(*word.span(), lemma_of(parses(word[0])[0])) for word in WORDS.finditer(text)]


def look_up_lemmas(text: str) -> Reading:
    """Finds the lexicon's words that need no company, and each line that opens with a dash."""
    kinds = _kinds()
    found = [(start, end, kinds[lemma]) for start, end, lemma in lemmatise(text) if lemma in kinds]
    start = 0
    for line in text.splitlines(keepends=True):
        if line.startswith(("—", "–", "-")):
            found.append((start, start + len(line), "speak"))
        start += len(line)
    return Reading(actions=tuple(Action(kind=k, start=s, end=e) for s, e, k in sorted(found)))


@cache
def _kinds() -> dict[str, str]:
    return {
        word: frame.kind
        for word, frames in lexicon().frames.items()
        for frame in frames
        if not frame.needs and "weak" not in frame.marks and frame.kind != NONE
    }
