"""Pricing a post and playing it out."""

from collections.abc import Iterator, Sequence

from models.action import Kind
from models.assessment import Assessment, Line
from models.reading import Reading
from rules.books.generic import checks, replies, rolls
from rules.books.generic.deeds import ATTACK, DEFENCE, Deed, classify
from rules.books.generic.state import Attack, GenericBoard, with_damage
from rules.books.generic.turn import Turn, hurt
from rules.kit import pricing


def assess(turn: Turn, reading: Reading) -> Assessment[GenericBoard]:
    before, own = turn.board, turn.own
    deeds = [
        classify(turn.rules, before, turn.actor, action, turn.answers)
        for action in reading.actions
        if action.kind != Kind.CALL
    ]
    lines = tuple(map(_line, deeds))
    total = pricing.total(lines)
    if not before.sheetless:
        _play(turn, reading, deeds)
    return Assessment(
        lines=lines,
        total=total,
        budget=own.budget,
        warnings=checks.warnings(turn.rules, own, reading, deeds, total),
        questions=tuple(turn.questions),
        throws=tuple(turn.throws),
        notes=tuple(turn.notes),
        outcomes=tuple(turn.outcomes),
        after=turn.board,
    )


def _line(deed: Deed) -> Line:
    label = pricing.label(deed.action, deed.name)
    return Line(action=deed.action, label=label, cost=round(deed.price * deed.action.count, 2))


def _play(turn: Turn, reading: Reading, deeds: Sequence[Deed]) -> None:
    turn.questions += [deed.question for deed in deeds if deed.question]
    defences = sum(deed.action.count for deed in deeds if DEFENCE in deed.groups)
    replies.answer_open(turn, defences, reading)
    if not turn.board.fighter(turn.actor).standing:
        return turn.tell("falls", who=turn.board.fighter(turn.actor))
    turn.board = turn.board.with_own(turn.actor, guarded=bool(defences))
    for deed in deeds:
        _heal(turn, deed)
    attacks = list(_attacks(turn, deeds))
    if turn.rules.resolution.by_dice:
        standing = [fighter for fighter in turn.board.fighters if fighter.standing]
        rolls.roll_for(turn, attacks)
        for fighter in standing:
            if not turn.board.fighter(fighter.name).standing:
                turn.tell("out", who=fighter)
    else:
        replies.leave_open(turn, attacks)
    _draw_on_pools(turn, deeds)


def _heal(turn: Turn, deed: Deed) -> None:
    """Its author, unless the post names an ally who still stands."""
    author = turn.board.fighter(turn.actor)
    allies = (f for f in turn.board.fighters if f.side == author.side and f.standing)
    patient = next((ally for ally in allies if ally.name == deed.action.target), author)
    if healed := min(deed.healing * deed.action.count, patient.damage):
        turn.board = with_damage(turn.board, patient.name, patient.damage - healed)
        turn.tell("healed", who=patient, n=healed, hurt=hurt(turn.board, patient.name))


def _attacks(turn: Turn, deeds: Sequence[Deed]) -> Iterator[tuple[str, Attack]]:
    actions = [deed.action for deed in deeds]
    for deed in deeds:
        if ATTACK not in deed.groups:
            continue
        enemies = [enemy.name for enemy in turn.board.enemies(turn.actor) if enemy.standing]
        targets = pricing.named_among(deed.action, enemies)
        if not targets:
            one, question = pricing.aim(turn.board, turn.actor, deed.action, actions, turn.answers)
            turn.questions += [question] if question else []
            targets = [one] if one else []
        attack = Attack(by=turn.actor, name=deed.name, damage=deed.damage, zone=deed.action.zone)
        yield from [(target, attack) for target in targets] * deed.action.count


def _draw_on_pools(turn: Turn, deeds: Sequence[Deed]) -> None:
    own, pools = turn.own, {}
    for name, pool in turn.rules.pools.items():
        had, size = own.pools[name], own.sizes[name]
        left, _ = checks.drawn(pool, had, size, deeds)
        pools[name] = min(round(left + pool.regen, 2), size)
        if left != had or pools[name] != had:
            phrase = "pool_regained" if pools[name] != left != had else "pool_changed"
            turn.tell(
                phrase, pool=name.capitalize(), had=had, left=left, now=pools[name], most=size
            )
    turn.board = turn.board.with_own(turn.actor, pools=pools)
