"""What the tagger knows about each token. The part before `:` names a feature's family."""

from functools import lru_cache

from nlp.lexicon import lexicon
from nlp.post import Candidate, Post, Token, Voice
from nlp.words.morphology import Verb, Word
from nlp.words.names import gender_of

GRAMMEMES = frozenset({"anim", "plur", "Name", "Surn", "Apro", "tran", "intr"})
OBJECTS = (
    "@person @pronoun @zone @body @natural @fang @melee @ranged @shot @ammo @holster @shield "
    "@missile @potion @amulet @door @ground @magic @spell_name @title @ward @curse @shape @beast "
    "@blow @distance @feeling @back @forward @aside @then @again @it_weapon @it_potion @it_amulet "
    "@element себя я сумрак слой кровь кол сила"
)
SORTS = frozenset(OBJECTS.split())
ROOT = 4  # letters in each piece of a lemma


def visible_tokens(post: Post) -> list[Token]:
    return [token for token in post.tokens if token.voice is not Voice.ASIDE]


def describe(post: Post, tokens: list[Token]) -> list[list[str]]:
    heads = {candidate.head: candidate for candidate in post.candidates}
    arguments = {token: each for each in post.candidates for token in each.arguments}
    gender = gender_of(post.scene.actor)
    setting = [f"post:first={post.first_person}"]
    if any(token.markup == "star" for token in tokens):
        setting.append("post:stars")
    if any(gender_of(person) == gender for person in post.scene.others):
        setting.append("post:same_gender")
    return [
        [
            *setting,
            *_word(token),
            *_context(token, gender),
            *_verdict(heads.get(token), arguments.get(token)),
        ]
        for token in tokens
    ]


def _word(token: Token) -> tuple[str, ...]:
    if not token.is_word:
        return (f"mark:{token.norm}",)
    if token.has("@name"):
        return ("pos:name", *(f"class:{key}" for key in sorted(token.keys)))
    return _spelling_and_grammar(token.word, token.verb, token.keys)


@lru_cache(maxsize=100_000)
def _spelling_and_grammar(word: Word, verb: Verb | None, keys: frozenset[str]) -> tuple[str, ...]:
    lemma = verb.lemma if verb else word.lemma
    found = [f"lemma:{lemma}", f"ending:{word.spelling[-2:]}", f"pos:known={word.known}"]
    found += [f"class:{key}" for key in sorted(keys) if key[0] == "@"]
    found += sorted({f"frame:{frame.kind}" for frame in lexicon().frames.get(lemma, ())})
    if verb:
        stem = f"<{lemma.removesuffix('ся').removesuffix('ть')}"
        found += [f"root:{stem[i : i + ROOT]}" for i in range(len(stem) - ROOT + 1)]
        found += [
            f"root:{stem[:3]}",
            f"pos:{verb.form}",
            f"pos:{verb.form}{verb.tense}{verb.person}",
        ]
        found += [
            f"pos:perfective={verb.perfective}",
            f"pos:plural={verb.plural}",
            f"pos:reflexive={lemma[-2:] == 'ся'}",
        ]
    else:
        found += [f"pos:{word.pos}", *(f"case:{case}" for case in sorted(word.cases))]
        found += [f"pos:{tag}" for tag in sorted(word.tags & GRAMMEMES)]
        if (word.pos in ("NPRO", "ADJF") and "Apro" in word.tags) or word.pos == "NPRO":
            found.append(f"form:{word.spelling}")
    return tuple(found)


def _context(token: Token, gender: str) -> list[str]:
    found = [f"voice:{token.voice}{token.markup}"]
    if not token.is_word:
        return found
    own = token.verb.gender if token.verb else token.word.gender
    found += [
        f"who:{token.who}",
        f"doer:{token.doer}{token.verb is not None}",
        f"mood:{token.mood}",
    ]
    if own and not token.has("@name"):
        found.append(f"gender:{'n' if own == 'n' else own == gender}{token.verb is not None}")
    if token.preposition:
        found.append(f"after:{token.preposition}")
    if token.capital:
        found.append(f"shape:capital{token.opens_sentence}")
    if token is token.clause.tokens[0]:
        found.append(f"shape:opens{token.opens_sentence}")
    if token.clause.verb is None:
        found.append("shape:verbless")
    if token.verb:
        found += [*_company(token), f"doer:subject={_subject(token)}"]
    return found


def _subject(verb: Token) -> tuple[bool, bool, bool] | None:
    subject = verb.subject
    if subject is None:
        return None
    return subject.clause is verb.clause, subject.has("@name"), subject.has("@pronoun")


def _company(verb: Token) -> list[str]:
    """The verb's objects by sort, as a parser would give them: «в @zone», «ablt @blade»."""
    found = set()
    for token in verb.clause.tokens:
        if (token.verb is None and token.word.pos not in ("PREP", "CONJ", "ADJF")) or token.has(
            "@name"
        ):
            role = "subject" if token is verb.subject else token.preposition or _case(token)
            found |= {f"with:{role} {sort}" for sort in SORTS.intersection(token.keys)}
            found |= {f"with:{sort}" for sort in SORTS.intersection(token.keys)}
            found.add(f"with:{role}")
    return sorted(found)


def _case(token: Token) -> str:
    return next((case for case in ("accs", "ablt", "datv") if case in token.word.cases), "")


def _verdict(own: Candidate | None, served: Candidate | None) -> list[str]:
    found = [f"rule:in {served.kind}", f"rule:in {served.objection}"] if served else []
    if own:
        shape = (
            "said"
            if own.said
            else "weak"
            if "weak" in own.frame.marks
            else min(len(own.arguments), 2)
        )
        found += [
            f"rule:{own.kind}",
            f"rule:{own.objection}",
            f"rule:{shape} {own.objection is None}",
        ]
        found.append(f"rule:{own.kind} {own.objection is None}")
        found += ["rule:echo"] if own.echoes else []
    return found
