"""An action that a chat's rules name by a noun, such as «ядовитый укол», in any place of a clause.

The tagger has never seen such a name, and counts the verb beside it as a deed of its own.
"""

from itertools import takewhile

from nlp.arbiter import thresholds
from nlp.lexicon.frame import Frame
from nlp.post import AUTHORS, Candidate, Objection, Post, Token, Voice, Who
from nlp.stages.nouns import SETTING_ABOUT
from nlp.stages.repeats import absorb
from nlp.stages.subjects import owner_of

DEFENCES = ("block", "dodge", "guard")
# Verbs with which the author does not perform the thing named.
IDLE = (
    "@perceive", "@think", "@counter", "@take_hit", "бояться", "готовить", "приготовить",
    "предугадать", "терпеть", "стерпеть", "встретить", "встречать", "беречь", "приберечь",
    "приберегать", "тренировать",
)  # fmt: skip
# Verbs with which a technique, as the subject, goes for its target.
LANDING = (
    "@fly", "бить", "ударить", "ударять", "врезаться", "вонзаться", "вонзиться", "впиваться",
    "впиться", "обрушиваться", "обрушиться", "настигать", "настичь", "настигнуть", "поражать",
    "разить", "пронзать", "лететь", "нестись", "устремляться", "устремиться", "накрывать",
    "накрыть", "окутать", "окутывать", "ползти", "поползти", "плыть", "поплыть", "катиться",
    "покатиться", "хлынуть", "потянуться",
)  # fmt: skip
MAKING = ("создать", "создавать", "формировать", "сформировать", "собрать", "собирать")
USES = ("strike", "throw", "item")
WHIRLING = (
    "кружиться", "закружиться", "крутиться", "закрутиться", "закручиваться", "раскручиваться",
    "раскрутиться", "вертеться", "завертеться", "вращаться", "взвиться", "взвиваться", "заходиться",
)  # fmt: skip
# «иду на таран», «вкладываю всё в мощный удар», «с боевым кличем бросаюсь».
CASES = {"": ("accs", "ablt"), "на": ("accs",), "в": ("accs",), "с": ("ablt",)}


def settle_techniques(post: Post) -> None:
    for candidate in [each for each in post.candidates if each.is_own]:
        name = sorted((candidate.head, *candidate.arguments), key=lambda token: token.index)
        noun = next((token for token in name if token.word.pos == "NOUN"), None)
        is_verbal = any(token.is_form("finite", "gerund", "infinitive") for token in name)
        if noun and not is_verbal and noun.voice is Voice.NARRATION:
            _settle(post, candidate, name, noun)
    for candidate in [each for each in post.candidates if each.objection]:
        name = _name_of(post, candidate)
        if name and not _is_counted(post, candidate) and not _is_anothers(post, name, name[-1]):
            _reconsider(post, candidate, name)
    for technique in [each for each in post.taken() if each.is_own]:
        _add_listed_spells(post, technique)


def _add_listed_spells(post: Post, technique: Candidate) -> None:
    """«Кастую ядовитое облако и огненный шар»: the technique has taken the verb."""
    clause = technique.head.clause
    listed = (clause, *takewhile(lambda each: not each.verb, clause.later(3)))
    words = (t for each in listed for t in each.tokens if t.index > technique.head.index)
    spells = {t.mention: t for t in words if t.mention and t.mention.spell and not t.preposition}
    counted = {
        t.mention for each in post.taken() if each.kind == "cast" for t in each.head.clause.tokens
    }
    for mention, word in spells.items():
        joint = post.before(mention.tokens[0], 1)[0]
        if mention not in counted and (joint.norm == "," or joint.has("и", "@then")):
            cast = Candidate(word, Frame("cast"), list(mention.tokens), belief=thresholds.TERSE)
            post.set_candidates((*(c for c in post.candidates if c.head is not word), cast))


