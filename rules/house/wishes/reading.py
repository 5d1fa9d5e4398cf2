"""From a wish to the house rules that it asks for. The first rule to account for it all wins."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from models.note import Refusal
from rules import library
from rules.house import loading
from rules.house.wishes import book_things, own_things, subjects
from rules.house.wishes.amendment import OWN_RULES, Amendment, Beyond, Lemma, Unclear
from rules.house.wishes.figures import named_setting, switch
from rules.house.wishes.own_figures import armour, pool, stats, turn_order
from rules.house.wishes.removing import removal
from rules.house.wishes.sentence import Sentence, listed, plain
from rules.house.wishes.traits import Traits, take_traits
from rules.house.wishes.words import say
from rules.kit.phrases import fold

MAX_WISH = 600
MOST_LINES = 40
_MOST_CLAUSES = 8
_KEYS = re.compile(r"(?m)^\s*(?:\[[a-z_]+\b.*\]\s*$|[a-z_]+(?:\.\S+)*\s*=)")
_LIST_MARK = re.compile(r"^\s*(?:\d+(?:\.\d+)*[.)]\s|[^\w\s«\"+(]+)")
_HEADING = re.compile(r"[^\d:]*:")
_TITLE = re.compile(
    r"(?i)(?:назови|назвать|название|переименуй)(?: (?:наш\w+ )?(?:правила?|систем[уы]))?"
    r"(?: в)?\s*[:=—–-]?\s*[«\"]?(.+?)[»\"]?"
)
_RAISES = r"^(?:увелич|повыс|подним|поднят|прибав)\w+(?=.* на \d)|(?:дороже|больше)(?= на \d)"
_LOWERS = r"^(?:уменьш(?:и|ить)|сниз\w+|пониз\w+|убав\w+)(?=.* на \d)|(?:дешевле|меньше)(?= на \d)"
_IMPLIED = {"is_spell": "заклинание", "damage": "атака", "bonus": "атака"}  # with no name
_CLAUSE_BREAK = re.compile(r"(?:,|\.)\s+(?:(?:а|и|но) )?| (?:и|а) ")


@dataclass(frozen=True)
class Understood:
    settings: dict[str, Any]  # the house rules, whole
    notes: tuple[str, ...] = ()  # what was taken for granted, and what to say next


def new_word(sentence: Sentence, rules: Amendment) -> bool:
    """«пырнуть = удар» is for the dictionary."""
    found = re.fullmatch(
        r"([а-я -]+?) (?:=|— это|это|значит|считается как) ([а-я ]+)", sentence.text
    )
    if found and subjects.action(rules, found[2]) not in (None, "cast"):
        raise say.refusal("a_new_word", word=found[1], meaning=found[2])
    return False


def action_or_effect(sentence: Sentence, rules: Amendment) -> bool:
    """A name and its traits, in any order: «молния — заклинание, урон 5, откат 2 хода»."""
    traits, rest = take_traits(sentence, rules), sentence.rest()
    if not traits.said:
        return False
    if not rest and traits.value("inflicts", "effect"):  # the effect is itself the subject
        rest = [traits.value("inflicts", "effect")]
        traits = Traits([each for each in traits if each[0] != "inflicts"])
    elif not rest and not rules.continues:
        rest = [next((name for trait, name in _IMPLIED.items() if trait in traits), "")]
    if len(rest) != 1 or not rest[0]:
        raise Unclear("".join(rest[-1:]))
    several = all(subjects.action(rules, each) for each in listed(rest[0]))
    describe = own_things.describe if rules.book == OWN_RULES else book_things.describe
    for subject in listed(rest[0]) if several else rest:
        describe(rules, subject, traits)
    return True


RULES = (
    switch,
    removal,
    new_word,
    named_setting,
    armour,
    turn_order,
    pool,
    stats,
    action_or_effect,
)


def understand(book: str, house: library.Settings, typed: str, lemma: Lemma) -> Understood:
    """Raises a `Refusal` that says why not: `Beyond`, if only another rulebook could do it."""
    if _KEYS.search(typed):
        return Understood(loading.added(book, house, typed))
    lines = [line for each in typed.splitlines() if (line := _LIST_MARK.sub("", each).strip())]
    if len(lines) > MOST_LINES:
        raise say.refusal("too_many_lines", n=MOST_LINES)
    rules = Amendment(book, dict(house), lemma, typed)
    wishes = [line for line in lines if not _HEADING.fullmatch(line)]
    rules, skipped = _list(rules, wishes) if wishes[1:] else (_line(rules, "".join(wishes)), [])
    return Understood(loading.checked(book, rules.settings), (*skipped, *rules.all_notes()))


def _list(rules: Amendment, lines: list[str]) -> tuple[Amendment, list[str]]:
    """Rules pasted from a forum: what is understood stands, and the rest is named."""
    refused: list[tuple[str, Refusal]] = []
    for line in lines:
        try:
            changed = _line(rules, line)
            loading.checked(rules.book, changed.settings)
        except Refusal as refusal:
            refused.append((line, refusal))
        else:
            rules = changed
    if len(refused) == len(lines):
        raise refused[0][1]
    return rules, [_skipped(line, refusal) for line, refusal in refused]


def _skipped(line: str, refusal: Refusal) -> str:
    cause = say("line_unclear") if "\n" in refusal.note.text else refusal.note.text
    return say("line_skipped", line=shorten(line, 60, placeholder="…"), cause=cause)


def _line(rules: Amendment, line: str) -> Amendment:
    if len(line) > MAX_WISH:
        raise say.refusal("wish_too_long", n=MAX_WISH)
    rules = replace(rules.copy(), typed=line, continues="")
    try:
        return _granted(rules)
    except Unclear as unclear:
        raise _not_understood(rules, str(unclear)) from unclear


def _granted(rules: Amendment) -> Amendment:
    if title := _TITLE.fullmatch(rules.typed):
        rules.put(("title",), title[1])
        return rules
    return _clauses(rules, plain(rules.typed).strip(" .;!"), _MOST_CLAUSES)


def _clauses(rules: Amendment, text: str, most: int) -> Amendment:
    """One wish; or else the longest start that is one, and then the rest."""
    try:
        return _one(rules, text)
    except (Unclear, Beyond):
        for mark in reversed(list(_CLAUSE_BREAK.finditer(text))[:most]):
            with suppress(Unclear, Beyond):
                first = _one(rules, text[: mark.start()])
                break
        else:
            raise
    first.continues = text[mark.end() :]
    return _clauses(first, first.continues, most - 1)


def _one(rules: Amendment, text: str) -> Amendment:
    whole = Sentence(text)
    shift = 1 if whole.take(_RAISES) else -1 if whole.take(_LOWERS) else 0
    for rule in RULES:
        attempt = rules.copy()
        attempt.shift = shift
        if rule(Sentence(whole.text), attempt):
            return attempt
    raise Unclear("")


def examples(book: str) -> list[str]:
    return list(say.tables["examples"].get(book, ()))


def _not_understood(rules: Amendment, words: str) -> Refusal:
    if rules.book != OWN_RULES:
        with suppress(Unclear, Refusal):
            _granted(Amendment(OWN_RULES, {}, rules.lemma, rules.typed))
            return rules.beyond()
    wish, is_own = Sentence(plain(rules.typed)), rules.book == OWN_RULES
    topic: dict[str, Any] = next((t for t in say.tables["topics"] if wish.has(t["about"])), {})
    if "limit" in topic and "examples" not in topic:
        return Refusal(topic["limit"])
    fitting = (is_own and topic.get("examples")) or examples(rules.book)
    shown = "\n".join(f"/rule {each}" for each in fitting)
    if is_own and "limit" in topic:
        return Refusal(f"{topic['limit']}\n{shown}")
    words = words.replace(" ,", ",")
    if any(word not in fold(rules.typed) for word in re.findall(r"[^\W\d]+|[/*]", words)):
        words = ""  # respelled past recognition
    return say.refusal("unclear_words" if words else "unclear", words=words[:60], examples=shown)
