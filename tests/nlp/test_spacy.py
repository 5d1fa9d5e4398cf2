"""The reader as a spaCy user meets it."""

import re

import pytest

import nlp
from models.scene import Thing

TEXT = "Марго стреляет. Я отпрыгиваю и бью её мечом в голову!\n— Сдавайся!\nИтого: 3 + 3 + 1 = 7"


@pytest.fixture(scope="module")
def language():
    return nlp.language()


def test_the_pipeline_gives_the_actions_as_spans(language):
    actions = language("Отпрыгиваю и дважды стреляю в ногу.").spans["actions"]
    assert [(span.text, span.label_) for span in actions] == [
        ("Отпрыгиваю", "jump"),
        ("стреляю", "shoot"),
    ]
    assert (actions[1]._.action.count, actions[1]._.action.zone) == (2, "limb")


def test_the_doc_carries_what_the_stages_find(language, scene):
    doc = language.make_doc(TEXT)
    doc._.scene = scene.but(gear=(Thing(name="меч", use="blade"),))
    doc = language(doc)
    assert doc.text == TEXT
    assert [sentence.text.strip() for sentence in doc.sents][:3] == [
        "Марго стреляет.",
        "Я отпрыгиваю и бью её мечом в голову!",
        "— Сдавайся!",
    ]
    assert [(token.lemma_, token.pos_) for token in doc if token.text == "бью"] == [
        ("бить", "VERB")
    ]
    assert [(ent.text, ent.label_) for ent in doc.ents] == [("Марго", "PERSON"), ("мечом", "GEAR")]
    assert [span.text for span in doc.spans["speech"]] == ["Сдавайся!"]
    assert [span.text for span in doc.spans["tally"]] == ["Итого: 3 + 3 + 1 = 7"]
    assert doc._.reading == nlp.read(TEXT, doc._.scene)


def test_several_posts_go_through_pipe(language):
    docs = language.pipe(["Приседаю.", "", "Встаю."])
    assert [[span.label_ for span in doc.spans["actions"]] for doc in docs] == [
        ["crouch"],
        [],
        ["stand"],
    ]


def test_an_entity_ruler_teaches_it_a_spell():
    language = nlp.language()
    ruler = language.add_pipe("entity_ruler", first=True)
    ruler.add_patterns([{"label": "SPELL", "pattern": [{"LOWER": "хмарь"}]}])
    (action,) = language("Бросаю в него хмарь.")._.reading.actions
    assert (action.kind, action.name) == ("cast", "хмарь")


def test_the_drawing_keeps_a_post_and_a_caption_as_text(scene):
    text = "Бью <script>alert(1)</script> кулаком."
    page = nlp.draw(text, nlp.read(text, scene), {"strike": "<i>удар</i>"})
    assert "&lt;i&gt;удар&lt;/i&gt;" in page
    assert not re.search("<script|<i>", page)
