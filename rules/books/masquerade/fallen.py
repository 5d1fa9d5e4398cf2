"""What can be done to a fighter who is down: finishing off, drinking, pulling a stake."""

from models.action import Action, Kind
from models.reading import Reading
from rules.books.masquerade import arms, vitals
from rules.books.masquerade.movement import require_reach
from rules.books.masquerade.state import Arena, Character, Drained, Feeding
from rules.books.masquerade.turn import WHOLE_TURN, MasqueradeTurn
from rules.kit.phrases import fold


def _downed(board: Arena, actor: str) -> list[Character]:
    return [enemy for enemy in board.enemies(actor) if enemy.status == "down"]


def _may_finish(board: Arena, actor: str, action: Action) -> bool:
    down = [enemy.name for enemy in _downed(board, actor)]
    at_the_fallen = action.target in down or (action.target is None and bool(down))
    return action.kind == Kind.STRIKE and action.count == 1 and at_the_fallen


def with_finishing(board: Arena, actor: str, reading: Reading) -> Reading:
    """A blow at the fallen with the word «добиваю» said aloud is the finishing itself."""
    if not reading.heard("finishing") or any(a.kind == Kind.FINISH for a in reading.actions):
        return reading
    blow = next((a for a in reading.actions if _may_finish(board, actor, a)), None)
    if not blow and _downed(board, actor) and _is_only_readying(reading):
        word = next(cue for cue in reading.cues if cue.name == "finishing")
        deed = Action(kind=Kind.FINISH, anchor="implied", **word.model_dump(exclude={"name"}))
        return reading.but(actions=(*reading.actions, deed))
    actions = (a.but(kind=Kind.FINISH) if a is blow else a for a in reading.actions)
    return reading.but(actions=tuple(actions))


def _is_only_readying(reading: Reading) -> bool:
    """«Достаю кинжал и склоняюсь над ним. „Добиваю“» tells no blow, and denies none."""
    kinds = {action.kind for action in reading.actions}
    is_said = any(cue.name == "finishing" and fold(cue.quote) == "добиваю" for cue in reading.cues)
    is_denied = any(not miss.is_open for miss in reading.misses)
    return is_said and not is_denied and kinds <= {Kind.CROUCH, Kind.GRAB, Kind.CALL, Kind.DRAW}


def _finishing_blow(turn: MasqueradeTurn) -> Action | None:
    """In «бью ножом и добиваю» the blow and the finishing are one deed."""
    actions = turn.reading.actions
    finishing = next((action for action in actions if action.kind == Kind.FINISH), None)
    blow = next((a for a in actions if _may_finish(turn.before, turn.actor, a)), None)
    if not finishing or not blow or blow.means == "blunt":
        return None
    return blow if len({finishing.weapon, blow.weapon} - {None}) < 2 else None


def _blade_drawn(turn: MasqueradeTurn) -> Action | None:
    unfit = {weapon.name for weapon in turn.own.weapons if weapon.sort in ("ranged", "blunt")}
    draws = (action for action in turn.reading.actions if action.kind == Kind.DRAW)
    return next((draw for draw in draws if draw.weapon not in unfit), None)


def is_part_of_whole(turn: MasqueradeTurn, action: Action) -> bool:
    """Bending over the victim, taking hold and the like belong to the deed that takes the turn."""
    whole = next((each for each in turn.reading.actions if each.kind in WHOLE_TURN), None)
    if not whole or action == whole:
        return False
    named = turn.named(action)
    if named and (named.standing or whole.target not in (None, named.name)):
        return False
    if whole.kind == Kind.FINISH and action in (_finishing_blow(turn), _blade_drawn(turn)):
        return True
    is_bite = whole.kind == Kind.DRINK and action.kind == Kind.BITE
    return is_bite or action.kind in (whole.kind, Kind.CROUCH, Kind.GRAB)


def finish_off(turn: MasqueradeTurn, action: Action) -> None:
    for part in filter(None, (_finishing_blow(turn), _blade_drawn(turn))):
        action = action.but(
            weapon=action.weapon or part.weapon, target=action.target or part.target
        )
    victim = turn.one_of(action, _downed(turn.before, turn.actor))
    if not (victim.status == "down" if victim else _downed(turn.before, turn.actor)):
        return turn.warn("forbidden", "nobody_to_finish")
    if arms.melee_weapon(turn, action).sort == "blunt":
        turn.warn("unready", "finish_needs_blade")
    if action.quote and not turn.reading.heard("finishing"):
        turn.warn("unready", "finish_needs_word")
    if victim:
        require_reach(turn, action, victim)
        mortal = victim.own.mortal
        turn.board = turn.board.with_fighter(victim.name, status="defeated" if mortal else "torpor")
        turn.tell("killed" if mortal else "finished", who=victim)


def drink(turn: MasqueradeTurn, action: Action) -> None:
    if turn.own.mortal:
        turn.warn("forbidden", "mortal_drinks")
    helpless = [e for e in turn.board.enemies(turn.actor) if e.status in ("down", "torpor")]
    feeding = turn.own.feeding
    begun = [f for f in turn.board.fighters if feeding and f.name == feeding.victim]
    down = [enemy for enemy in helpless if enemy.status == "down"]
    victim = turn.one_of(action, begun or down or helpless)
    if not (victim.status in ("down", "torpor") if victim else helpless):
        turn.warn("forbidden", "nobody_to_drink")
    elif victim:
        require_reach(turn, action, victim)
        _sip(turn, victim)


def _sip(turn: MasqueradeTurn, victim: Character) -> None:
    """A Celerity turn, if the referee allows it, belongs to the same round and adds nothing."""
    earlier, now = turn.own.feeding, turn.board.round
    rounds, needed = 1, turn.rules.rounds.drinking
    if earlier and earlier.victim == victim.name:
        rounds = earlier.rounds + (earlier.last_round != now)
    turn.board = turn.board.with_table(fed=True)
    if rounds < needed:
        turn.change(feeding=Feeding(victim=victim.name, rounds=rounds, last_round=now))
        return turn.tell("feeding", victim=victim, n=rounds, of=needed)
    turn.change(feeding=None)
    turn.board = turn.board.with_fighter(victim.name, status="defeated")
    if victim.own.mortal:
        turn.board = turn.board.with_own(victim.name, drained=Drained(by=turn.actor))
    turn.tell("drained" if victim.own.mortal else "diablerie", victim=victim)


def stop_idle_feeding(turn: MasqueradeTurn) -> None:
    """Drinking takes its rounds in a row."""
    feeding = turn.own.feeding
    if feeding and feeding.last_round != turn.board.round:
        turn.change(feeding=None)
        turn.tell("feeding_stopped")


def unstake(turn: MasqueradeTurn, action: Action) -> None:
    staked = [f for f in turn.before.fighters if f.own.staked and f.name != turn.actor]
    victim = turn.one_of(action, staked)
    if not (victim.own.staked if victim else staked):
        turn.warn("no_stake", "nobody_staked")
    elif victim:
        require_reach(turn, action, victim)
        turn.board = turn.board.with_own(victim.name, staked=False, awaits=None)
        if victim.status == "down":
            turn.board = vitals.reckoned(turn.board, victim.name)
        turn.tell("unstaked", who=victim)
