"""The same answer however the text is typed, and an answer for any text at all."""

import subprocess
import sys
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.scene import Person, Scene, Taught, Term, Thing
from nlp import read

POST = (
    "Её клинок свистит над ухом. Я отпрыгиваю, достаю тяжёлый пистолет и дважды стреляю ей в шею.\n"
    "— Стой, ведьма! — кричу я и кастую «Фриз»."
)
RETYPINGS: dict[str, Callable[[str], str]] = {
    "as it is": str,
    "no ё": lambda text: text.replace("ё", "е"),
    "capitals": str.upper,
    "no capitals": str.lower,
    "look-alikes": lambda text: text.translate(str.maketrans("аеорсух", "aeopcyx")),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "hyphens": lambda text: text.replace("—", "-"),
    "double hyphens": lambda text: text.replace("—", "--"),
    "en dashes": lambda text: text.replace("—", "–"),
    "straight quotes": lambda text: text.replace("«", '"').replace("»", '"'),
    "curly quotes": lambda text: text.replace("«", "„").replace("»", "“"),
    "emoji": lambda text: text.replace(" и ", " 🔥 и ").replace(".", " 😈."),
    "stretched": lambda text: text.replace("стреляю", "стреляяяяю").replace("пры", "прыыы"),
    "stress marks": lambda text: text.replace("стреляю", "стреля\u0301ю"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "windows lines": lambda text: text.replace("\n", "\r\n"),
}
WORDS = "я она Марго не бью стреляю кастую Щит нож его 2 шага в на ход атака"
PIECES = [*WORDS.split(), *'—-«»"*~().,!?:\n', "((", "//"]
RICH = Scene(
    actor=Person(name="Антон"),
    others=(Person(name="Марго"),),
    gear=(Thing(name="нож"), Thing(name="?")),
    spells=(Term(name="щит"),),
    cues=(Term(name="в шею"),),
    taught=(Taught(phrase="ход", kind="dance"),),
    previous="Бью.",
)


@pytest.mark.parametrize("name", RETYPINGS)
def test_typing_does_not_change_the_reading(name: str, scene: Scene) -> None:
    actions = read(RETYPINGS[name](POST), scene).actions
    assert [(a.kind, a.count, a.zone, a.words, a.name) for a in actions] == [
        ("jump", 1, None, None, None),
        ("draw", 1, None, None, None),
        ("shoot", 2, "neck", None, None),
        ("speak", 1, None, 2, None),
        ("cast", 1, None, None, "фриз"),
    ]


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map(" ".join))
def test_every_span_quotes_the_text(text: str) -> None:
    reading = read(text, RICH, explain=True)
    missed = [miss.action for miss in reading.misses]
    for span in (
        *reading.actions,
        *missed,
        *reading.godmod,
        *reading.wounds,
        *reading.cues,
        *reading.verdicts,
    ):
        assert 0 <= span.start < span.end <= len(text)
        assert span.quote == text[span.start : span.end]
    assert [a.start for a in reading.actions] == sorted(a.start for a in reading.actions)
    assert 0 <= reading.in_character <= len(text)


def test_the_longest_post_is_read_to_its_end(scene: Scene) -> None:
    text = ("Над городом медленно плывут облака. " * 1000)[:32_700] + ". Я стреляю в Марго."
    assert [action.quote for action in read(text, scene).actions] == ["стреляю"]


def test_threads_get_the_same_readings(scene: Scene) -> None:
    texts = [retype(POST) for retype in RETYPINGS.values()]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda text: read(text, scene), texts))
    assert together == [read(text, scene) for text in texts]


def test_importing_the_package_does_not_load_spacy() -> None:
    code = "import sys, nlp; print('spacy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], encoding="utf-8") == "False\n"
