"""Initiative, the passing of turns and rounds, and the end of the fight."""

from models.flow import Step
from models.note import Note
from rules.books.masquerade import ground, stalemate, vitals
from rules.books.masquerade.ruleset import Rules
from rules.books.masquerade.state import Arena, Character, Table, Trail, with_trail
from rules.books.masquerade.words import say
from rules.kit import order


def initiative(board: Arena) -> list[Character]:
    ranked = sorted(board.fighters, key=lambda fighter: (-fighter.own.points, -fighter.lot))
    return list(map(board.fighter, order.together(board, [fighter.name for fighter in ranked])))


def begin(rules: Rules, board: Arena) -> Step[Arena]:
    board = board.but(phase="combat", table=Table())
    for fighter in board.fighters:
        trail = Trail(gap=ground.gap(board, fighter.name))
        board = board.with_own(fighter.name, trail=trail, disciplines_used=0)
    ranked = ", ".join(f"{f.name} ({f.own.points})" for f in initiative(board))
    tied = len({fighter.own.points for fighter in board.fighters}) < len(board.fighters)
    note = say.note("initiative_by_lot" if tied else "initiative", text=ranked)
    return _with_notes([note], proceed(rules, board))


def admit_latecomer(rules: Rules, board: Arena, who: str) -> Step[Arena]:
    if board.round > rules.rounds.joining:
        raise say.refusal("too_late", "forbidden", n=rules.rounds.joining, round=board.round)
    board = ground.entered(board, who, rules.distances.radius)
    board = with_trail(board, who, gap=ground.gap(board, who))
    board = board.with_table(passed=(*board.table.passed, who))
    note = say.note("latecomer", who=board.fighter(who), n=rules.distances.radius)
    return Step(board, (note,))


def end_turn(rules: Rules, board: Arena, who: str) -> Step[Arena]:
    """Nobody can be finished off in a Celerity turn, so the fallen do not count it."""
    for fighter in board.fighters:
        if fighter.own.awaits and not (board.table.extra or _is_fed_on(board, fighter)):
            left = tuple(name for name in fighter.own.awaits if name != who)
            board = board.with_own(fighter.name, awaits=left)
    return proceed(rules, board.but(turn=None))


def proceed(rules: Rules, board: Arena) -> Step[Arena]:
    """Draw the consequences of a change, and open a turn unless one is still being played."""
    board = _count_the_fallen(_end_broken_feeding(board))
    rising = [fighter for fighter in board.fighters if _rises(board, fighter)]
    notes = [say.note("rises", who=fighter, beast=rules.beast) for fighter in rising]
    for fighter in rising:
        board = vitals.risen(rules, board, fighter.name)
    sides = order.standing_sides(board)
    if len(sides) < 2 and not any(_is_unsettled(board, f) for f in board.fighters):
        return Step(order.finish(board, *sides), tuple(notes))
    if board.turn and board.fighter(board.turn).standing:
        return Step(board, tuple(notes))
    return _with_notes(notes, _next_turn(rules, board))


def _with_notes(notes: list[Note], step: Step[Arena]) -> Step[Arena]:
    return Step(step.board, (*notes, *step.notes))


def _end_broken_feeding(board: Arena) -> Arena:
    for fighter in board.fighters:
        if feeding := fighter.own.feeding:
            helpless = board.fighter(feeding.victim).status in ("down", "torpor")
            if not (fighter.standing and helpless):
                board = board.with_own(fighter.name, feeding=None)
    return board


def _count_the_fallen(board: Arena) -> Arena:
    """Whoever is down waits for one more turn of each enemy who is still able to take it."""
    for fighter in board.fighters:
        awaits = None
        if fighter.status == "down":
            able = tuple(enemy.name for enemy in board.enemies(fighter.name) if enemy.standing)
            earlier = fighter.own.awaits
            awaits = able if earlier is None else tuple(name for name in earlier if name in able)
        board = board.with_own(fighter.name, awaits=awaits)
    return board


def _is_fed_on(board: Arena, victim: Character) -> bool:
    return any(f.own.feeding and f.own.feeding.victim == victim.name for f in board.fighters)


def _is_unsettled(board: Arena, fighter: Character) -> bool:
    return bool(fighter.own.awaits) or _is_fed_on(board, fighter)


def _rises(board: Arena, fighter: Character) -> bool:
    able = fighter.status == "down" and not (fighter.own.mortal or fighter.own.staked)
    return able and not _is_unsettled(board, fighter)


def _next_turn(rules: Rules, board: Arena) -> Step[Arena]:
    ranked = initiative(board)
    for fighter in ranked:
        if fighter.name not in board.table.passed:
            board = board.with_table(passed=(*board.table.passed, fighter.name))
            if fighter.standing:
                board = board.with_table(budget=fighter.own.points, extra=False)
                return Step(order.open_turn(board, fighter.name))
    for fighter in ranked:
        if fighter.standing and fighter.own.extra_points:
            board = board.with_table(budget=fighter.own.extra_points, extra=True)
            board = order.open_turn(board.with_own(fighter.name, extra_points=0), fighter.name)
            return Step(board, (say.note("extra_turn", who=fighter),))
    return _next_round(rules, board)


def _next_round(rules: Rules, board: Arena) -> Step[Arena]:
    ended = stalemate.end_round(rules, board)
    if ended.board.phase == "over":
        return ended
    board = ended.board.with_table(passed=(), hurt=False, fed=False)
    for fighter in board.fighters:
        board = board.with_own(fighter.name, disciplines_used=0, extra_points=0)
    board = board.but(round=board.round + 1, turn=None)
    return _with_notes(list(ended.notes), proceed(rules, board))
