"""What the tagger knows about each token. The part before `:` names a feature's family."""

from collections import defaultdict

from nlp.details.actions import AIMED
from nlp.details.aim import zone_of
from nlp.details.amounts import count_of
from nlp.details.scope import scope_of
from nlp.details.weapons import tool_of
from nlp.lexicon import lexicon
from nlp.lexicon.frame import NONE
from nlp.post import Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.speech import attribution_of
from nlp.stages.subjects import WIELDED
from nlp.tagger.evidence import Evidence
from nlp.words.cache import per_word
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
    gender, evidence = gender_of(post.scene.actor), Evidence(post.scene)
    setting = [f"post:first={post.first_person}", *evidence.setting]
    if any(token.markup == "star" for token in tokens):
        setting.append("post:stars")
    if any(gender_of(person) == gender for person in post.scene.others):
        setting.append("post:same_gender")
    if not any(token.who is Who.AUTHOR for token in tokens):
        setting.append("post:unnamed")
    links, godmod = _links(post, tokens), set(post.godmod)
    details, described = _details(post), []
    for token in tokens:
        features = [*setting, *_word(token), *_context(token, gender), *links.get(token, ())]
        features += _verdict(heads.get(token), arguments.get(token))
        features += evidence.about(token, heads.get(token))
        if token.verb or token in heads:
            features += _place(token, tokens[-1])
            features += ["rule:godmod"] * (token.clause in godmod)
            features += [f"rule:wound {post.wounds.get(token.clause, False)}"]
        if token in details:
            features += details[token]
        if token.subject:
            features += [f"subject:{each}" for each in evidence.about(token.subject, None)]
            features += [f"subject:{each}" for each in links.get(token.subject, ())]
        described.append(features)
    return described


def _details(post: Post) -> dict[Token, list[str]]:
    """What the rules read of each attack, for the tagger to confirm or to better."""
    taken = {each.head for each in post.taken()}
    found = {}
    for each in post.candidates:
        if each.kind in AIMED and each.objection in (None, Objection.UNLIKELY):
            scope = scope_of(post, each, taken)
            tool = tool_of(post, each, scope)
            found[each.head] = [
                f"rule:zone {zone_of(post, each, scope)}",
                f"rule:means {tool.means} {tool.name is not None}",
                f"rule:count {min(count_of(post, each, scope), 4)}",
            ]
    return found


def _place(token: Token, last: Token) -> list[str]:
    """A post opens with the opponent's move, and ends with the author's."""
    return [
        f"place:{min(token.sentence, 4)} from the start",
        f"place:{min(last.sentence - token.sentence, 4)} from the end",
        f"place:first line={token.line == 0} last={token.line == last.line}",
    ]


def _links(post: Post, tokens: list[Token]) -> dict[Token, list[str]]:
    """Ties between distant words, which a recurrent network is poor at keeping."""
    links: dict[Token, list[str]] = defaultdict(list)
    latest: dict[str, Candidate] = {}
    for each in (each for each in post.candidates if each.kind != NONE):
        if earlier := latest.get(each.kind):
            gap = min(each.head.sentence - earlier.head.sentence, 3)
            links[each.head].append(f"again:after {gap} {earlier.objection is None}")
            links[earlier.head].append(f"again:before {gap} {each.objection is None}")
        latest[each.kind] = each
    for each in (each for each in post.candidates if each.said and not each.call):
        links[each.head] += _speaker(post, each.said)
    seen: dict[str, Token] = {}
    for token in tokens:
        if token.has("@person", *WIELDED) and not token.has("@name"):
            if first := seen.get(token.lemma):
                links[token].append(f"again:word {token.has('@person')} {_role(first)}")
            seen[token.lemma] = token
    return links


def _speaker(post: Post, said: list[Token]) -> list[str]:
    """The words that tell who speaks may come only after a long speech."""
    found = [f"speech:names {token.who}" for token in said if token.has("@name")]
    found.append(f"speech:length {min(len(said).bit_length(), 6)}")
    verb = attribution_of(post, said)
    if verb is None or verb.verb is None:
        return [*found, "speech:unattributed"]
    agrees = verb.verb.gender in ("", gender_of(post.scene.actor))
    found += [f"speech:by {verb.doer} {_subject(verb)}", f"speech:agrees {agrees}"]
    return [*found, f"speech:aloud {verb.has('@say')}"]


def _role(noun: Token) -> str:
    verb = noun.clause.verb
    return f"{verb.subject is noun} {verb.doer}" if verb else "verbless"


def _word(token: Token) -> tuple[str, ...]:
    if not token.is_word:
        return (f"mark:{token.norm}",)
    if token.has("@name"):
        return ("pos:name", *(f"class:{key}" for key in sorted(token.keys)))
    return _spelling_and_grammar(token.word, token.verb, token.keys)


@per_word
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
        found += [f"subject:{key}" for key in _subject_sorts(token)]
    return found


def _subject(verb: Token) -> tuple[bool, bool, bool] | None:
    subject = verb.subject
    if subject is None:
        return None
    return subject.clause is verb.clause, subject.has("@name"), subject.has("@pronoun")


def _subject_sorts(verb: Token) -> list[str]:
    subject = verb.subject
    if subject is None or subject.has("@name"):
        return []
    return [subject.lemma, *sorted(SORTS.intersection(subject.keys))]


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
