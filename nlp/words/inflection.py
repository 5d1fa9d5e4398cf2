"""Dictionary forms, and whether two spellings are forms of one word."""

import re

from nlp.words.cache import per_word
from nlp.words.dictionary import Parse, from_dictionary, is_proper, parses
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

NOUN_ENDINGS = (
    "а я у ю ы и е о ь й ом ем ой ей ою ею ам ям ах ях ов ев ами ями ью "
    "ый ий ая яя ое ее ые ие ую юю ого его ому ему ым им ых их ыми ими"
)
VERB_ENDINGS = "ть ю у ет ит ут ют ят ешь ишь ем им л ла ло ли в вши я"
VERB = re.compile(
    rf"(.{{3,}}?)(?:ова|ева|ну|[аяиеун])?(?:{VERB_ENDINGS.replace(' ', '|')})(?:с[яь])?"
)
# The first person changes the last consonant of a stem: «фризить», «фрижу».
MUTATIONS = {"ж": ("з", "д"), "ш": ("с",), "ч": ("т",), "щ": ("ст",), "л": ("",)}
WORDS = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@per_word
def stems(spelling: str) -> frozenset[str]:
    """What may be left of a word without its ending. For words that no dictionary has."""
    found = {spelling}
    found |= {spelling.removesuffix(ending) for ending in NOUN_ENDINGS.split()}
    if re.search("[ое][кц]$", spelling):
        found.add(spelling[:-2] + spelling[-1])
    if verb := VERB.fullmatch(spelling):
        stem = verb[1]
        found |= {stem, *(stem[:-1] + other for other in MUTATIONS.get(stem[-1], ()))}
    return frozenset(stem for stem in found if len(stem) >= 3 or stem == spelling)


@per_word
def lemmas(spelling: str) -> frozenset[str]:
    word = look_up(spelling)
    return frozenset(key for key in word.verb_keys | word.other_keys if key[:1] != "@")


def same_word(first: str, second: str) -> bool:
    if first == second:
        return True
    if look_up(first).known and look_up(second).known:
        return not lemmas(first).isdisjoint(lemmas(second))
    return not stems(first).isdisjoint(stems(second))


def lemma(phrase: str) -> str:
    """The dictionary form: «бью наотмашь» is «бить наотмашь», «ледяную иглу» «ледяная игла»."""
    words = [plain(word) for word in WORDS.findall(phrase.replace("\u0301", ""))]
    if len(words) > 1 and parses(words[0])[0].tag.POS == "PRTF":  # «оглушающий удар»
        return nominative(words)
    for i, spelling in enumerate(words):
        if look_up(spelling).mostly_verb and (i == 0 or look_up(words[0]).pos != "ADJF"):
            return " ".join([*words[:i], _infinitive(spelling), *words[i + 1 :]])
    return nominative(words)


def nominative(words: list[str]) -> str:
    """Puts a noun and the adjectives before it in the nominative, and keeps what follows."""
    for i, spelling in enumerate(words):
        if i < len(words) - 1 and _adjective(spelling):
            continue
        noun = _noun(spelling, words[:i])
        if noun is None:
            break
        head = noun.inflect({"nomn"}) or noun
        agreeing = [_agreeing(adjective, head) for adjective in words[:i]]
        return " ".join([*agreeing, head.word, *words[i + 1 :]])
    return " ".join(words)


def _infinitive(spelling: str) -> str:
    """A slip is not mended here: the word may be the chat's own."""
    word = look_up(spelling)
    if word.known and word.verb:
        return word.verb.lemma
    verbs = (p.normal_form for p in parses(spelling) if p.tag.POS in ("VERB", "GRND", "INFN"))
    return str(next(verbs, spelling))


def _adjective(spelling: str) -> Parse | None:
    return next((p for p in parses(spelling) if p.tag.POS in ("ADJF", "PRTF")), None)


def _noun(spelling: str, adjectives: list[str]) -> Parse | None:
    nouns = [parse for parse in parses(spelling) if parse.tag.POS == "NOUN"]
    if (
        nouns
        and not from_dictionary(nouns[0])
        and re.search("(?<![ое]м)(?<=[бвгдзклмнпрстфхцчш])$", spelling)
    ):
        return None  # a bare stem is nominative already, and a guess would spoil it
    cases = look_up(adjectives[-1]).cases if adjectives else None
    return min(
        nouns,
        key=lambda p: (is_proper(p), bool(cases and p.tag.case not in cases), "plur" in p.tag),
        default=None,
    )


def _agreeing(spelling: str, noun: Parse) -> str:
    adjective = _adjective(spelling)
    form = {"nomn", "plur"} if "plur" in noun.tag else {"nomn", "sing", noun.tag.gender or "masc"}
    inflected = adjective.inflect(form) if adjective else None
    return str(inflected.word) if inflected else spelling


def singular(counted: str) -> str:
    """«скелет-лучник» for the «скелета-лучника» that follows a number."""
    return "-".join(nominative(part.lower().split()) for part in counted.split("-"))
