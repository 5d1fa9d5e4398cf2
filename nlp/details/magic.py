"""Which spell is cast, which layer is reached, and which way a form changes."""

from models.action import Direction
from nlp.details.aim import marked_direction
from nlp.details.amounts import layer_of
from nlp.post import Candidate, Mention, Post, Token, Voice, Who
from nlp.words.inflection import nominative


def spell_of(post: Post, candidate: Candidate, scope: list[Token]) -> Mention | None:
    near = [candidate.head, *candidate.arguments, *scope]
    if listed := _listed(near, "@spell_name") or _listed(near, "@title"):
        return _with_head(post, listed) or _with_epithet(post, listed)
    if candidate.kind != "cast":
        return None
    around = post.after(candidate.head, 20) + post.before(candidate.head, 14)
    own = [t for t in around if t.voice is not Voice.ASIDE and t.doer is not Who.OTHER]
    return _unlisted(post, candidate, scope) or _listed(own, "@spell")


def _listed(tokens: list[Token], key: str) -> Mention | None:
    named = (t.mention for t in tokens if t.mention and (t.has(key) or t.mention.spell))
    return next(named, None)


def _with_head(post: Post, listed: Mention) -> Mention | None:
    """«Удар щитом» and «Разрушение щита» are names of their own, and «сгусток молнии» is not."""
    first = listed.tokens[0]
    if first.word.cases.isdisjoint(("gent", "ablt")):
        return None
    for noun in filter(_may_name_a_spell, post.before(first, 1)):
        is_title = noun.capital and noun is not noun.clause.tokens[0]
        if is_title or (
            noun.has("@blow", "разрушение", "пробитие", "пробой") and first.has("@ward")
        ):
            words = [noun, *listed.tokens]
            return Mention(words, nominative([token.norm for token in words]))
    return None


def _with_epithet(post: Post, listed: Mention) -> Mention:
    """«малое исцеление» is a name of its own; in «меткий Фриз» the capital marks the name."""
    first = listed.tokens[0]
    before = [token for token in post.before(first, 1) if token.has_epithet_form()]
    if not before or first.capital or len(listed.tokens) > 1 or first.has("@spell"):
        return listed
    return Mention([*before, first], nominative([before[0].norm, first.norm]), listed.spell)


def _unlisted(post: Post, candidate: Candidate, scope: list[Token]) -> Mention | None:
    """«кастую ледяную иглу»: the object of the verb, with its adjective and its genitive."""
    nouns = [token for token in scope if _may_name_a_spell(token)]
    head = candidate.head
    names = [token for token in nouns if _sounds_magical(post, token)]
    if head.has("@cast") or candidate.learned:
        names += [t for t in nouns if t.clause is head.clause and t.index > head.index]
    if not names:
        return None
    noun = min(names, key=lambda token: token.clause is not head.clause)
    before = [token for token in post.before(noun, 1) if token.has_epithet_form()]
    after = [t for t in post.after(noun, 1) if t in nouns and "gent" in t.word.cases]
    tokens = [*before, noun, *after]
    return Mention(tokens, nominative([token.norm for token in tokens]))


def _may_name_a_spell(token: Token) -> bool:
    is_noun = token.word.pos == "NOUN" and token.verb is None and not token.preposition
    return is_noun and not token.has("@person", "@any_spell", "@body", "@time", "@preposition")


def _sounds_magical(post: Post, noun: Token) -> bool:
    return noun.has("@magic", "@ward") or any(t.has("@element") for t in post.before(noun, 1))


def twilight_of(
    post: Post, candidate: Candidate, scope: list[Token]
) -> tuple[int | None, Direction | None]:
    """The layer reached and the way there. «глубже» gives a way and no layer."""
    clause = candidate.head.clause
    if (layer := layer_of(post, clause.tokens)) is None and _leaves_the_twilight(candidate):
        return 0, "outward"
    if layer is not None or (layer := layer_of(post, scope)) is not None:
        return layer, marked_direction(candidate)
    if clause.has("глубоко", "глубокий", "глубже", "ниже", "следующий"):
        return None, "inward"
    if clause.has("выше", "предыдущий"):
        return None, "outward"
    return 1, "inward"


def _leaves_the_twilight(candidate: Candidate) -> bool:
    clause = candidate.head.clause
    if marked_direction(candidate) == "outward" or (candidate.learned and clause.has("@emerge")):
        return not clause.has("выше", "предыдущий")
    return any(t.has("сумрак") and t.preposition == "из" for t in clause.tokens)


def form_of(candidate: Candidate) -> Direction:
    """Shedding a beast's form and taking a human one are both the way out."""
    tokens = candidate.head.clause.tokens
    sheds = marked_direction(candidate) == "outward" and not candidate.head.has("@emerge")
    is_human = any(t.has("@human", "обратно") and t.preposition != "из" for t in tokens)
    if sheds:
        return "inward" if is_human else "outward"
    return "outward" if is_human or marked_direction(candidate) == "outward" else "inward"
