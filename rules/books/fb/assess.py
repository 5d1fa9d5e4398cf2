"""Assessing one post."""

from collections.abc import Iterator, Mapping, Sequence

from models.action import Action, Kind
from models.assessment import Assessment, Offer, Throw
from models.note import Note
from models.reading import Reading
from rules.books.fb import deeds, gear, results
from rules.books.fb.attacks import Planner
from rules.books.fb.deeds import UNTIE, Deed
from rules.books.fb.ruleset import ForumRules
from rules.books.fb.state import UNIQUE, ForumBoard, Hero, foes
from rules.books.fb.words import say
from rules.kit.effects import aged
from rules.kit.pricing import total

# One key for every draft of a turn, so that its first roll serves whatever is written next.
DIE = Throw(key="d20", expression="1d20")


def budget(rules: ForumRules) -> int:
    return rules.turn.actions + rules.turn.attacks


def assess(
    rules: ForumRules,
    board: ForumBoard,
    actor: str,
    reading: Reading,
    answers: Mapping[str, str],
    face: int | None,
) -> Assessment[ForumBoard]:
    hero = board.fighter(actor).own
    done, retelling = deeds.sort(hero, reading, answers, rules)
    lines = tuple(map(deeds.line, done))
    tally: Assessment[ForumBoard] = Assessment(
        lines=lines,
        total=total(lines),
        budget=budget(rules),
        warnings=tuple(deeds.excesses(done, rules)),
        questions=(retelling,) if retelling else (),
        after=board,
    )
    if board.sheetless:
        return tally
    tally = _with_actions(tally, actor, done, rules)
    return _with_attacks(tally, actor, done, reading, answers, face, rules)


def _with_actions(
    tally: Assessment[ForumBoard], actor: str, done: Sequence[Deed], rules: ForumRules
) -> Assessment[ForumBoard]:
    """Everything that needs no die."""
    fighter = tally.after.fighter(actor)
    hero, warnings, outcomes = fighter.own, list(tally.warnings), []
    for action in (deed.action for deed in done if deed.role in ("action", "whole")):
        if action.kind == Kind.DRAW:
            weapon = gear.weapon_named(hero, action.weapon) or _wielded(hero, done)
            unchanged = hero.in_hand if action.weapon else ()  # an unnamed swap may be to anything
            hero = hero.but(in_hand=(weapon,) if weapon else unchanged)
        elif action.kind == UNTIE and hero.is_bound:
            hero = hero.but(modifiers=tuple(m for m in hero.modifiers if not m.binds))
            outcomes.append(say.note("untied", who=fighter))
        elif action.kind == Kind.FLEE:
            hero = hero.but(pursuers=tuple(foes(tally.after, actor)))
            outcomes.append(say.note("flees", who=fighter))
        elif action.kind == Kind.MEDITATE:
            warnings += _bars_to_meditation(hero, rules)
            hero = _meditated(hero, rules)
            outcomes.append(
                say.note("meditated_quest" if rules.quest else "meditated", who=fighter)
            )
    bonus, reason = deeds.defence_bonus(hero, done, rules)
    hero = hero.but(bonus=bonus)
    if bonus:
        outcomes.append(say.note("guarded", n=hero.full_defence, bonus=bonus, why=say(reason)))
    untying = Offer(
        label=f"+ {say(UNTIE)}",
        action=Action(kind=UNTIE),
        before=next((deed.action.anchor for deed in done if deed.action.anchor), None),
    )
    return tally.but(
        warnings=tuple(warnings),
        outcomes=tuple(outcomes),
        offers=(untying,) if hero.is_bound else (),
        after=tally.after.with_fighter(actor, own=hero),
    )


def _wielded(hero: Hero, done: Sequence[Deed]) -> str | None:
    """«Меняю оружие и стреляю из арбалета» names the new weapon only in the attack."""
    named = (gear.weapon_named(hero, deed.action.weapon) for deed in done if deed.role == "attack")
    return next(filter(None, named), None)


def _bars_to_meditation(hero: Hero, rules: ForumRules) -> Iterator[Note]:
    if not hero.is_mage:
        yield say.warning("forbidden", "meditation_for_mages")
    elif hero.casts < rules.magic.meditation_after:
        after = rules.magic.meditation_after
        yield say.warning("forbidden", "meditation_early", n=after, casts=hero.casts)
    elif unspent := [item.title for item in hero.items if item.left]:
        yield say.warning("forbidden", "meditation_unspent", what=", ".join(unspent))


def _meditated(hero: Hero, rules: ForumRules) -> Hero:
    items = tuple(
        item.but(used=0) if rules.quest and item.spell and item.tier < UNIQUE else item
        for item in hero.items
    )
    return hero.but(spent_spells=(), casts=0, items=items)


def _with_attacks(
    tally: Assessment[ForumBoard],
    actor: str,
    done: Sequence[Deed],
    reading: Reading,
    answers: Mapping[str, str],
    face: int | None,
    rules: ForumRules,
) -> Assessment[ForumBoard]:
    """Attacks that a referee allows beyond the first share the turn's one roll."""
    board, moved = tally.after, any(deed.is_move for deed in done)
    roller = board.fighter(actor).own
    planner = Planner(rules, board, actor, roller, reading, answers, moved, face is not None)
    attacks = [deed.action for deed in done if deed.role == "attack" for _ in range(deed.cost)]
    plans = [plan for action in attacks if (plan := planner.plan(action))]
    board = board.with_fighter(actor, own=planner.hero.but(modifiers=aged(roller.modifiers)))
    outcomes, notes = list(tally.outcomes), list(planner.notes)
    for plan in plans:
        if face is not None:
            board, told = results.resolve(board, plan, roller, face, rules)
            outcomes += told
        elif plan is plans[0] and not any(w.blocks for w in (*tally.warnings, *planner.warnings)):
            notes += results.forecast(board, plan, roller, rules)
    return tally.but(
        warnings=(*tally.warnings, *planner.warnings),
        questions=(*tally.questions, *planner.questions),
        throws=(DIE,) if plans and face is None else (),
        notes=tuple(dict.fromkeys(notes)),
        outcomes=tuple(outcomes),
        after=board,
    )