def _name_of(post: Post, candidate: Candidate) -> list[Token]:
    """The words of the technique or the chat's own spell that this candidate names, if any."""
    if candidate.is_own:
        return sorted((candidate.head, *candidate.arguments), key=lambda token: token.index)
    mention = candidate.head.mention
    is_own = post.scene.own_spells and candidate.kind == "cast"
    return mention.tokens if is_own and mention and mention.spell else []


def _is_counted(post: Post, candidate: Candidate) -> bool:
    """Elsewhere in the post; for a spell, any cast may be the one that it tells of."""
    return any(each.kind == candidate.kind for each in post.taken())


def _reconsider(post: Post, candidate: Candidate, name: list[Token]) -> None:
    """«Молния бьёт в Берту»: nobody is named as the doer, but the target is not the author."""
    verb = _verb_of(name)
    is_subject = verb and verb.subject in (*name, None) and not name[0].preposition
    if verb and is_subject and _goes_for_another(post, verb):
        candidate.objection, candidate.belief = None, thresholds.TERSE
        candidate.arguments += [token for token in verb.clause.tokens if token not in name]
        _absorb_verb(post, candidate, name, verb)


def _goes_for_another(post: Post, verb: Token) -> bool:
    whom = {token.who for token in verb.clause.tokens if not token.has("мой", "свой")}
    is_at_author = verb.clause in post.wounds or not whom.isdisjoint(AUTHORS)
    is_at_other = Who.OTHER in whom or verb.clause.has("он", "она")
    is_fact = verb.voice is Voice.NARRATION and not verb.mood and verb.doer is not Who.AUTHOR
    return verb.has(*LANDING) and is_fact and is_at_other and not is_at_author


def _settle(post: Post, candidate: Candidate, name: list[Token], noun: Token) -> None:
    verb = _verb_of(name)
    if _is_anothers(post, name, noun):
        objection: Objection | None = Objection.OTHER
    elif verb is None:
        objection = _objection_alone(post, name, noun)
    else:
        objection = _objection(post, name, noun, verb)
    candidate.objection, candidate.belief = objection, float(objection is None)
    if objection is Objection.UNLIKELY:
        candidate.belief = thresholds.NEAR_MISS
    if objection is None and verb:
        candidate.belief = thresholds.TERSE if name[0].preposition else 1
        _absorb_verb(post, candidate, name, verb)
        if use := _use_of(post, verb):
            absorb(candidate, use)
            use.belief = 0


def _verb_of(name: list[Token]) -> Token | None:
    """The nearest in its clause; for «делаю шаг и ядовитый укол», the one before."""
    first = name[0]
    verbs = [t for t in first.clause.tokens if t.is_form("finite", "gerund", "infinitive")]
    if verbs:
        return min(verbs, key=lambda verb: abs(verb.index - first.index))
    earlier = next((each.verb for each in first.clause.earlier(2) if each.verb), None)
    is_listed = first.clause.has("@joint", "@then") and not first.clause.has("@like")
    return earlier if is_listed else None


def _is_anothers(post: Post, name: list[Token], noun: Token) -> bool:
    if "ablt" in noun.word.cases and "nomn" not in noun.word.cases and not name[0].preposition:
        return False  # «бью её мощным ударом»
    return Who.OTHER in (owner_of(post, noun), owner_of(post, name[-1]))


def _objection_alone(post: Post, name: list[Token], noun: Token) -> Objection | None:
    """«Шаг вперёд, ядовитый укол.»"""
    clause = noun.clause
    is_remark = any(token.word.pos in ("ADJS", "PRTS", "PRED", "COMP") for token in clause.tokens)
    if is_remark or clause.has("это", "@like", "не", "нет") or name[0].preposition:
        return Objection.MENTION
    before = [token for token in clause.tokens if token.index < name[0].index]
    if any(token.word.pos == "NOUN" and not token.has("@number", "@name") for token in before):
        return Objection.MENTION
    previous = clause.before.verb if clause.before else None
    if previous and (previous.has("@perceive", "@think") or previous.doer is Who.OTHER):
        return Objection.MENTION
    is_subject = any(later.verb and later.verb.subject in name for later in clause.later(2))
    return Objection.UNLIKELY if is_subject or clause in post.wounds else None


