"""Works out whose deed each verb is, by person, gender, name and epithet."""

from collections import deque

from models.scene import Person
from nlp.post import AUTHORS, Clause, Post, Token, Voice, Who
from nlp.words.morphology import Verb
from nlp.words.names import guess_gender
from nlp.words.spelling import plain

ME = ("я", "мы")
MINE = ("мой", "свой", "наш")
THEIRS = ("его", "ее", "их", "твой", "чужой", "вражеский", "ваш")


def find_subjects(post: Post) -> None:
    clauses = [clause for clause in post.clauses if clause.tokens[0].voice is Voice.NARRATION]
    post.first_person = any(_is_first_person(token) for c in clauses for token in c.tokens)
    tracker = _Tracker(post)
    for clause in clauses:
        tracker.follow(clause)
    for clause in clauses:
        _share_doer(clause)


def gender_of(person: Person) -> str:
    return person.gender or guess_gender(person.name)


def owner_of(post: Post, noun: Token) -> Who:
    """«мой кулак», «его выпад», «клинок Рагнара»."""
    for token in post.before(noun, 3):
        if token.has(*MINE):
            return Who.AUTHOR
        if (
            token.norm in ("его", "ее", "их")
            and noun.word.cases == {"ablt"}
            and not noun.preposition
        ):
            break  # «бью его кулаком»
        if token.norm in THEIRS or token.has("твой", "чужой", "вражеский"):
            return token.who if token.who in AUTHORS else Who.OTHER
        if token.word.pos not in ("ADJF", "PRTF", "NUMR"):
            break
    for token in post.after(noun, 1):
        if token.has("мой"):
            return Who.AUTHOR
        if (
            token.has("@person")
            and not token.has("@nominative", "@pronoun")
            and token.in_case("gent")
        ):
            return token.who
    return Who.NOBODY


def _is_first_person(token: Token) -> bool:
    return token.has("я", "мой") or (token.verb is not None and token.verb.person == 1)


class _Tracker:
    """Walks the narration, remembering who has been acting."""

    def __init__(self, post: Post) -> None:
        self.post = post
        self.gender = gender_of(post.scene.actor)
        self.rivals = {gender_of(person) for person in post.scene.others}
        self.recent: deque[Token] = deque(maxlen=6)  # finite verbs, newest first
        self.names_author = any(token.who is Who.AUTHOR for token in post.tokens)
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
        if token.has(*ME):
            return Who.AUTHOR
        if token.has("ты", "вы", "они"):
            return Who.OTHER
        if token.has("он", "она") or token.norm in ("тот", "та"):
            return self._pronoun(token)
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
        acting = (verb.doer for verb in self.recent if verb.doer in (*AUTHORS, Who.OTHER))
        return Who.OTHER if next(acting, None) is Who.OTHER else Who.PROBABLY_AUTHOR

    def _epithet(self, token: Token) -> Who:
        if self.post.first_person or token.has("@enemy") or "plur" in token.word.tags:
            return Who.OTHER
        if not token.in_case("nomn"):
            return Who.OTHER
        if token.word.gender != self.gender and token.word.gender in self.rivals:
            return Who.OTHER
        aimed_at_author = any(
            t.who is Who.AUTHOR and t.has("@oblique") for t in token.clause.tokens
        )
        return Who.OTHER if aimed_at_author else Who.PROBABLY_AUTHOR

    def _subject(self, clause: Clause, head: Token, verb: Verb) -> Token | None:
        if verb.person in (1, 2):
            return None
        words = list(clause.tokens)
        if not clause.tokens[0].has("@joint") or not any(c.verb for c in clause.earlier()):
            words += _stranded(clause)
        fitting = [token for token in words if _can_be_subject(token, verb)]
        people = [token for token in fitting if token.who is not Who.NOBODY]
        if people:
            return min(
                people,
                key=lambda t: (
                    t.index > head.index,
                    not t.has("@name", "@pronoun"),
                    t.clause is not clause,
                ),
            )
        continues = bool(self.recent) and _agree(self.recent[0], verb)
        return next((t for t in fitting if _is_thing_acting(t, head, continues)), None)

    def _doer(self, head: Token, verb: Verb) -> Who:
        if verb.person in (1, 2):
            return Who.AUTHOR if verb.person == 1 else Who.OTHER
        if head.subject:
            return (
                head.subject.who
                if head.subject.who is not Who.NOBODY
                else self._thing(head, head.subject)
            )
        if head.clause.has("который"):
            return Who.THING
        if verb.plural or verb.gender == "n":
            return Who.THING
        if verb.gender and verb.gender != self.gender:
            return Who.OTHER
        return self._carried_over(head, verb)

    def _carried_over(self, head: Token, verb: Verb) -> Who:
        if any(token.has("я") and token.norm != "я" for token in head.clause.tokens):
            return Who.OTHER
        for earlier in self.recent:
            near = earlier.sentence == head.sentence
            if _agree(earlier, verb) and (near or earlier.doer in (*AUTHORS, Who.OTHER)):
                if earlier.doer is Who.OTHER and earlier.line != head.line:
                    break
                head.subject = earlier.subject
                return earlier.doer
        return Who.OTHER if self.post.first_person and verb.person == 3 else Who.PROBABLY_AUTHOR

    def _thing(self, head: Token, noun: Token) -> Who:
        if not noun.has(
            "@weapon",
            "@body",
            "@natural",
            "@shot",
            "@spell",
            "@magic",
            "@shield",
            "@blow",
            "@missile",
        ):
            return Who.THING
        owner = owner_of(self.post, noun)
        at_author = any(t.who is Who.AUTHOR and t.has("я", "@oblique") for t in head.clause.tokens)
        if owner is Who.OTHER or (at_author and owner is Who.NOBODY):
            return Who.THING
        return Who.OWN_THING


