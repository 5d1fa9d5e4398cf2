"""Laying an effect on a fighter, and what it does as their turns open and close."""

from collections.abc import Callable, Iterable, Mapping

from models.flow import Step
from models.note import Note
from rules.books.generic import sums
from rules.books.generic.deeds import group_name
from rules.books.generic.ruleset import Effect, Rules
from rules.books.generic.state import Arena, with_damage
from rules.books.generic.turn import GenericTurn, hurt
from rules.books.generic.words import say
from rules.kit.effects import Condition, at_closing, at_opening, refreshed, stunning
from rules.kit.phrases import capital, number, signed
from rules.kit.worked import Worked

_AMOUNTS = ("damage", "healing", "shield")


def condition(
    name: str, effect: Effect, work: Callable[[sums.Sum], Worked]
) -> tuple[Condition, str]:
    """The effect with its formulas worked out, and what it does, with their arithmetic."""
    amounts = {key: work(getattr(effect, key)).at_least(0) for key in _AMOUNTS}
    stats = {stat: work(change) for stat, change in effect.stats.items()}
    laid = Condition(
        name=name,
        turns=effect.turns,
        skip=effect.skip,
        bans=effect.bans,
        stats={stat: int(change.value) for stat, change in stats.items()},
        damage=amounts["damage"].value,
        healing=amounts["healing"].value,
        shield=amounts["shield"].value,
    )
    changes = {stat: "+" * (change.value > 0) + str(change) for stat, change in stats.items()}
    shown = {key: str(amount) for key, amount in amounts.items() if amount.value or amount.steps}
    return laid, _summary(effect, shown, changes)


def described(borne: Condition) -> str:
    """For the status card."""
    amounts = {key: number(getattr(borne, key)) for key in _AMOUNTS if getattr(borne, key)}
    return _summary(borne, amounts, {stat: signed(n) for stat, n in borne.stats.items()})


def explained(rules: Rules, effect: Effect) -> str:
    """For /rules."""
    amounts = {k: sums.written(rules, getattr(effect, k)) for k in _AMOUNTS if getattr(effect, k)}
    changes = {stat: sums.written(rules, change) for stat, change in effect.stats.items()}
    changes = {stat: "+" * (text[0] != "−") + text for stat, text in changes.items()}
    return _summary(effect, amounts, changes)


def _summary(
    effect: Effect | Condition, amounts: Mapping[str, str], changes: Mapping[str, str]
) -> str:
    facts = [say(f"effect_{key}", n=amount) for key, amount in amounts.items()]
    facts += [f"{stat} {change}" for stat, change in changes.items()]
    facts += [say("effect_skip")] if effect.skip else []
    banned = ", ".join(map(group_name, effect.bans))
    facts += [say("effect_bans", groups=banned)] if banned else []
    return ", ".join((say("turns", n=effect.turns), *facts))


def with_effect(rules: Rules, board: Arena, who: str, laid: Condition) -> Arena:
    effects = refreshed(board.fighter(who).own.effects, laid)
    return board.with_own(who, effects=effects[-rules.max_effects :])


def lay(turn: GenericTurn, names: Iterable[str], bearer: str, known: sums.Values) -> None:
    for name in dict.fromkeys(names):
        before = turn.board.fighter(bearer).own.effects
        effect = turn.rules.effects[name]
        laid, facts = condition(name, effect, lambda setting: turn.work(setting, known, "effect"))
        turn.board = with_effect(turn.rules, turn.board, bearer, laid)
        turn.tell("effect_laid", who=turn.board.fighter(bearer), name=name, facts=facts)
        turn.outcomes += _ended(turn.board, bearer, before, "effect_displaced")


def _ended(board: Arena, who: str, before: Iterable[Condition], phrase: str) -> list[Note]:
    fighter = board.fighter(who)
    left = {each.name for each in fighter.own.effects}
    return [say.note(phrase, who=fighter, name=e.name) for e in before if e.name not in left]


def close_turn(board: Arena, who: str) -> Step[Arena]:
    fighter = board.fighter(who)
    board = board.with_own(who, effects=at_closing(fighter.own.effects))
    notes = _ended(board, who, fighter.own.effects, "effect_over") if fighter.standing else []
    return Step(board, tuple(notes))


def open_turn(board: Arena, who: str) -> Step[Arena]:
    """Healing comes before damage, so that the order of laying decides nobody's fall."""
    effects, notes = at_opening(board.fighter(who).own.effects), []
    board = board.with_own(who, effects=effects)
    ticks = [(each, -each.healing) for each in effects] + [(each, each.damage) for each in effects]
    for effect, change in ticks:
        fighter = board.fighter(who)
        if fighter.standing and (change := max(change, -fighter.damage)):
            board = with_damage(board, who, fighter.damage + change)
            phrase, name = "effect_hurts" if change > 0 else "effect_heals", capital(effect.name)
            notes.append(
                say.note(phrase, name=name, who=fighter, n=abs(change), hurt=hurt(board, who))
            )
    if not board.fighter(who).standing:
        return Step(board, (*notes, say.note("out", who=board.fighter(who))))
    lost = lost_turn(board)
    return Step(board, (*notes, *lost.notes), lost.skip)


def lost_turn(board: Arena) -> Step[Arena]:
    fighter = board.fighter(board.turn) if board.turn else None
    if fighter and (stun := stunning(fighter.own.effects)):
        return Step(board, (say.note("effect_skips", who=fighter, name=stun.name),), skip=True)
    return Step(board)
