"""The spaCy pipeline: a blank Russian one, with a registered component for each stage."""

from collections.abc import Callable, Iterable
from functools import cache
from threading import Lock

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from models.scene import Scene
from nlp.post import Post
from nlp.stages.clauses import split_clauses
from nlp.stages.ellipses import find_ellipses
from nlp.stages.frames import match_frames
from nlp.stages.godmod import find_godmod
from nlp.stages.mentions import find_mentions
from nlp.stages.moods import mark_moods
from nlp.stages.repeats import merge_repeats
from nlp.stages.speech import find_speech
from nlp.stages.subjects import find_subjects
from nlp.stages.tokens import split_tokens
from nlp.stages.verdicts import judge_candidates
from nlp.stages.voices import mark_voices
from nlp.tagger.decisions import consult_tagger

Stage = Callable[[Post], None]
STAGES: dict[str, Stage] = {
    "voices": mark_voices,
    "clauses": split_clauses,
    "mentions": find_mentions,
    "subjects": find_subjects,
    "moods": mark_moods,
    "frames": match_frames,
    "speech": find_speech,
    "verdicts": judge_candidates,
    "repeats": merge_repeats,
    "ellipses": find_ellipses,
    "godmod": find_godmod,
    "tagger": consult_tagger,
}
_lock = Lock()  # spaCy's vocabulary is not thread-safe


def analyse(text: str, scene: Scene, *, without: Iterable[str] = ()) -> Post:
    """Runs the post through every stage but those named."""
    post = Post(text, scene)
    with _lock:
        language = pipeline()
        split_tokens(post)
        # Without the zone, the vocabulary would keep every word that anyone ever typed.
        with language.memory_zone():
            language(_doc(language, post), disable=list(without))
    return post


@cache
def pipeline() -> Language:
    language = spacy.blank("ru")
    # Word shapes and the like are slow to compute, and nothing here uses them.
    language.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
    for name, stage in STAGES.items():
        Language.component(f"sekundant_{name}", func=_component(stage))
        language.add_pipe(f"sekundant_{name}", name=name)
    return language


def _component(stage: Stage) -> Callable[[Doc], Doc]:
    def run(doc: Doc) -> Doc:
        stage(doc.user_data["post"])
        return doc

    return run


def _doc(language: Language, post: Post) -> Doc:
    return Doc(
        language.vocab, words=[token.norm for token in post.tokens], user_data={"post": post}
    )