def _is_person(token: Token) -> bool:
    if token.verb or token.has("@weapon", "@spell", "@body", "@gear", "@missile"):
        return False
    return token.has("@person") or (
        token.word.pos == "NOUN" and "anim" in token.word.tags and token.word.known
    )


def _stranded(clause: Clause) -> list[Token]:
    """In «Сигурд, выхватив меч, пошёл» the subject stands clauses away from its verb."""
    found: list[Token] = []
    for earlier in clause.earlier(4):
        if (
            earlier.verb is None
            and not earlier.tokens[0].has("@like")
            and not earlier.tokens[0].is_form("participle")
        ):
            found += earlier.tokens
        elif earlier.verb and earlier.verb.is_form("finite") and not earlier.has("@subordinate"):
            break
    return found


def _can_be_subject(token: Token, verb: Verb) -> bool:
    if token.preposition or token.verb:
        return False
    if token.has("@name"):
        return token.has("@nominative") and not verb.plural and verb.gender != "n"
    if token.has("@pronoun") or token.norm in ("тот", "та"):
        genders = {"я": "mf", "ты": "mf", "он": "m", "тот": "m", "она": "f", "та": "f"}
        if token.norm in ("они", "мы", "вы"):
            return verb.plural
        return (
            token.norm in genders
            and verb.gender in genders[token.norm]
            and not verb.plural
            and not (token.norm == "я" and verb.person)
        )
    if "nomn" not in token.word.cases or (token.word.pos != "NOUN" and not token.has("@person")):
        return False
    if verb.plural:
        return "plur" in token.word.tags or token.norm[-1] in "иыя"
    fits_gender = verb.gender in ("", token.word.gender) or (
        token.has("@person") and verb.gender != "n"
    )
    return fits_gender and "plur" not in token.word.tags


def _is_thing_acting(noun: Token, head: Token, continues: bool) -> bool:
    """«нож» may be the subject or the object; «пуля» can only be the subject."""
    if "accs" not in noun.word.cases or head.verb is None:
        return True
    if noun.has("@time", "@distance"):
        return False
    if head.verb.plural or head.verb.gender == "n" or head.has("@fly"):
        return True
    return noun.index < head.index and not (
        continues and noun.clause.before is not None and noun.clause.has("@joint")
    )


def _agree(earlier: Token, verb: Verb) -> bool:
    other = earlier.verb
    if other is None or other.plural != verb.plural:
        return False
    if other.person == 1:
        return verb.person == 0
    return not (other.gender and verb.gender) or other.gender == verb.gender


def _share_doer(clause: Clause) -> None:
    """Gerunds, infinitives and nouns belong to whoever does the finite verb beside them."""
    doer = _doer_nearby(clause)
    for token in clause.tokens:
        if token.doer is Who.NOBODY:
            token.doer = doer


def _doer_nearby(clause: Clause) -> Who:
    if clause.verb and clause.verb.is_form("finite", "passive"):
        return (
            Who.PROBABLY_AUTHOR
            if clause.verb.has("@impersonal") and not clause.has("@enemy")
            else clause.verb.doer
        )
    if clause.verb is None and any(token.norm == "я" for token in clause.tokens):
        return Who.AUTHOR
    earlier, later = list(clause.earlier()), list(clause.later())
    leans_forward = clause.tokens[0].has("@joint") and clause.verb is not None
    for other in later + earlier if leans_forward else earlier + later:
        verb = other.verb
        if verb and verb.is_form("finite") and not other.has("@subordinate"):
            if clause.verb and verb.doer in (Who.THING, Who.OWN_THING) and other in later:
                return Who.PROBABLY_AUTHOR
            return verb.doer
    return Who.PROBABLY_AUTHOR
