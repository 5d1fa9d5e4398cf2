"""Works out whose deed each verb is, by person, gender, name and epithet."""

from collections import deque

from nlp.lexicon import lexicon
from nlp.post import AUTHORS, Clause, Post, Token, Voice, Who
from nlp.words.morphology import Verb
from nlp.words.names import gender_of
from nlp.words.spelling import plain

PEOPLE = frozenset({*AUTHORS, Who.OTHER})
PRONOUN_GENDERS = {"я": "mf", "ты": "mf", "он": "m", "тот": "m", "она": "f", "та": "f"}
WIELDED = (
    "@weapon",
    "@body",
    "@natural",
    "@shot",
    "@spell",
    "@magic",
    "@shield",
    "@blow",
    "@missile",
)


def find_subjects(post: Post) -> None:
    clauses = [clause for clause in post.clauses if clause.tokens[0].voice is Voice.NARRATION]
    post.first_person = _is_told_in_first_person(clauses)
    tracker = _Tracker(post)
    for clause in clauses:
        tracker.follow(clause)
    for clause in clauses:
        _share_doer(clause)


def owner_of(post: Post, noun: Token) -> Who:
    """«мой кулак», «его выпад», «клинок Рагнара»."""
    for token in post.before(noun, 3):
        if token.has("мой", "свой", "наш"):
            return Who.AUTHOR
        if token.has("твой", "ваш", "чужой", "вражеский"):
            return Who.OTHER
        if token.norm in ("его", "ее", "их") and not _is_instrument(noun):
            return token.who if token.who in AUTHORS else Who.OTHER
        if token.word.pos not in ("ADJF", "PRTF", "NUMR"):
            break
    for token in post.after(noun, 1):
        if token.has("мой"):
            return Who.AUTHOR
        if token.has("@person") and not token.has("@nominative") and token.in_case("gent"):
            return Who.NOBODY if _is_instrument(noun) else token.who
    return Who.NOBODY


def _is_instrument(noun: Token) -> bool:
    """In «бью его кулаком» the fist is not his."""
    return "ablt" in noun.word.cases and "nomn" not in noun.word.cases and not noun.preposition


def _is_told_in_first_person(clauses: list[Clause]) -> bool:
    """A stray «я» in a third-person post is the player's remark, and changes nothing."""
    signs = 0
    for clause in clauses:
        verb = clause.verb.verb if clause.verb else None
        if clause.tokens[0].markup == "bracket":
            continue
        if verb and (verb.person == 1 or any(token.norm == "я" for token in clause.tokens)):
            signs += 3 if verb.lemma in lexicon().frames else 1
        elif clause.has("я", "мой"):
            signs += 1
        if verb and any(t.who is Who.AUTHOR and t.has("@nominative") for t in clause.tokens):
            signs -= 2
    return signs >= 2 or (signs == 1 and len(clauses) <= 5)


