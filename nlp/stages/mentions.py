"""Finds what the scene knows by name: gear, spells, cues and taught words."""

from functools import lru_cache

from spacy.util import filter_spans

from models.scene import Taught, Term, Thing
from nlp.lexicon import lexicon
from nlp.post import Mention, Post, Token, Voice
from nlp.stages.phrases import PhraseBook
from nlp.words.inflection import WORDS, nominative, same_word
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

USES = {
    "blade": ("@blade", "@melee", "@weapon"),
    "blunt": ("@club", "@melee", "@weapon"),
    "ranged": ("@ranged", "@weapon"),
    "thrown": ("@missile", "@expendable"),
    "consumable": ("@consumable", "@missile", "@expendable"),
    "amulet": ("@amulet",),
    "shield": ("@shield",),
}
# A thing, and the class that a pronoun takes after it.
THINGS = {
    "@weapon": "@it_weapon",
    "@amulet": "@it_amulet",
    "@potion": "@it_potion",
    "@missile": "@it_missile",
    "@door": "@it_door",
    "тень": "@it_shadow",
}
FARTHEST_ANTECEDENT = 20  # tokens


def find_mentions(post: Post) -> None:
    _find_spells(post)
    _find_gear(post)
    _find_titles(post)
    _resolve_it(post)
    _mark_entities(post)
    scene = post.scene
    post.cues = [(phrase.value, tokens) for phrase, tokens in _terms(scene.cues).find(post)]
    post.taught = [(phrase.value, tokens) for phrase, tokens in _taught(scene.taught).find(post)]


def _mark_entities(post: Post) -> None:
    spans = [post.span([token], "PERSON") for token in post.tokens if token.has("@name")]
    for mention in dict.fromkeys(token.mention for token in post.tokens if token.mention):
        if mention.thing or mention.tokens[0].has("@spell"):
            spans.append(post.span(mention.tokens, "GEAR" if mention.thing else "SPELL"))
    post.doc.set_ents(filter_spans([*post.doc.ents, *spans]))


def _find_spells(post: Post) -> None:
    taught = tuple(Term(name=each.phrase) for each in post.scene.taught if each.kind == "cast")
    # An `entity_ruler` that a user has put before this stage names spells as `/teach` does.
    taught += tuple(Term(name=ent.text) for ent in post.doc.ents if ent.label_ == "SPELL")
    for phrase, tokens in _spells(post.scene.spells, taught).find(post, in_tally=True):
        if tokens[0].person and len(tokens) == 1:
            continue
        tokens = _with_epithets(post, tokens)
        exact = len(tokens) == len(phrase.words) and same_word(tokens[0].norm, phrase.words[0])
        spelling = phrase.text.lower() if exact else nominative([token.norm for token in tokens])
        mention = Mention(tokens, spelling, spell=phrase.value)
        sure = _is_surely_a_spell(tokens) or any(phrase.text == term.name for term in taught)
        for token in tokens:
            token.mention = mention
            kept = token.keys & {"щит", "@ward"} if sure else token.keys
            token.keys = kept | {"@spell", "@spell_name"} if sure else kept | {"@spell_name"}
            token.verb = None if sure else token.verb


def _with_epithets(post: Post, tokens: list[Token]) -> list[Token]:
    """«Хрустальный Щит» and «Щит Мага» are more than the «щит» that the scene knows."""
    epithets = (token for token in post.before(tokens[0], 1) if token.has_epithet_form())
    before = [token for token in epithets if _is_title(token) or tokens[0].has("@ward")]
    after = [t for t in post.after(tokens[-1], 1) if _is_title(t) and "gent" in t.word.cases]
    return before + tokens + after


def _is_surely_a_spell(tokens: list[Token]) -> bool:
    """«слабость» and «щит» are everyday words until a capital letter or a verb says otherwise."""
    first = tokens[0]
    if len(tokens) > 1 or first.markup == "title" or first.has("@spell"):
        return True
    return not first.word.known or (first.capital and not first.opens_sentence)


def _is_title(token: Token) -> bool:
    named = (token.capital and not token.opens_sentence) or token.markup == "title"
    is_nominal = token.word.pos in ("NOUN", "ADJF", "PRTF", "LATN") or not token.word.known
    is_nominal = is_nominal and token.word.tags.isdisjoint({"Patr", "Surn", "Geox"})
    return named and is_nominal and not token.person and not token.has("@not_title", "@pronoun")


