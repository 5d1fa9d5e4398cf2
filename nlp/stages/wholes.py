"""What the rulebooks count as one deed, or as two, whichever words the tagger has chosen."""

from dataclasses import replace
from itertools import pairwise

from nlp.details.numbers import value_of
from nlp.lexicon.frame import Frame
from nlp.post import Candidate, Clause, Post, Token, Who
from nlp.stages.repeats import absorb

WHOLE = "whole"  # the name of this override


def settle_wholes(post: Post) -> None:
    _let_fly(post)
    kept: list[Candidate] = []
    for candidate in (each for each in post.taken() if not each.said):
        last = kept[-1] if kept and kept[-1].head.sentence == candidate.head.sentence else None
        if last and _is_part(last, candidate):
            _absorb(last, candidate)
        elif last and _leads_into(last, candidate):
            _absorb(candidate, kept.pop())
            kept.append(candidate)
        else:
            kept.append(candidate)
    _add_counted_off(post, kept)


def _let_fly(post: Post) -> None:
    """«Взмах — и он, вращаясь, несётся ей в горло»: what tumbles through the air was thrown."""
    tumbling = {t.sentence for t in post.tokens if t.has("@tumble") and t.is_form("gerund")}
    drawn = {each.head.sentence + 1 for each in post.taken() if each.kind == "draw"}
    known = {each.head: each for each in post.candidates}
    for verb in (t for t in post.tokens if t.sentence in tumbling and _is_flight(t)):
        if verb.sentence in drawn or (verb in known and known[verb].objection is None):
            known[verb] = flight = Candidate(verb, Frame("throw"), override=WHOLE)
            for part in (each for each in post.taken() if each.head.sentence == verb.sentence):
                if not part.head.verb or part.head.has("@tumble", "сорваться", "срываться"):
                    _absorb(flight, part)
    post.set_candidates(known.values())


def _is_flight(verb: Token) -> bool:
    is_aimed = verb.clause.has("@zone") and not verb.clause.has("я")
    is_a_things = (
        verb.verb is not None
        and verb.verb.person != 1
        and not (verb.subject and verb.subject.has("@person"))
    )
    return verb.has("@fly") and is_aimed and is_a_things and not verb.mood


def _absorb(whole: Candidate, part: Candidate) -> None:
    absorb(whole, part)
    part.override, part.belief = WHOLE, 0


def _is_part(first: Candidate, second: Candidate) -> bool:
    if second.head.clause.has("@again") and second.kind != "twilight":
        return False
    if first.kind == second.kind == "fall":  # a fall with its roll
        return not _rolls(first) and _rolls(second)
    if (first.kind, second.kind) == ("cast", "throw"):
        return _is_spell_thrown(first.head.clause, second.head.clause)
    if first.kind == second.kind == "cast" and first.head.clause is second.head.clause:
        named = {t.mention for t in first.head.clause.tokens if t.mention and not t.mention.thing}
        return len(named) == 1 and first.head.verb is not None and second.head.mention in named
    if first.kind == second.kind == "reload":  # with all its motions
        return True
    if first.kind == second.kind == "twilight":  # «ухожу в Сумрак, сразу на второй слой»
        return second.head.clause.verb is None and not second.head.clause.has("@then")
    if first.kind == "amulet" and second.kind in ("amulet", "cast"):
        return _is_same_amulet(first.head.clause, second)
    return _is_taught_synonym(first, second)


def _is_spell_thrown(made: Clause, thrown: Clause) -> bool:
    """«леплю огненный шар и швыряю его»."""
    is_it = any(t.norm in ("его", "ее", "их") and not t.preposition for t in thrown.tokens)
    has_thing = any(t.has("@weapon", "@missile", "@gear") for t in thrown.tokens)
    is_spell = any(t.has("@spell_name") and not t.has("@ward") for t in made.tokens)
    return made.after is thrown and is_spell and is_it and not has_thing