def _objection(post: Post, name: list[Token], noun: Token, verb: Token) -> Objection | None:
    if verb.mood:
        return verb.mood
    if verb.doer is Who.OTHER or noun.clause in post.wounds:
        return Objection.OTHER
    if verb.doer not in AUTHORS or verb.subject in name:
        return _objection_as_subject(post, noun, verb)
    cases, preposition = noun.word.cases, name[0].preposition
    is_counted = any(t.has("@number") or t.norm.isdecimal() for t in post.before(name[0], 1))
    if preposition == "к" and verb.has(*SETTING_ABOUT, "прибегать", "прибегнуть"):
        return None
    if preposition == "в" and verb.has(*WHIRLING):
        return None
    if cases and not is_counted and cases.isdisjoint(CASES.get(preposition, ())):
        return Objection.UNLIKELY if preposition == "в" else Objection.MENTION  # «тону в вихре»
    is_instrument = "ablt" in cases and "accs" not in cases
    if not is_instrument and _is_only_met(post, name, verb):
        return Objection.MENTION
    if not is_instrument and verb.has("@pull") and not _use_of(post, verb):
        return Objection.UNLIKELY  # «достаю ядовитый клинок»
    is_answered = preposition == "на" and verb.has("ответить", "отвечать", "реагировать")
    return Objection.MENTION if is_answered or noun.clause.has("@like") else None


def _use_of(post: Post, verb: Token) -> Candidate | None:
    """«достаю зелье лечения и выпиваю», «создаю расенган и бью им»: the deed that it is for."""
    following = verb.clause.after
    if following is None or not verb.has("@pull", *MAKING):
        return None
    uses = (each for each in post.taken() if each.head.clause is following)
    is_with_another = following.has("@weapon", "@natural", "@again")
    return next((each for each in uses if each.kind in USES and not is_with_another), None)


def _is_only_met(post: Post, name: list[Token], verb: Token) -> bool:
    """«блокирую мощный удар» meets another's deed; «ставлю каменный блок» is the defence named."""
    defence = next((c for c in post.candidates if c.head is verb and c.kind in DEFENCES), None)
    if defence is None:
        return verb.has(*IDLE)
    shared = [token for token in defence.arguments if token in name]
    return not shared or any(token.has("@blow", "@shot", "@weapon", "@missile") for token in shared)


def _objection_as_subject(post: Post, noun: Token, verb: Token) -> Objection | None:
    """«Мой ядовитый укол достаёт её» is a deed; with no owner, it is one tap away."""
    if owner_of(post, noun) in AUTHORS and noun.in_case("nomn"):
        return None if verb.verb and verb.verb.tense != "past" else Objection.UNLIKELY
    is_at_author = any(token.norm in ("меня", "мне") for token in verb.clause.tokens)
    return Objection.UNLIKELY if noun.in_case("nomn") and not is_at_author else Objection.MENTION


def _absorb_verb(post: Post, technique: Candidate, name: list[Token], verb: Token) -> None:
    """«бью мощным ударом» is one deed, and «с боевым кличем бросаюсь» is two."""
    clause = name[0].clause
    if name[0].preposition == "с" or verb.clause is not clause:
        return
    for other in (each for each in post.candidates if not each.is_own and not each.said):
        head = other.head
        if other is technique or other.objection not in (None, Objection.UNLIKELY):
            continue
        is_explained = verb.is_form("gerund") and head.clause is clause.before
        if head is verb or head in name or (is_explained and other.kind in ("strike", "shoot")):
            absorb(technique, other)
            other.belief = 0
