"""Retells a labelled post in other words, so that the tagger learns its pattern."""

from random import Random

from models.action import Action
from nlp.lexicon import lexicon
from nlp.pipeline import analyse
from nlp.post import Post, Token, Voice
from nlp.words.dictionary import Parse, from_dictionary, lemma_of, parses
from training.labels import Labelled

VERSIONS = 3
NOUN_CLASSES = (
    "blade",
    "club",
    "ranged",
    "potion",
    "amulet",
    "limb",
    "torso",
    "face",
    "head",
    "missile",
    "beast",
    "enemy",
)
VERB_FORM = {
    "1per",
    "2per",
    "3per",
    "sing",
    "plur",
    "past",
    "pres",
    "futr",
    "masc",
    "femn",
    "neut",
    "VERB",
    "GRND",
    "INFN",
}
PRONOUNS = {
    "m": {"меня": "его", "мне": "ему", "мной": "ним"},
    "f": {"меня": "её", "мне": "ей", "мной": "ней"},
}
Edits = dict[Token, str]


def versions_of(labelled: Labelled) -> list[Labelled]:
    """The post itself, and its retellings. They depend on nothing but the post."""
    random = Random(labelled.id)
    post = analyse(labelled.text, labelled.scene, without=["tagger"])
    versions = [labelled]
    for _ in range(VERSIONS - 1):
        edits = _other_verbs(post, labelled, random) | _other_nouns(post, random)
        if post.first_person and random.random() < 0.3:
            edits = _in_third_person(post, edits, random)
        edits = _carelessly(post, edits) if random.random() < 0.15 else _with_capitals(edits)
        versions.append(_rewritten(labelled, edits))
    return versions


def _other_verbs(post: Post, labelled: Labelled, random: Random) -> Edits:
    """The heads of one frame can stand in for each other, in a deed and in a mere mention."""
    edits = {}
    for candidate in post.candidates:
        head = candidate.head
        label = next((a.kind for a in labelled.actions if a.start <= head.start < a.end), None)
        is_vague = "weak" in candidate.frame.marks or label not in (None, candidate.kind)
        if head.verb and head.word.known and not is_vague and random.random() < 0.5:
            heads = [word for word in candidate.frame.heads if word[0] != "@"]
            forms = (_verb_like(head, word) for word in random.sample(heads, min(len(heads), 5)))
            if form := next(filter(None, forms), None):
                edits[head] = form
    return edits


def _verb_like(token: Token, lemma: str) -> str | None:
    model, other = (
        _parse(token.word.spelling, token.verb.lemma if token.verb else ""),
        _parse(lemma, lemma),
    )
    if (
        not model
        or not other
        or model.tag.aspect != other.tag.aspect
        or model.tag.POS not in VERB_FORM
    ):
        return None
    form = other.inflect(VERB_FORM & model.tag.grammemes)
    return str(form.word) if form and "impr" not in model.tag else None


def _other_nouns(post: Post, random: Random) -> Edits:
    edits: Edits = {}
    for token in post.tokens:
        group = next((name for name in NOUN_CLASSES if token.has(f"@{name}")), None)
        if group and token.word.pos == "NOUN" and not token.mention and random.random() < 0.4:
            lemma = random.choice(sorted(lexicon().members[group]))
            model, other = _parse(token.word.spelling, token.word.lemma), _parse(lemma, lemma)
            if model and other and model.tag.gender == other.tag.gender and model.tag.case:
                form = other.inflect({model.tag.case, model.tag.number})
                edits |= {token: str(form.word)} if form else {}
    return edits


def _parse(word: str, lemma: str) -> Parse | None:
    return next((p for p in parses(word) if lemma_of(p) == lemma and from_dictionary(p)), None)


def _in_third_person(post: Post, edits: Edits, random: Random) -> Edits:
    actor = post.scene.actor
    gender = actor.gender or "m"
    titles = [
        actor.name,
        actor.name,
        *{"m": ("он", "маг", "парень"), "f": ("она", "девушка")}[gender],
    ]
    retold = dict(edits)
    for token in post.tokens:
        if token.voice is not Voice.NARRATION:
            continue
        if token.norm == "я":
            retold[token] = random.choice(titles)
        elif token.norm in PRONOUNS[gender] or token.has("мой"):
            retold[token] = PRONOUNS[gender].get(token.norm, PRONOUNS[gender]["меня"])
        elif token.verb and token.verb.person == 1:
            first = next(
                (p for p in parses(edits.get(token, token.word.spelling)) if "1per" in p.tag), None
            )
            third = first.inflect({"3per"}) if first else None
            retold[token] = str(third.word) if third else token.norm
    return retold


def _carelessly(post: Post, edits: Edits) -> Edits:
    """No commas and no capitals."""
    commas = {t: "" for t in post.tokens if t.norm == "," and t.voice is Voice.NARRATION}
    return {
        token: edits.get(token, token.norm).lower() for token in post.tokens if token.is_word
    } | commas


def _with_capitals(edits: Edits) -> Edits:
    return {
        token: new[:1].upper() + new[1:] if token.capital else new for token, new in edits.items()
    }


def _rewritten(labelled: Labelled, edits: Edits) -> Labelled:
    text, actions = labelled.text, list(labelled.actions)
    for token in sorted(edits, key=lambda token: -token.start):
        new = edits[token]
        text = text[: token.start] + new + text[token.end :]
        actions = [
            _shifted(action, token.end, len(new) - (token.end - token.start)) for action in actions
        ]
    return Labelled(
        labelled.id,
        labelled.source,
        text,
        labelled.scene,
        tuple(actions),
        labelled.godmod,
        labelled.sealed,
    )


def _shifted(action: Action, place: int, by: int) -> Action:
    return action.but(
        start=action.start + by * (action.start >= place),
        end=action.end + by * (action.end >= place),
    )