def _rolls(fall: Candidate) -> bool:
    return any(token.has("@roll") for token in (fall.head, *fall.arguments))


def _is_same_amulet(first: Clause, second: Candidate) -> bool:
    """«сжимаю амулет, активирую его и ставлю из него Щит»."""
    clause = second.head.clause
    known = {token.lemma for token in first.tokens if token.has("@amulet")}
    named = [token for token in clause.tokens if token.lemma in known or token.has("@it_amulet")]
    if second.kind == "cast":
        return any(token.preposition for token in named)
    return bool(named) and not clause.has("@then")


def _is_taught_synonym(first: Candidate, second: Candidate) -> bool:
    """«тараню, врезаюсь плечом»: the tagger does not know a chat's own words."""
    a, b = first.head, second.head
    if not (first.fixed and second.fixed and first.kind == second.kind) or a.lemma == b.lemma:
        return False
    details = [each.clause.has("@zone", "@natural", "@weapon") for each in (a, b)]
    follows = a.clause.after is b.clause and not b.clause.has("@then")
    return follows and details == [False, True] and not any(t.person for t in b.clause.tokens)


def _leads_into(first: Candidate, second: Candidate) -> bool:
    """«кусаю и пью», «срываюсь с места и бегу», «рывком встаю»: the second is the deed."""
    a, b = first.head, second.head
    if (first.kind, second.kind) == ("bite", "drink"):
        return b.clause in a.clause.later(2)
    if first.kind == second.kind == "run":
        return a.has("сорваться", "срываться") and b.clause is a.clause.after
    is_measure = a.has("@distance") and a.preposition == "в"  # «в два шага настигаю»
    is_manner = is_measure or a.norm in ("рывком", "бегом") or b.norm == "бегом"
    kinds = (("run", "stand"), ("step", "run"))
    return is_manner and a.clause is b.clause and (first.kind, second.kind) in kinds


def _add_counted_off(post: Post, deeds: list[Candidate]) -> None:
    """«два удара кулаком и один ногой», «Бью Лиру мечом, а Боба кинжалом»."""
    told = {deed.head.clause for deed in deeds}
    added: dict[Token, Candidate] = {}
    for deed in (each for each in deeds if each.kind in ("strike", "shoot", "throw")):
        for clause in deed.head.clause.later(3):
            if clause.verb or clause in told or clause.has("не"):
                break
            if head := _counting_word(deed, clause) or _tool_at_another(deed, clause):
                added[head] = Candidate(head, Frame(deed.kind), echoes=deed, override=WHOLE)
                deed.hints = replace(deed.hints, counts=())  # the tagger's count was of both
    others = (each for each in post.candidates if each.head not in added)
    post.set_candidates((*others, *added.values()))


def _counting_word(deed: Candidate, clause: Clause) -> Token | None:
    if not any(value_of(token) or token.has("раз") for token in deed.head.clause.tokens):
        return None
    words = [token for token in clause.tokens if not token.has("раз")]
    for number, word in pairwise(words[1:4]):
        is_aim = word.norm in ("в", "по", "под") and clause.has("@zone")
        if value_of(number) and words[0].has("и", "еще") and (is_aim or _is_tool(word)):
            return number
    return None


def _tool_at_another(deed: Candidate, clause: Clause) -> Token | None:
    """A dash may stand for the verb: «Грома же — ножом»."""
    words = (
        clause.before.tokens
        if clause.before and clause.opener == "—" and not clause.before.verb
        else []
    ) + clause.tokens
    first, second = (
        {t.person for t in each if t.who is Who.OTHER and not t.preposition}
        for each in (deed.head.clause.tokens, words)
    )
    return next(filter(_is_tool, clause.tokens), None) if first and second - first else None


def _is_tool(token: Token) -> bool:
    return token.has("@natural", "@weapon", "@hilt", "@gear") and token.in_case("ablt")
