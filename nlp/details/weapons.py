"""What an action is done with."""

from dataclasses import dataclass

from models.action import Means
from models.scene import Thing
from nlp.post import Candidate, Post, Token, Voice, Who
from nlp.stages.subjects import owner_of
from nlp.words.inflection import WORDS, nominative
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

USED = {
    "strike": ("@melee", "@natural", "@shield", "@gear", "@it_weapon", "@hilt", "@ranged"),
    "finish": ("@melee", "@natural", "@ranged", "@gear", "@it_weapon"),
    "block": ("@weapon", "@shield", "@gear"),
    "shoot": ("@ranged", "@it_weapon"),
    "burst": ("@ranged", "@it_weapon"),
    "reload": ("@ranged", "@it_weapon"),
    "draw": ("@weapon", "@gear", "@shield", "@it_weapon"),
    "throw": ("@gear", "@weapon", "@missile", "@potion", "@it_weapon", "@it_missile", "@it_potion"),
    "item": ("@gear", "@potion", "@consumable", "@it_potion"),
    "amulet": ("@gear", "@amulet", "@it_amulet"),
}
# A general word, and the class of the gear that it may stand for.
GENERAL = {
    "@any_gun": "@ranged",
    "@any_blade": "@blade",
    "@any_potion": "@potion",
    "@any_amulet": "@amulet",
    "оружие": "@weapon",
}
BY_USE = {
    "blade": "@blade",
    "blunt": "@club",
    "ranged": "@ranged",
    "consumable": "@potion",
    "amulet": "@amulet",
}


@dataclass(frozen=True)
class Tool:
    name: str | None = None
    means: Means | None = None


def tool_of(post: Post, candidate: Candidate, scope: list[Token]) -> Tool:
    token = _named_tool(post, candidate, scope)
    if token and token.has("@pronoun"):
        token = token.subject
    if token is None and not _marked_means(candidate) == "blunt":
        token = _just_named(post, candidate)
    if token is None:
        return Tool(means=_marked_means(candidate))
    if token.has("@natural") and not token.has("@gear"):
        return Tool(means="blade" if token.has("@claw") else "blunt")
    if token.has("@hilt") and not token.has("@gear"):
        whole = next((t for t in post.after(token, 2) if t.has("@weapon", "@gear")), None)
        return Tool(_name(post, whole) if whole else None, "blunt")
    flat = any(each.has("плашмя") for each in scope)
    return Tool(_name(post, token), "blunt" if flat else _means(token) or _marked_means(candidate))


def _named_tool(post: Post, candidate: Candidate, scope: list[Token]) -> Token | None:
    head = candidate.head
    acting = [head.subject] if head.subject and head.doer is Who.OWN_THING else []
    things = [
        t
        for t in acting + scope
        if t.has(*USED.get(candidate.kind, ()))
        and owner_of(post, t) is not Who.OTHER
        or t in candidate.arguments
        and t.has(*USED.get(candidate.kind, ()))
    ]
    if candidate.kind in ("strike", "finish", "block"):
        return _instrument(candidate, things, acting)
    if candidate.kind == "draw" and head.has("@swap"):
        return next(
            (token for token in things if token.preposition == "на"), next(iter(things), None)
        )
    if candidate.kind in ("throw", "draw"):
        things = [
            t for t in things if not t.preposition or t in candidate.arguments or t.has("@weapon")
        ]
        things.sort(key=lambda token: token.has("@pronoun"))
        return next(iter(things), None) or _any_object(candidate)
    return next(iter(things), None)


def _instrument(candidate: Candidate, things: list[Token], acting: list[Token]) -> Token | None:
    """The instrumental names the tool; a part of the body after «в» is the target."""
    free = [
        t
        for t in things
        if not t.preposition
        or (t.preposition == "с" and t.has("@natural"))
        or (t.preposition == "на" and candidate.kind == "block")
    ]
    by_case = [
        t
        for t in free
        if "ablt" in t.word.cases and (not t.has("@pronoun") or t.norm in ("им", "ей", "ею", "ими"))
    ]
    by_case.sort(key=lambda token: token.has("@pronoun") or token.has("рука"))
    by_case = [
        t
        for t in by_case
        if t.norm != "ей" or not any(c.has("@zone") and c.preposition for c in t.clause.tokens)
    ]
    rest = [
        t
        for t in free
        if t in candidate.arguments
        or t is candidate.head
        or not t.has("@pronoun", "@zone")
        or t.preposition
    ]
    return next(iter(acting + by_case + rest), None) if not by_case else by_case[0]


def _any_object(candidate: Candidate) -> Token | None:
    nouns = (t for t in candidate.head.clause.tokens if t.word.pos == "NOUN" and not t.verb)
    return next(
        (t for t in nouns if t.in_case("accs") and not t.has("@person", "@body", "бросок", "раз")),
        None,
    )


def _just_named(post: Post, candidate: Candidate) -> Token | None:
    """«Достаю нож и бью»: the weapon that the author named last."""
    wanted = {
        "strike": "@melee",
        "finish": "@melee",
        "shoot": "@ranged",
        "burst": "@ranged",
        "reload": "@ranged",
        "throw": "@weapon",
    }.get(candidate.kind)
    for token in post.before(candidate.head, 40) if wanted else ():
        is_own = (
            token.voice is Voice.NARRATION
            and token.doer is not Who.OTHER
            and token.doer is not Who.THING
        )
        if token.has(wanted or "") and is_own and owner_of(post, token) is not Who.OTHER:
            return token if token.clause.has("@pull", "@wield") else None
    return None


def _marked_means(candidate: Candidate) -> Means | None:
    marks = candidate.frame.marks
    return "blade" if "blade" in marks else "blunt" if "blunt" in marks else None


def _means(token: Token) -> Means | None:
    return (
        "blade"
        if token.has("@blade")
        else "blunt"
        if token.has("@club", "@shield", "@ranged")
        else None
    )


def _name(post: Post, token: Token) -> str | None:
    if token.mention and token.mention.thing:
        return token.mention.thing.name
    for general, fitting in GENERAL.items():
        if token.has(general):
            gear = [thing for thing in post.scene.gear if fitting in _classes(thing)]
            if gear:
                return max(gear, key=lambda thing: thing.in_hand).name
            if general == "оружие":
                return None
    return _same_sort(post, token) or (
        token.word.lemma if token.word.known else nominative([token.word.spelling])
    )


def _same_sort(post: Post, token: Token) -> str | None:
    """«макаров» is the sheet's «пистолет», and «секира» its «топор»."""
    sorts = {key for key in token.keys if key.startswith("@sort_")}
    return next((thing.name for thing in post.scene.gear if sorts & _classes(thing)), None)


def _classes(thing: Thing) -> set[str]:
    keys = {key for word in WORDS.findall(thing.name) for key in look_up(plain(word)).other_keys}
    if thing.use in BY_USE:
        keys |= {
            BY_USE[thing.use],
            *(["@weapon"] if thing.use in ("blade", "blunt", "ranged") else []),
        }
    return keys
