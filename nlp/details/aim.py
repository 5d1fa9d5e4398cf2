"""Whom an action is aimed at, where, and which way a move goes."""

from typing import get_args

from models.action import Direction, Zone
from nlp.arbiter import thresholds
from nlp.details.numbers import ordinal_of
from nlp.post import AUTHORS, Candidate, Clause, Post, Token, Who
from nlp.words.names import gender_of

ZONES: tuple[Zone, ...] = ("heart", "neck", "face", "head", "torso", "limb")
SELF_AIMED = ("cast", "amulet", "item", "dispel")


def zone_named(token: Token) -> Zone | None:
    return next((zone for zone in ZONES if token.has(f"@{zone}")), None)


def zone_of(post: Post, candidate: Candidate, scope: list[Token]) -> Zone | None:
    """The rules' reading, unless the tagger is far surer of no zone or of another named nearby."""
    parts = [t for t in scope if zone_named(t) and not _is_own(post, candidate, t)]
    # «под лопатку, в сердце»: the aim outranks the place.
    parts.sort(key=lambda token: not (token.clause.has("@aim") or _is_heart_within(token)))
    spot = next((token for token in parts if _is_aimed_at(post, token)), None)
    ruled = zone_named(spot) if spot else _zone_of_blow(candidate)
    is_plain = spot and spot.clause is candidate.head.clause and candidate.kind not in SELF_AIMED
    if (
        not candidate.hints.zones
        or candidate.override
        or (ruled and not spot)
        or (is_plain and len(parts) == 1)
    ):
        return ruled
    trust = dict.fromkeys(_zones_nearby(post, candidate), thresholds.NEARBY_ZONE)
    trust |= {None: 1.0} | ({ruled: thresholds.RULED_ZONE} if ruled else {})
    return max(trust, key=lambda zone: trust[zone] * candidate.hints.zones[zone])


def _is_heart_within(part: Token) -> bool:
    clause = part.clause
    return (
        part.has("@heart") and clause.verb is None and not clause.has("@joint", "@then", "@again")
    )


def _is_aimed_at(post: Post, part: Token) -> bool:
    if part.preposition in ("на", "в") and part.word.known and "accs" not in part.word.cases:
        return False  # «кольцо на пальце»
    if part.preposition:
        is_refused = any(token.norm == "не" for token in post.before(part, 2)[1:])
        return part.preposition not in ("с", "от", "из", "над", "мимо", "без") and not is_refused
    is_attribute = any(token.has("@natural", "сторона") for token in post.before(part, 1))
    return part.in_case("accs") and "ablt" not in part.word.cases and not is_attribute


def _is_own(post: Post, candidate: Candidate, part: Token) -> bool:
    """«вгоняю колено», «с ножом в руке», «себе под ноги»."""
    if (part is candidate.head and not part.preposition) or part is candidate.head.subject:
        return True
    if part in candidate.arguments and not part.preposition and part.has("@natural", "@fang"):
        return (
            len(candidate.arguments) > 1 or candidate.kind == "bite" or candidate.head.has("@sink")
        )
    if (part.preposition, part.norm) in (("в", "руке"), ("в", "руках"), ("под", "ноги")):
        return True
    return any(token.has("мой", "свой") for token in post.before(part, 1))


def _zone_of_blow(candidate: Candidate) -> Zone | None:
    """A slap is to the face, and a low kick to the leg."""
    words = (candidate.head, *candidate.arguments)
    return next((zone for zone in ZONES if any(t.has(f"@to_{zone}") for t in words)), None)


def _zones_nearby(post: Post, candidate: Candidate) -> list[Zone | None]:
    around = post.after(candidate.head, 35) + post.before(candidate.head, 12)
    parts = (t for t in around if zone_named(t) and not _is_own(post, candidate, t))
    return [zone_named(t) for t in parts if t.preposition or "ablt" not in t.word.cases]


def target_of(post: Post, candidate: Candidate, scope: list[Token]) -> str | None:
    for token in scope:
        if token.has("себя") and candidate.kind in SELF_AIMED and token.preposition != "от":
            return post.scene.actor.name
        if token.person and token.who is Who.OTHER and token is not candidate.head.subject:
            return token.person
    if namesakes := namesakes_of(candidate, scope):
        return namesakes[0] if len(namesakes) == 1 else None
    pronouns = (t for t in scope if t.has("он", "она") and t.norm not in ("он", "она", "им"))
    named = (_antecedent(post, token) for token in pronouns if token.who not in AUTHORS)
    return next(filter(None, named), None)


