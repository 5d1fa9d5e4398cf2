"""What an item is declared to do: reading it, wording it and holding it to its tier (F6-F10)."""

import re
from collections.abc import Iterator

from models.note import Refusal
from rules.books.fb.ruleset import Rules
from rules.books.fb.state import BLAST, BY_THE_DIE, COMMON, SPECIAL, UNIQUE, Declaration, Trait
from rules.books.fb.words import is_a, say
from rules.kit.phrases import fold, signed
from rules.kit.typed import NUMERALS

_NUMERAL = rf"(?:\d{{1,4}}|{'|'.join(NUMERALS)})"
_FALLBACK = re.compile(r"\b(?:иначе|запасной вариант|как ус ?[12])\b:?")
_TURNS = re.compile(rf"(?:\bна )?(?:\b({_NUMERAL}) ?|\b)ход(?:а|ов)?\b")
_PAIR = re.compile(
    r"(?:\b(?:на|по) )?\b(?:двоих|двоим|обоих|обоим|кажд(?:ому|ого)"
    r"|(?:двух|двум)(?: цел\w+| противник\w+| враг\w+)?|(?:2|две) цели)\b"
)
_BLAST = re.compile(r"(?:по )?\b(?:взрыв|площад)\w*")
_DAMAGE = re.compile(r"\b(?:урон|дамаг|хп\b)")
_NUMBER = re.compile(r"([-+]?) ?(\d+)")
_LONGEST_NAME = 30


def parse(text: str, name: str, tier: int, rules: Rules) -> Declaration | None:
    """The words in an item's brackets, or None if they declare nothing."""
    main, *fallback = _FALLBACK.split(re.sub("[−–—]", "-", fold(text)), maxsplit=1)
    declared = _parse_one(main, name, tier, rules)
    agreed = _parse_one(fallback[0], name, tier - 1, rules) if fallback else None
    return (declared or BY_THE_DIE).but(fallback=agreed) if agreed else declared


def _parse_one(text: str, name: str, tier: int, rules: Rules) -> Declaration | None:
    turns = [NUMERALS.get(found) or int(found or 1) for found in _TURNS.findall(text)]
    declared = Declaration(
        turns=max(1, *turns) if turns else None,
        blast=bool(_BLAST.search(text)),
        pair=bool(_PAIR.search(text)),
    )
    for pattern in (_TURNS, _PAIR, _BLAST):
        text = pattern.sub(" ", text)
    for piece in re.split(r"[,;]|\bи\b| \+ ", text):
        if re.search(r"\w", piece):
            declared = _with_piece(declared, piece.strip(" .:"))
    if declared.blast:
        return declared.but(pair=False, penalty=declared.penalty or None)
    if tier == SPECIAL and declared.penalty == 0 and declared.traits:
        # Beside an effect, a bare «урон» is the book's own example: damage at −2.
        declared = declared.but(penalty=rules.special.damage_penalty)
    binds = bool(declared.traits) and is_a("rope", name, *(t.name for t in declared.traits))
    if declared.hurts or declared.traits:
        return declared.but(binds=binds)
    return declared.but(penalty=0) if declared.pair or declared.turns else None


def _with_piece(declared: Declaration, piece: str) -> Declaration:
    numbers = _NUMBER.findall(piece)
    if len(numbers) > 1 or any(len(digits) > 4 for _, digits in numbers):
        raise say.refusal("effect_unclear", text=piece[:40])
    sign, amount = (numbers[0][0], int(numbers[0][1])) if numbers else ("", None)
    if is_a("healing", piece) or (sign == "+" and "хп" in piece):
        raise say.refusal("item_heals")
    if _DAMAGE.search(piece) and not piece.startswith("+"):
        return _with_damage(declared, sign, amount)
    name = " ".join(re.sub(r"\b(?:на|по|себе)\b|[:=]", " ", _NUMBER.sub(" ", piece)).split())
    boon = sign == "+" or "себе" in piece or (not sign and _sounds_helpful(name))
    if not name or name.startswith("к "):
        name = say("boon" if boon else "bane")
    if amount == 0:
        raise say.refusal("effect_unclear", text=piece[:40])
    trait = Trait(name=name[:_LONGEST_NAME], strength=amount or 1, boon=boon)
    return declared.but(traits=(*declared.traits, trait))


def _sounds_helpful(name: str) -> bool:
    return is_a("boon", name) and not is_a("loss", name)


def _with_damage(declared: Declaration, sign: str, amount: int | None) -> Declaration:
    if declared.penalty is not None or declared.damage is not None or sign == "+":
        raise say.refusal("damage_unclear")
    if amount is None or sign == "-":
        return declared.but(penalty=amount or 0)
    return declared.but(damage=amount)


def describe(declared: Declaration) -> str:
    return ", ".join(_parts(declared))


