"""Whom an action is aimed at, where, and which way a move goes."""

from models.action import Direction, Zone
from nlp.post import AUTHORS, Candidate, Post, Token, Who
from nlp.stages.subjects import gender_of, owner_of

ZONES: tuple[Zone, ...] = ("heart", "neck", "face", "head", "torso", "limb")
AIMING = frozenset(
    {
        "в",
        "по",
        "под",
        "за",
        "к",
        "на",
        "между",
        "меж",
        "промеж",
        "поперек",
        "до",
        "вдоль",
        "ниже",
        "выше",
        "о",
    }
)


def zone_named(token: Token) -> Zone | None:
    return next((zone for zone in ZONES if token.has(f"@{zone}")), None)


def zone_of(post: Post, scope: list[Token]) -> Zone | None:
    parts = [t for t in scope if zone_named(t) and not _is_not_the_target(post, t)]
    aimed = [token for token in parts if token.preposition in AIMING]
    direct = [token for token in parts if token.in_case("accs") and token.word.cases != {"ablt"}]
    spot = next(
        (t for t in parts if t.preposition in AIMING or (t in direct and not t.has("@striking"))),
        None,
    )
    spot = spot or next(iter(aimed + direct), None)
    if spot is None:
        return None
    inner = [t for t in post.after(spot, 1) if spot.has("область", "район") and zone_named(t)]
    return zone_named(inner[0] if inner else spot)


def _is_not_the_target(post: Post, part: Token) -> bool:
    before = post.before(part, 2)
    if any(token.norm == "не" for token in before[1:]) and part.preposition:
        return True
    if part.norm in ("руке", "руках", "ладони", "кулаке") and part.preposition == "в":
        return True
    if any(token.has("мой", "свой") for token in before[:1]):
        return True
    return part.preposition == "под" and part.norm == "ноги"


def target_of(post: Post, candidate: Candidate, scope: list[Token]) -> str | None:
    actor, head = post.scene.actor, candidate.head
    for token in scope:
        if token.has("себя") and _is_on_self(candidate, token):
            return actor.name
        if token.person and token.who is Who.OTHER and token is not head.subject:
            return token.person
    for token in scope:
        if (
            token.has("он", "она")
            and token.norm not in ("он", "она", "им")
            and token.who not in AUTHORS
        ):
            if name := _antecedent(post, token):
                return name
    return None


def _is_on_self(candidate: Candidate, token: Token) -> bool:
    kinds = ("cast", "amulet", "item", "dispel")
    return candidate.kind in kinds and token.preposition in ("", "на", "с", "вокруг", "в")


def _antecedent(post: Post, pronoun: Token) -> str | None:
    """Only a character whom the post has named: gender alone is a guess."""
    gender = "f" if pronoun.has("она") else "m"
    fitting = {person.name for person in post.scene.others if gender_of(person) == gender}
    return next((t.person for t in post.before(pronoun, 60) if t.person in fitting), None)


def direction_of(post: Post, candidate: Candidate, scope: list[Token]) -> Direction | None:
    for token in scope:
        if token.has("@back") or (token.preposition == "от" and token.has("@person", "@pronoun")):
            return "away"
        if token.has("@aside") or (token.preposition == "в" and token.has("сторона", "бок")):
            return "aside"
        is_at_another = token.has("@person", "@pronoun") and token.who not in AUTHORS
        if token.has("@forward") or (
            token.preposition in ("к", "на", "за")
            and is_at_another
            and owner_of(post, token) is not Who.AUTHOR
        ):
            return "toward"
    return marked_direction(candidate)


def marked_direction(candidate: Candidate) -> Direction | None:
    ways: tuple[Direction, ...] = ("toward", "away", "aside", "inward", "outward")
    return next((way for way in ways if way in candidate.frame.marks), None)