def namesakes_of(candidate: Candidate, scope: list[Token]) -> tuple[str, ...]:
    """Those whom the words for the target fit: «ближайшего гоблина», «в волчиц», «второго»."""
    told = [token for token in scope if token.namesakes and token is not candidate.head.subject]
    nouns = [token for token in told if token.word.pos == "NOUN"]
    return next((token.namesakes for token in nouns or told), ())


def _named_one(token: Token) -> str | None:
    if token.person:
        return token.person if token.who is Who.OTHER else None
    return token.namesakes[0] if len(token.namesakes) == 1 else None


def targets_of(post: Post, candidate: Candidate) -> tuple[str, ...]:
    """«бью Мирру и Ульфа», «по обоим», «задевая и Мирру, и Ульфа»."""
    clause = candidate.head.clause
    told = list(clause.tokens)
    for later in clause.later(3):
        is_reach = later.verb is not None and later.verb.has(
            "задевать", "накрывать", "целить", "целиться"
        )
        if not is_reach and not (later.verb is None and _only_names(later)):
            break
        told += later.tokens
    named = [t for t in told if _named_one(t) and t is not candidate.head.subject]
    joined = [t for t in named[1:] if any(each.norm == "и" for each in post.before(t, 2))]
    if joined:
        return tuple(dict.fromkeys(filter(None, map(_named_one, (named[0], *joined)))))
    is_all = not named and any(_means_everybody(post, token) for token in clause.tokens)
    everybody = tuple(person.name for person in post.scene.others)
    return (namesakes_of(candidate, clause.tokens) or everybody) if is_all else ()


def _only_names(clause: Clause) -> bool:
    return all(
        t.person or t.namesakes or ordinal_of(t) or t.has("и", "@preposition")
        for t in clause.tokens
    )


def _means_everybody(post: Post, token: Token) -> bool:
    """«по обоим», «всех врагов», but not «по обеим ногам» or «из всех сил»."""
    if token.norm not in ("обоим", "обоих", "обеим", "обеих", "всем", "всех"):
        return False
    nouns = [each for each in post.after(token, 1) if each.word.pos in ("NOUN", "ADJF")]
    return token.preposition in ("", "в", "по", "на") and all(
        noun.has("@person") or noun.namesakes for noun in nouns
    )


def _antecedent(post: Post, pronoun: Token) -> str | None:
    """Only a character whom the post has named: gender alone is a guess."""
    gender = "f" if pronoun.has("она") else "m"
    fitting = {person.name for person in post.scene.others if gender_of(person) == gender}
    return next((t.person for t in post.before(pronoun, 60) if t.person in fitting), None)


def direction_of(candidate: Candidate, scope: list[Token]) -> Direction | None:
    return next(filter(None, map(_way_named, scope)), None) or marked_direction(candidate)


def _way_named(token: Token) -> Direction | None:
    if token.has("@distance"):  # the dictionary also knows «метр» as a person
        return None
    is_another = token.has("@person", "@pronoun") and token.who not in AUTHORS
    if token.has("@back") or (is_another and token.preposition == "от"):
        return "away"
    if token.preposition == "в" and token.has("сторона") and _is_somebodys(token):
        return "toward"
    if token.has("@aside") or (token.preposition == "в" and token.has("сторона", "бок")):
        return "aside"
    if token.has("@forward") or (is_another and token.preposition in ("к", "на", "за", "до")):
        return "toward"
    return None


def _is_somebodys(side: Token) -> bool:
    """«в её сторону», «в сторону Ирмы»."""
    near = {token.index - side.index: token for token in side.clause.tokens}
    is_owned = -1 in near and near[-1].norm in ("его", "ее", "их")
    return is_owned or (1 in near and near[1].has("@person") and near[1].in_case("gent"))


def marked_direction(candidate: Candidate) -> Direction | None:
    ways: tuple[Direction, ...] = get_args(Direction)
    return next((way for way in ways if way in candidate.frame.marks), None)