def _parts(declared: Declaration) -> Iterator[str]:
    if declared.blast:
        yield say("blast")
    if declared.penalty is not None:
        yield say("damage", n=-declared.penalty) if declared.penalty else say("by_the_die")
    if declared.damage is not None:
        yield say("damage", n=declared.damage)
    for trait in declared.traits:
        yield f"{trait.name} {signed(trait.strength) if trait.boon else trait.strength}"
    if declared.traits and declared.turns:
        yield say("turns", n=declared.turns)
    if declared.pair:
        yield say("on_two")
    if declared.fallback:
        yield say("otherwise", what=describe(declared.fallback))


def check(declared: Declaration, tier: int, rules: Rules) -> None:
    if fault := next(_faults(declared, tier, rules), None):
        raise Refusal(fault)


def fits(declared: Declaration, tier: int, rules: Rules) -> bool:
    return not any(_faults(declared, tier, rules))


def _faults(declared: Declaration, tier: int, rules: Rules) -> Iterator[str]:
    if (declared.turns or 0) > rules.items.longest:
        yield say("too_lasting", n=rules.items.longest)
    if declared.blast and tier == COMMON:
        yield say("blast_too_weak")
    if declared.blast and (declared.traits or declared.damage or declared.penalty):
        yield say("blast_alone")
    if tier != UNIQUE and declared.damage is not None:
        yield say("no_fixed_damage", tier=tier, n=-rules.special.damage_penalty)
    if tier != UNIQUE and declared.pair:
        yield say("one_target", tier=tier)
    yield from {COMMON: _common, SPECIAL: _special, UNIQUE: _unique}[tier](declared, rules)
    if declared.fallback and (tier == COMMON or declared.blast or declared.fallback.blast):
        yield say("no_fallback")
    elif declared.fallback:
        yield from _faults(declared.fallback, tier - 1, rules)


def _strength(declared: Declaration) -> int:
    return sum(trait.strength for trait in declared.traits)


def _common(declared: Declaration, rules: Rules) -> Iterator[str]:
    if declared.hurts + len(declared.traits) > 1:
        yield say("common_one_thing")
    if _strength(declared) > rules.common.effect:
        yield say("too_strong", tier=COMMON, n=rules.common.effect)
    longest = rules.common.rope_turns if declared.binds else rules.items.turns
    if (declared.turns or 0) > longest:
        yield say("tier_too_lasting", tier=COMMON, n=longest)


def _special(declared: Declaration, rules: Rules) -> Iterator[str]:
    special, turns = rules.special, declared.turns or 1
    count, units = declared.hurts + len(declared.traits), _strength(declared)
    if declared.penalty is not None and declared.traits:
        units += max(1, 1 + special.damage_penalty - declared.penalty)
    if count > special.effects:
        yield say("too_many_effects", n=special.effects)
    if turns > 2 and (count > 1 or units > special.three_turn_units):
        yield say("three_turns", n=special.three_turn_units)
    if turns == 2 and units > special.units - special.two_turn_cost:
        yield say("two_turns", n=max(0, special.units - special.two_turn_cost), units=units)
    if units > special.units:
        yield say("too_many_units", n=special.units, units=units)


def _unique(declared: Declaration, rules: Rules) -> Iterator[str]:
    unique = rules.unique
    if declared.hurts and declared.traits:
        yield say("damage_or_effect")
    if (declared.damage or 0) > (unique.pair_damage if declared.pair else unique.damage):
        yield say("unique_damage", n=unique.damage, each=unique.pair_damage)
    if _strength(declared) > (unique.pair_effect if declared.pair else unique.effect):
        yield say("unique_effect", n=unique.effect, each=unique.pair_effect)
    if (declared.turns or 0) > unique.turns:
        yield say("tier_too_lasting", tier=UNIQUE, n=unique.turns)


def choices(tier: int, rules: Rules, *, binds: bool) -> list[Declaration]:
    """What the card's buttons can declare: each way to use the tier in full."""
    offered = (BY_THE_DIE, *_strongest(tier, rules, "bonds" if binds else "bane"), BLAST)
    sound = (d for d in offered if all(trait.strength > 0 for trait in d.traits))
    return [declared for declared in sound if fits(declared, tier, rules)]


def _strongest(tier: int, rules: Rules, bane: str) -> Iterator[Declaration]:
    def effect(phrase: str, strength: int, turns: int | None = None) -> Declaration:
        trait = Trait(name=say(phrase), strength=strength, boon=phrase == "boon")
        return Declaration(traits=(trait,), turns=turns, binds=phrase == "bonds")

    special = rules.special
    if tier == COMMON:
        yield from (effect(phrase, rules.common.effect) for phrase in ("bane", "bonds", "boon"))
    elif tier == SPECIAL:
        yield effect(bane, special.units - 1).but(penalty=special.damage_penalty)
        for phrase in (bane, "boon"):
            yield effect(phrase, special.units)
            yield effect(phrase, special.units - special.two_turn_cost, turns=2)
            yield effect(phrase, special.three_turn_units, turns=3)
    else:
        yield Declaration(damage=rules.unique.damage)
        turns = rules.unique.turns if rules.unique.turns > 1 else None
        yield from (effect(phrase, rules.unique.effect, turns) for phrase in (bane, "boon"))
