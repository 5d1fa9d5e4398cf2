"""What an action is done with."""

from dataclasses import dataclass

from models.action import Means
from models.scene import Thing
from nlp.lexicon import lexicon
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
    if token is None and _may_be_armed(candidate):
        token = _just_named(post, candidate)
        if token and _means_of_verb(candidate) not in (
            None,
            _means_of_thing(token) or _means_of_verb(candidate),
        ):
            token = None  # «закрываюсь посохом и рублю»: a staff does not cut
        if token is None and (held := _at_hand(post, candidate)):
            return held
    if token is None:
        by_shot = candidate.kind == "finish" and any(t.has("@shot", "выстрел") for t in scope)
        return Tool(means="blunt" if by_shot else _means_of_verb(candidate))
    if token.has("@natural") and not token.has("@gear"):
        clawing = any(each.has("@claw") for each in token.clause.tokens)
        cuts = clawing or (
            token.has("лапа", "правая", "левая", "рука") and candidate.hints.means == "blade"
        )
        return Tool(means="blade" if cuts else "blunt")
    if token.has("@hilt") and not token.has("@gear"):
        whole = next((t for t in post.after(token, 2) if t.has("@weapon", "@gear")), None)
        return Tool(_name(post, whole) if whole else None, "blunt")
    is_flat = any(each.has("плашмя") for each in scope)
    means = "blunt" if is_flat else _means_of_thing(token) or _means_of_verb(candidate)
    return Tool(_name(post, token), means)


def _may_be_armed(candidate: Candidate) -> bool:
    if candidate.kind != "strike":
        return True
    is_bodily = any(token.has("@bodily") for token in (candidate.head, *candidate.arguments))
    return not is_bodily and (
        candidate.hints.armed is not False or _means_of_verb(candidate) == "blade"
    )


def _at_hand(post: Post, candidate: Candidate) -> Tool | None:
    """The one fitting weapon that the fight has left in hand, or the sheet's only gun."""
    sort, means = CARRIED.get(candidate.kind), _means_of_verb(candidate)
    fitting = [thing for thing in post.scene.gear if sort in _classes(thing)]
    held = [thing for thing in fitting if thing.in_hand] or fitting * (sort == "@ranged")
    if len(held) != 1 or candidate.kind not in ("strike", "shoot", "burst"):
        return None
    if sort == "@ranged":
        return Tool(held[0].name)
    own: Means = "blade" if "@blade" in _classes(held[0]) else "blunt"
    is_meant = means == own or (means is None and candidate.hints.armed)
    return Tool(held[0].name, own) if is_meant else None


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
        may_follow = candidate.arguments if kind == "throw" else things  # not «в руку с ножом»
        things = [
            t
            for t in things
            if not t.preposition or (t in may_follow and t.has("@weapon", "@gear"))
        ]
        things.sort(key=lambda token: (token.has("@pronoun"), bool(token.preposition)))
        return next(iter(things), None) or _any_object(candidate)
    return next(iter(things), None)


def _instrument(candidate: Candidate, things: list[Token]) -> Token | None:
    """The instrumental names the tool, and a weapon says more than the hand that holds it."""
    instrumental = [token for token in things if _is_instrumental(token)]
    instrumental.sort(key=lambda token: token.has("@pronoun", "рука"))
    otherwise = (token for token in things if _is_tool_otherwise(candidate, token))
    named = [*instrumental[:1], *otherwise]
    if named and named[0].has("рука"):  # «обрушил биту двумя руками»
        named.sort(key=lambda token: not token.has("@weapon", "@gear"))
    return next(iter(named), None)


def _is_instrumental(token: Token) -> bool:
    if token.has("@pronoun"):
        return token.norm in ("им", "ей", "ею", "ими") and not token.preposition
    return "ablt" in token.word.cases and not token.preposition


def _is_tool_otherwise(candidate: Candidate, token: Token) -> bool:
    """«вонзаю нож», «кулак летит», «бью с ноги», «принимаю на щит»."""
    if token.preposition == "с":
        return token.has("нога", "правая", "левая", "локоть", "колено")
    if token.preposition:
        return candidate.kind == "block" or (token.preposition == "из" and token.has("@ranged"))
    is_named = token in candidate.arguments or token in (candidate.head, candidate.head.subject)
    return is_named or (
        token.clause is candidate.head.clause and not token.has("@pronoun", "@zone")
    )


def _any_object(candidate: Candidate) -> Token | None:
    nouns = (t for t in candidate.head.clause.tokens if t.word.pos == "NOUN" and not t.verb)
    things = (t for t in nouns if not t.has("@person", "@body", "бросок", "раз", "штука"))
    return next((token for token in things if token.in_case("accs")), None)


def _just_named(post: Post, candidate: Candidate) -> Token | None:
    """«Достаю нож и бью»: the weapon that the author took in hand last."""
    near = (t for t in post.before(candidate.head, 40) if t.sentence == candidate.head.sentence)
    taken = (t for t in near if t.has("@gear", "@missile", "@weapon") and t.in_case("accs"))
    if candidate.kind == "throw" and (thrown := next(taken, None)):
        return thrown
    is_sure = candidate.hints.armed or candidate.kind in ("shoot", "burst", "reload")
    for token in post.before(candidate.head, 150 if is_sure else 40):
        is_own = token.voice is Voice.NARRATION and token.doer in (*AUTHORS, Who.OWN_THING)
        if is_own and _may_serve(candidate, token):
            is_held = token.clause.has("@pull", "@wield", "@pick") or _is_instrumental(token)
            is_held = is_held or bool(is_sure and token.has("@gear"))
            if is_held and owner_of(post, token) is not Who.OTHER:
                return token
            if not is_sure:
                return None
    return None


def _may_serve(candidate: Candidate, thing: Token) -> bool:
    """Whatever was just picked up can be thrown, and a mop from the sheet can strike."""
    if candidate.kind == "throw" and candidate.head.sentence == thing.sentence:
        is_thing = thing.word.pos == "NOUN" and not thing.verb and not thing.has("@person", "@body")
        return is_thing and thing.in_case("accs") and thing.clause.has("@pull", "@pick")
    if candidate.kind == "strike" and candidate.hints.armed and thing.has("@gear"):
        return not thing.has("@ranged", "@amulet", "@potion", "@expendable")
    return thing.has(CARRIED.get(candidate.kind, ""))


def _means_of_verb(candidate: Candidate) -> Means | None:
    """«ткнул» is blunt to the lexicon, and the tagger may know better from the words around."""
    marks = candidate.frame.marks
    if "blade" in marks or (candidate.kind == "strike" and candidate.hints.means == "blade"):
        return "blade"
    return "blunt" if "blunt" in marks else None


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
        handy = {thing.name for thing in gear if thing.in_hand != is_drawn}
        meant = handy or {thing.name for thing in gear}
        return meant.pop() if len(meant) == 1 else None  # the card asks which
    if token.has("оружие"):
        return None
    listed = token.keys & lexicon().members["weapon"]
    if listed and token.word.lemma not in listed:
        return min(listed)  # «катаной» is no form of «катаный»
    return token.word.lemma if token.word.known else nominative([token.word.spelling])


def _classes(thing: Thing) -> set[str]:
    keys = {key for word in WORDS.findall(thing.name) for key in look_up(plain(word)).other_keys}
    return keys.union(USES.get(thing.use or "", ()))
