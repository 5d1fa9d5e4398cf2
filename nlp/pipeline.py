"""The spaCy pipeline: our tokenizer, and a registered component for each stage."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from threading import Lock

from spacy.attrs import IS_SPACE, LOWER
from spacy.lang.ru import Russian
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from models.scene import Person, Scene
from nlp.arbiter.decisions import consult_tagger
from nlp.post import Post
from nlp.report import publish
from nlp.stages.clauses import split_clauses
from nlp.stages.ellipses import find_ellipses
from nlp.stages.entries import list_entries
from nlp.stages.frames import match_frames
from nlp.stages.godmod import find_godmod
from nlp.stages.mentions import find_mentions
from nlp.stages.moods import mark_moods
from nlp.stages.people import find_people
from nlp.stages.repeats import merge_repeats
from nlp.stages.speech import find_speech
from nlp.stages.subjects import find_subjects
from nlp.stages.tally import find_tally
from nlp.stages.techniques import settle_techniques
from nlp.stages.tokens import read_words, tokenizer
from nlp.stages.verdicts import judge_candidates
from nlp.stages.voices import mark_asides, mark_voices
from nlp.stages.wholes import settle_wholes
from nlp.stages.wounds import find_wounds

Stage = Callable[[Post], None]
STAGES: dict[str, Stage] = {
    "words": read_words,
    "asides": mark_asides,
    "tally": find_tally,
    "voices": mark_voices,
    "clauses": split_clauses,
    "people": find_people,
    "mentions": find_mentions,
    "entries": list_entries,
    "subjects": find_subjects,
    "moods": mark_moods,
    "frames": match_frames,
    "speech": find_speech,
    "verdicts": judge_candidates,
    "repeats": merge_repeats,
    "ellipses": find_ellipses,
    "godmod": find_godmod,
    "wounds": find_wounds,
    "tagger": consult_tagger,
    "techniques": settle_techniques,
    "wholes": settle_wholes,
    "report": publish,
}
_SURROGATE = re.compile("[\ud800-\udfff]")  # spaCy stores strings as UTF-8, which has none
_lock = Lock()  # spaCy's vocabulary is not thread-safe


def language() -> Language:
    # spaCy's other word attributes are slow to compute, and no stage uses them.
    vocab = Vocab(lex_attr_getters={LOWER: str.lower, IS_SPACE: str.isspace})
    made = Russian(vocab, create_tokenizer=lambda made: tokenizer(made.vocab))
    for name in STAGES:
        made.add_pipe(f"sekundant_{name}", name=name)
    return made


@contextmanager
def analysed(text: str, scene: Scene, *, without: Iterable[str] = ()) -> Iterator[Doc]:
    """The post after every stage but those named. The `Doc` is good only inside the block."""
    # Without the zone, the vocabulary would keep every word that anyone ever typed.
    with _lock, _shared().memory_zone():
        doc = _shared().make_doc(_SURROGATE.sub("\ufffd", text))
        doc._.scene = scene
        yield _shared()(doc, disable=list(without))


def _component(stage: Stage) -> Callable[[Doc], Doc]:
    def run(doc: Doc) -> Doc:
        if doc._.post is None:
            doc._.post = Post(doc, doc.text, doc._.scene or Scene(actor=Person(name="Автор")))
        stage(doc._.post)
        return doc

    return run


_shared = cache(language)
for _name in ("scene", "post", "reading"):
    Doc.set_extension(_name, default=None)
Span.set_extension("action", default=None)
for _name, _stage in STAGES.items():
    Language.component(f"sekundant_{_name}", func=_component(_stage))