class _Tracker:
    """Walks the narration, remembering who has been acting."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.gender = gender_of(post.scene.actor)
        self.rivals = {gender_of(person) for person in post.scene.others}
        self.recent: deque[Token] = deque(maxlen=6)  # finite verbs, newest first
        people = (*post.scene.others, post.scene.actor)
        self.epithets = {plain(word): person for person in people for word in person.epithets}

    def follow(self, clause: Clause) -> None:
        for token in clause.tokens:
            if token.who is Who.NOBODY:
                token.who = self._named(token)
        verb = clause.verb
        if verb and verb.verb and verb.is_form("finite", "passive"):
            verb.subject = self._subject(clause, verb, verb.verb)
            verb.doer = self._doer(verb, verb.verb)
            if not clause.has("@subordinate"):
                self.recent.appendleft(verb)

    def _named(self, token: Token) -> Who:
        if token.has("я", "мы"):
            return Who.AUTHOR
        if token.has("ты", "вы", "они") and not token.has("он"):
            return Who.OTHER
        if token.has("он", "она") or token.norm in ("тот", "та"):
            return self._pronoun(token)
        if token.has("@somebody") and _stands_for_a_person(self.post, token):
            token.keys |= {"@person"}
            return Who.OTHER
        if not _is_person(token):
            return Who.NOBODY
        token.keys |= {"@person"}
        if person := self.epithets.get(token.word.lemma):
            token.person = person.name
            return Who.AUTHOR if person == self.post.scene.actor else Who.OTHER
        return self._epithet(token)

    def _pronoun(self, token: Token) -> Who:
        gender = "f" if token.has("она") or token.norm == "та" else "m"
        if self.post.first_person or gender != self.gender or token.norm in ("тот", "та"):
            return Who.OTHER
        if self.rivals and gender not in self.rivals:
            return Who.AUTHOR
        if token.norm not in ("он", "она"):
            return Who.NOBODY
        last = next((verb for verb in self.recent if verb.doer in PEOPLE), None)
        follows_rival = last and last.doer is Who.OTHER and token.sentence - last.sentence <= 1
        return Who.OTHER if follows_rival else Who.PROBABLY_AUTHOR

    def _epithet(self, token: Token) -> Who:
        if self.post.first_person or token.has("@enemy") or token.preposition:
            return Who.OTHER
        verb = token.clause.verb.verb if token.clause.verb else None
        genders = token.word.as_subject - {"plural"}
        if not genders or self.gender not in ({verb.gender} if verb and verb.gender else genders):
            return Who.OTHER
        at_author = any(t.who is Who.AUTHOR and t.has("@oblique") for t in token.clause.tokens)
        return Who.OTHER if at_author else Who.PROBABLY_AUTHOR

    def _subject(self, clause: Clause, head: Token, verb: Verb) -> Token | None:
        if verb.person in (1, 2):
            return None
        continues = any(v.sentence == head.sentence and _agree(v, verb) for v in self.recent)
        words = clause.tokens + ([] if continues and clause.has("@joint") else _stranded(clause))
        fitting = [token for token in words if _can_be_subject(token, head, verb)]
        people = [t for t in fitting if t.who is not Who.NOBODY and not _is_object(t, head)]
        if people:
            return min(people, key=lambda token: _subject_rank(token, head))
        return next((t for t in fitting if _is_thing_acting(t, head, verb, continues)), None)

    def _doer(self, head: Token, verb: Verb) -> Who:
        if verb.person in (1, 2):
            return Who.AUTHOR if verb.person == 1 else Who.OTHER
        if head.subject:
            is_thing = head.subject.who is Who.NOBODY
            return self._thing(head, head.subject) if is_thing else head.subject.who
        if head.clause.has("который"):
            return Who.THING
        return self._carried_over(head, verb)

    def _carried_over(self, head: Token, verb: Verb) -> Who:
        """A verb with no subject belongs to the last one that agrees with it."""
        at_author = any(t.norm in ("меня", "мне") and not t.preposition for t in head.clause.tokens)
        for earlier in self.recent:
            near = earlier.sentence == head.sentence
            if _agree(earlier, verb) and (near or earlier.doer in PEOPLE) and not at_author:
                if earlier.doer is Who.OTHER and earlier.line != head.line:
                    break
                head.subject = earlier.subject
                return earlier.doer
        if verb.plural or verb.gender == "n":
            return Who.THING
        if at_author or verb.gender not in ("", self.gender):
            return Who.OTHER
        is_narrated = self.post.first_person and verb.person == 3 and head.markup != "star"
        return Who.OTHER if is_narrated else Who.PROBABLY_AUTHOR

    def _thing(self, head: Token, noun: Token) -> Who:
        owner = owner_of(self.post, noun)
        others = (token for token in head.clause.tokens if token.index != noun.index + 1)
        at_author = any(t.who is Who.AUTHOR and t.has("я", "мой", "@oblique") for t in others)
        if not noun.has(*WIELDED) or owner is Who.OTHER or (at_author and owner is Who.NOBODY):
            return Who.THING
        return Who.OWN_THING


def _is_person(token: Token) -> bool:
    if token.verb or token.has("@gear", *WIELDED):
        return False
    is_noun = token.word.pos == "NOUN"
    # An unknown noun in the nominative is most often an epithet: «анарх», «оборотница».
    is_coined = not token.word.known and token.word.spelling == token.norm and _leads(token)
    return token.has("@person") or (
        is_noun and (token.word.animate if token.word.known else is_coined)
    )


def _stands_for_a_person(post: Post, token: Token) -> bool:
    """«второй кинул стул», but not «второй удар»."""
    describes_a_noun = any(
        t.word.pos in ("NOUN", "ADJF") and not t.verb for t in post.after(token, 1)
    )
    return (
        _leads(token)
        and not describes_a_noun
        and token.in_case("nomn")
        and not _is_mine(token.clause)
    )


def _is_mine(clause: Clause) -> bool:
    return any(
        t.norm == "я" or (t.verb and t.verb.person == 1) or t.has("@nominative")
        for t in clause.tokens
    )


def _leads(token: Token) -> bool:
    verb = token.clause.verb
    return (
        verb is not None
        and token.index < verb.index
        and verb.is_form("finite")
        and not token.preposition
    )


def _stranded(clause: Clause) -> list[Token]:
    """In «Сигурд, выхватив меч, пошёл» the subject stands clauses away from its verb."""
    found: list[Token] = []
    for earlier in clause.earlier(4):
        first = earlier.tokens[0]
        if earlier.verb is None and not first.has("@like") and not first.is_form("participle"):
            found += earlier.tokens
        elif earlier.verb and earlier.verb.is_form("finite") and not earlier.has("@subordinate"):
            break
    return found


def _can_be_subject(token: Token, head: Token, verb: Verb) -> bool:
    if token.preposition or token.verb:
        return False
    if token.has("@name"):
        fits = verb.gender in ("", "m" if token.has("@male") else "f")
        return (
            token.has("@nominative")
            and not verb.plural
            and (
                fits
                or (token.who is Who.OTHER and verb.gender != "n" and token.index == head.index - 1)
            )
        )
    if token.norm in ("они", "мы", "вы"):
        return verb.plural
    if token.norm in PRONOUN_GENDERS:
        in_person = token.norm not in ("я", "ты") or verb.person == 0
        return verb.gender in PRONOUN_GENDERS[token.norm] and not verb.plural and in_person
    if token.word.pos != "NOUN" and not token.has("@person"):
        return False
    if verb.plural:
        return "plural" in token.word.as_subject
    genders = token.word.as_subject - {"plural"}
    # «маг» may be a woman and «бруха» a man.
    is_either = token.has("@person") and verb.gender != "n" and token.index < head.index
    return bool(genders) and (verb.gender in ("", *genders) or is_either)


def _is_object(person: Token, head: Token) -> bool:
    """«рубанул наглеца»: a word that could be nominative, but stands where an object does."""
    return person.index > head.index and "accs" in person.word.cases and not person.has("@name")


def _subject_rank(token: Token, head: Token) -> tuple[bool, bool, bool, int]:
    elsewhere = token.clause is not head.clause
    is_named = token.has("@name", "@pronoun")
    return (
        elsewhere and not is_named,
        token.index > head.index,
        not is_named,
        abs(head.index - token.index),
    )


def _is_thing_acting(noun: Token, head: Token, verb: Verb, continues: bool) -> bool:
    """«нож» may be the subject or the object; «пуля» can only be the subject."""
    if noun.has("@time", "@distance") or noun.who is not Who.NOBODY:
        return False
    if "accs" not in noun.word.cases or verb.plural or verb.gender == "n":
        return True
    if not verb.transitive:
        return noun.clause is head.clause or not continues
    return noun.index < head.index and not continues


def _agree(earlier: Token, verb: Verb) -> bool:
    other = earlier.verb
    if other is None or other.plural != verb.plural:
        return False
    if other.person == 1:
        return verb.person == 0 and verb.gender != "n"
    return not (other.gender and verb.gender) or other.gender == verb.gender


def _share_doer(clause: Clause) -> None:
    """Gerunds, infinitives and nouns belong to whoever does the finite verb beside them."""
    doer = _doer_nearby(clause)
    for token in clause.tokens:
        if token.doer is Who.NOBODY:
            token.doer = doer


def _doer_nearby(clause: Clause) -> Who:
    if clause.verb and clause.verb.is_form("finite", "passive"):
        return _doer_of(clause.verb)
    if any(token.norm == "я" for token in clause.tokens):
        return Who.AUTHOR
    earlier, later = list(clause.earlier()), list(clause.later())
    for other in later + earlier if _leans_forward(clause) else earlier + later:
        verb = other.verb
        if verb and verb.is_form("finite") and not other.has("@subordinate"):
            follows = verb.subject is None or verb.subject.index > clause.tokens[0].index
            dangles = clause.verb and verb.doer not in PEOPLE and other in later and follows
            return Who.PROBABLY_AUTHOR if dangles else _doer_of(verb)
    return Who.PROBABLY_AUTHOR


def _doer_of(verb: Token) -> Who:
    """«мне пришлось отступить» has no subject: the dative names the doer."""
    if not verb.has("@impersonal"):
        return verb.doer
    datives = (t.who for t in verb.clause.tokens if t.who in PEOPLE and t.index < verb.index)
    return next(datives, Who.PROBABLY_AUTHOR)


def _leans_forward(clause: Clause) -> bool:
    """In «…, и, отпрыгнув, стреляю» the gerund goes with the verb after it."""
    before = clause.before
    after_joint = before is not None and before.verb is None and before.tokens[0].has("@joint")
    return clause.verb is not None and (clause.tokens[0].has("@joint") or after_joint)
