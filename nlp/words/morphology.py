"""Everything that a word can be, before its context chooses."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from nlp.lexicon import lexicon
from nlp.words.cache import per_word
from nlp.words.dictionary import LONGEST_WORD, Parse, from_dictionary, is_proper, lemma_of, parses
from nlp.words.spelling import CYRILLIC
from nlp.words.typos import nearest_lemma, respelled

Form = Literal["finite", "gerund", "infinitive", "participle", "passive", "imperative"]
FORMS: dict[str, Form] = {
    "VERB": "finite",
    "GRND": "gerund",
    "INFN": "infinitive",
    "PRTF": "participle",
    "PRTS": "passive",
}
SAME_CASE = {"gen2": "gent", "acc2": "accs", "loc2": "loct", "voct": "nomn"}
GENDERS = {"masc": "m", "femn": "f", "neut": "n"}
RARE = 0.03  # a parse less likely than this is noise, unless the lexicon has its lemma


@dataclass(frozen=True, slots=True)
class Verb:
    lemma: str
    form: Form
    person: int  # 0 in the past tense
    gender: str
    plural: bool
    tense: str
    perfective: bool
    transitive: bool


@dataclass(frozen=True, slots=True)
class Word:
    spelling: str = ""  # with a typo mended
    lemma: str = ""
    pos: str = "PNCT"
    tags: frozenset[str] = frozenset()  # the grammemes of the likeliest parse that is no verb
    cases: frozenset[str] = frozenset()
    gender: str = ""
    as_subject: frozenset[str] = frozenset()  # m, f, n or plural, for each nominative parse
    animate: bool = False
    verb: Verb | None = None
    mostly_verb: bool = False
    verb_keys: frozenset[str] = frozenset()  # lemmas, and `@class` for each class they are in
    other_keys: frozenset[str] = frozenset()
    known: bool = True
    negated: bool = False  # «нестала»


@per_word
def look_up(spelling: str) -> Word:
    if not CYRILLIC.search(spelling) or len(spelling) > LONGEST_WORD:
        pos = "NUMB" if spelling.isdecimal() else "LATN" if spelling[:1].isalpha() else "PNCT"
        return Word(spelling, spelling, pos, other_keys=lexicon().keys([spelling]))
    found = parses(spelling)
    if from_dictionary(found[0]):
        return _word(spelling, found)
    return replace(_unknown(spelling, found), known=False)


def _unknown(spelling: str, guesses: list[Parse]) -> Word:
    if listed := [guess for guess in guesses if lemma_of(guess) in lexicon().words]:
        return _word(spelling, listed)
    if spelling in lexicon().words:
        return _word(spelling, guesses)
    if spelling.startswith("не") and (rest := look_up(spelling[2:])).known and rest.verb:
        return replace(rest, negated=True)
    if mended := respelled(spelling):
        return _word(mended, parses(mended))
    for guess in guesses:
        if meant := nearest_lemma(lemma_of(guess)):
            return _word(spelling, [guess._replace(normal_form=meant)])
    return _word(spelling, guesses)


def _word(spelling: str, found: list[Parse]) -> Word:
    found = [parse for parse in found if _is_plausible(parse)] or found
    verbs = sorted((p for p in found if p.tag.POS in FORMS), key=_verb_rank)
    others = sorted((p for p in found if p.tag.POS not in FORMS), key=is_proper)
    best = (others or verbs)[0]
    cases = (SAME_CASE.get(p.tag.case, str(p.tag.case)) for p in found if p.tag.case)
    return Word(
        spelling=spelling,
        lemma=lemma_of(best),
        pos=str(best.tag.POS or "UNKN"),
        tags=_shared(frozenset(map(str, best.tag.grammemes))),
        cases=_shared(frozenset(cases)),
        gender=GENDERS.get(best.tag.gender, ""),
        as_subject=_shared(frozenset(_agreement(p) for p in others if p.tag.case == "nomn")),
        animate=any("anim" in parse.tag for parse in others if lemma_of(parse) == lemma_of(best)),
        verb=_verb(verbs[0]) if verbs else None,
        mostly_verb=bool(verbs) and (not others or _verb_wins(verbs[0], found[0])),
        verb_keys=lexicon().keys([spelling, *map(lemma_of, verbs)]) if verbs else frozenset(),
        other_keys=lexicon().keys([spelling, *map(lemma_of, others)]),
    )


@cache
def _shared(grammemes: frozenset[str]) -> frozenset[str]:
    """The grammar has a few thousand such sets, and a copy for each word would double its size."""
    return grammemes


def _agreement(parse: Parse) -> str:
    return "plural" if "plur" in parse.tag else GENDERS.get(parse.tag.gender, "m")


def _is_plausible(parse: Parse) -> bool:
    if "Abbr" in parse.tag:  # «к» may stand for «как», but not in a post
        return False
    return parse.score >= RARE or lemma_of(parse) in lexicon().words


def _verb_rank(parse: Parse) -> tuple[bool, bool, bool]:
    """«блокирую» is both present and future, and a player means the present."""
    return "impr" in parse.tag, lemma_of(parse) not in lexicon().frames, "futr" in parse.tag


def _verb_wins(verb: Parse, likeliest: Parse) -> bool:
    """In a fight «рублю», «мечу» and «колю» are verbs, whatever they are in the news."""
    if "impr" in verb.tag or verb.word.replace("ё", "е") in lexicon().members["never_verb"]:
        return False
    is_deed = lemma_of(verb) in lexicon().frames and verb.tag.POS in ("VERB", "GRND")
    if "futr" in verb.tag and likeliest.tag.POS not in FORMS:
        return False  # «слезу»
    return is_deed or likeliest.tag.POS in FORMS


def _verb(parse: Parse) -> Verb:
    tag = parse.tag
    # pymorphy3 only guesses the aspect of slang: «кастую» is present, «кастану» future.
    is_slang = not from_dictionary(parse) and not lemma_of(parse).endswith("нуть")
    is_present = "futr" in tag and (is_slang or lemma_of(parse).endswith("ироваться"))
    return Verb(
        lemma=lemma_of(parse),
        form="imperative" if "impr" in tag else FORMS[tag.POS],
        person=int(tag.person[0]) if tag.person else 0,
        gender=GENDERS.get(tag.gender, ""),
        plural="plur" in tag,
        tense="pres" if is_present else str(tag.tense or ""),
        perfective="perf" in tag,
        transitive="tran" in tag,
    )