def _find_titles(post: Post) -> None:
    """A capitalised or quoted phrase that nobody knows may be a spell."""
    for token in post.tokens:
        if _is_title(token) and not token.mention and not token.is_form("finite", "gerund"):
            tokens = [token]
            for following in post.after(token, 3):
                if not _continues_title(tokens, following):
                    break
                tokens.append(following)
            mention = Mention(tokens, nominative([each.norm for each in tokens]))
            for each in tokens:
                each.mention, each.keys = mention, each.keys | {"@title"}


def _continues_title(tokens: list[Token], following: Token) -> bool:
    if not following.is_word or following.person or following.mention or following.verb:
        return False
    if _is_title(following) or tokens[-1].word.pos in ("ADJF", "PRTF"):
        return True
    is_genitive = "gent" in following.word.cases and following.word.pos in ("NOUN", "ADJF")
    return is_genitive and not following.has("@pronoun")


def _find_gear(post: Post) -> None:
    for phrase, tokens in _gear(post.scene.gear).find(post):
        named = tokens[0].mention
        if named and tokens[0].has("@spell") and (named.spell or len(named.tokens) > len(tokens)):
            continue
        if named and named.spell and _is_cast(tokens[0]):
            continue
        if (len(tokens) == 1 and tokens[0].is_form("finite")) or tokens[0].person:
            continue
        thing = phrase.value
        own = frozenset().union(*(token.word.other_keys for token in tokens))
        keys = (own if len(tokens) == 1 else own - {"@person", "@magic", "@spell"}) | {"@gear"}
        if thing.use in ("blade", "blunt"):
            keys -= {"@blade", "@club"}
        mention = Mention(tokens, phrase.text, spell=named.spell if named else None, thing=thing)
        for token in tokens:
            token.mention, token.verb = mention, None
            token.keys = keys.union(USES.get(thing.use or "", ()))


def _is_cast(name: Token) -> bool:
    """«накладываю щит» is the spell, though the sheet lists a shield too."""
    verb = name.clause.verb
    return verb is not None and verb.has("@cast") and name.in_case("accs")


def _resolve_it(post: Post) -> None:
    """«достаю нож и бросаю его»: the pronoun may stand for the thing just named."""
    thing = None
    for token in post.tokens:
        if token.voice is not Voice.NARRATION:
            continue
        if token.has(*THINGS) and token.verb is None:
            thing = token
        elif thing and _may_stand_for(token, thing):
            token.keys |= {it for key, it in THINGS.items() if thing.has(key)}
            token.antecedent = thing


def _may_stand_for(pronoun: Token, thing: Token) -> bool:
    is_object = pronoun.has("он", "она") and pronoun.norm not in ("ему", "он", "она")
    agrees = pronoun.has("она") == (thing.word.gender == "f")
    return is_object and agrees and pronoun.index - thing.index < FARTHEST_ANTECEDENT


@lru_cache(maxsize=256)
def _terms(terms: tuple[Term, ...]) -> PhraseBook[str]:
    return PhraseBook((text, term.name) for term in terms for text in spellings_of(term))


@lru_cache(maxsize=256)
def _taught(taught: tuple[Taught, ...]) -> PhraseBook[str | None]:
    return PhraseBook((each.phrase, each.kind) for each in reversed(taught))


@lru_cache(maxsize=256)
def _gear(gear: tuple[Thing, ...]) -> PhraseBook[Thing]:
    entries = [(text, thing) for thing in gear for text in spellings_of(thing)]
    # «двуручный меч» also answers to «меч», unless a plain «меч» is listed too.
    entries += [(noun, thing) for thing in gear if (noun := _bare_noun(thing.name))]
    return PhraseBook(entries, forgiving=True)


def _bare_noun(name: str) -> str | None:
    words = [plain(word) for word in WORDS.findall(name)]
    return words[-1] if len(words) > 1 and look_up(words[0]).pos in ("ADJF", "PRTF") else None


@lru_cache(maxsize=256)
def _spells(known: tuple[Term, ...], taught: tuple[Term, ...]) -> PhraseBook[str | None]:
    """The scene's spells, under their common spellings too, and then the lexicon's."""
    names: dict[str, str | None] = {}
    for term in known:
        names |= dict.fromkeys(spellings_of(term), term.name)
    by_plain = {plain(text): name for text, name in names.items()}
    for term in (*taught, *lexicon().spells):
        name = next((by_plain[t] for t in map(plain, spellings_of(term)) if t in by_plain), None)
        for text in spellings_of(term):
            names.setdefault(text, by_plain.get(plain(text), name))
    return PhraseBook(names.items(), forgiving=True)


def spellings_of(term: Term) -> tuple[str, ...]:
    return (term.name, *term.spellings)
