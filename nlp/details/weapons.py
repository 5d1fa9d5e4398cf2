"""What an action is done with."""

from dataclasses import dataclass

from models.action import Means
from models.scene import Thing
from nlp.post import AUTHORS, Candidate, Post, Token, Voice, Who
from nlp.stages.mentions import USES
from nlp.stages.subjects import owner_of
from nlp.words.inflection import WORDS, nominative
from nlp.words.morphology import look_up
from nlp.words.spelling import plain

GUNS = ("@ranged", "@it_weapon")
TOOLS = {
    "strike": ("@weapon", "@natural", "@shield", "@gear", "@it_weapon", "@hilt"),
    "finish": ("@weapon", "@natural", "@gear", "@it_weapon"),
    "block": ("@weapon", "@shield", "@gear"),
    "shoot": GUNS,
    "burst": GUNS,
    "reload": GUNS,
    "draw": ("@weapon", "@gear", "@shield", "@it_weapon"),
    "throw": ("@gear", "@weapon", "@missile", "@potion", "@it_weapon", "@it_missile", "@it_potion"),
    "item": ("@gear", "@potion", "@consumable", "@it_potion"),
    "amulet": ("@gear", "@amulet", "@it_amulet"),
}
# The sort of weapon that an action takes over from earlier in the post.
CARRIED = {
    "strike": "@melee",
    "finish": "@melee",
    "shoot": "@ranged",
    "burst": "@ranged",
    "reload": "@ranged",
    "throw": "@weapon",
}
# A general word, and the class of the gear that it may stand for.
GENERAL = {
    "@any_gun": "@ranged",
    "@any_blade": "@blade",
    "@any_potion": "@potion",
    "@any_amulet": "@amulet",
    "оружие": "@weapon",
}


@dataclass(frozen=True)
class Tool:
    name: str | None = None
    means: Means | None = None


def tool_of(post: Post, candidate: Candidate, scope: list[Token]) -> Tool:
    token = _named_tool(post, candidate, scope)
    if token and token.has("@pronoun"):
        token = token.antecedent
    if token is None and _means_of_verb(candidate) != "blunt":
        token = _just_named(post, candidate)
        if token and _means_of_verb(candidate) and _means_of_thing(token) == "blunt":
            token = None  # «закрываюсь посохом и рублю»: a staff does not cut
    if token is None:
        return Tool(means=_means_of_verb(candidate))
    if token.has("@natural") and not token.has("@gear"):
        return Tool(means="blade" if any(t.has("@claw") for t in token.clause.tokens) else "blunt")
    if token.has("@hilt") and not token.has("@gear"):
        whole = next((t for t in post.after(token, 2) if t.has("@weapon", "@gear")), None)
        return Tool(_name(post, whole) if whole else None, "blunt")
    is_flat = any(each.has("плашмя") for each in scope)
    means = "blunt" if is_flat else _means_of_thing(token) or _means_of_verb(candidate)
    return Tool(_name(post, token), means)


def _named_tool(post: Post, candidate: Candidate, scope: list[Token]) -> Token | None:
    head, kind = candidate.head, candidate.kind
    acting = [head.subject] if head.subject and head.doer is Who.OWN_THING else []
    things = [
        token
        for token in acting + scope
        if token.has(*TOOLS.get(kind, ()))
        and (token in candidate.arguments or owner_of(post, token) is not Who.OTHER)
    ]
    if kind in ("strike", "finish", "block"):
        return _instrument(candidate, things)
    if kind == "draw" and head.has("@swap"):
        things.sort(key=lambda token: token.preposition != "на")
    elif kind in ("throw", "draw"):
        things = [t for t in things if not t.preposition or t.has("@weapon", "@gear")]
        things.sort(key=lambda token: (token.has("@pronoun"), bool(token.preposition)))
        return next(iter(things), None) or _any_object(candidate)
    return next(iter(things), None)


def _instrument(candidate: Candidate, things: list[Token]) -> Token | None:
    """The instrumental names the tool, and a weapon says more than the hand that holds it."""
    instrumental = [token for token in things if _is_instrumental(token)]
    instrumental.sort(key=lambda token: token.has("@pronoun", "рука"))
    otherwise = (token for token in things if _is_tool_otherwise(candidate, token))
    return next(iter(instrumental), None) or next(otherwise, None)


def _is_instrumental(token: Token) -> bool:
    if token.has("@pronoun"):
        return token.norm in ("им", "ей", "ею", "ими") and not token.preposition
    return "ablt" in token.word.cases and not token.preposition


def _is_tool_otherwise(candidate: Candidate, token: Token) -> bool:
    """«вонзаю нож», «кулак летит», «бью с ноги», «принимаю на щит»."""
    if token.preposition == "с":
        return token.has("нога", "правая", "левая", "локоть", "колено")
    if token.preposition:
        return candidate.kind == "block"
    is_named = token in candidate.arguments or token in (candidate.head, candidate.head.subject)
    return is_named or (
        token.clause is candidate.head.clause and not token.has("@pronoun", "@zone")
    )


def _any_object(candidate: Candidate) -> Token | None:
    nouns = (t for t in candidate.head.clause.tokens if t.word.pos == "NOUN" and not t.verb)
    things = (t for t in nouns if not t.has("@person", "@body", "бросок", "раз"))
    return next((token for token in things if token.in_case("accs")), None)


def _just_named(post: Post, candidate: Candidate) -> Token | None:
    """«Достаю нож и бью»: the weapon that the author took in hand last."""
    for token in post.before(candidate.head, 40):
        is_own = token.voice is Voice.NARRATION and token.doer in AUTHORS
        if token.has(CARRIED.get(candidate.kind, "")) and is_own:
            is_held = token.clause.has("@pull", "@wield", "@pick") or _is_instrumental(token)
            return token if is_held and owner_of(post, token) is not Who.OTHER else None
    return None


def _means_of_verb(candidate: Candidate) -> Means | None:
    marks = candidate.frame.marks
    return "blade" if "blade" in marks else "blunt" if "blunt" in marks else None


def _means_of_thing(token: Token) -> Means | None:
    if token.has("@blade"):
        return "blade"
    return "blunt" if token.has("@club", "@shield", "@ranged") else None


def _name(post: Post, token: Token) -> str | None:
    if token.mention and token.mention.thing:
        return token.mention.thing.name
    # «ствол» is whichever gun the sheet has, «макаров» its «пистолет» and «секира» its «топор».
    sorts = {fitting for general, fitting in GENERAL.items() if token.has(general)}
    sorts |= {key for key in token.keys if key.startswith("@sort_")}
    if gear := [thing for thing in post.scene.gear if sorts & _classes(thing)]:
        is_drawn = token.clause.has("@pull", "@swap")
        return max(gear, key=lambda thing: thing.in_hand != is_drawn).name
    if token.has("оружие"):
        return None
    return token.word.lemma if token.word.known else nominative([token.word.spelling])


def _classes(thing: Thing) -> set[str]:
    keys = {key for word in WORDS.findall(thing.name) for key in look_up(plain(word)).other_keys}
    return keys.union(USES.get(thing.use or "", ()))
