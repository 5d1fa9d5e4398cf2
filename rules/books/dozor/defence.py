"""What becomes of the attacks that were open against a post's author."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from models.action import Kind, Zone
from models.reading import Reading, Wound
from rules.books.dozor import shields
from rules.books.dozor.attacks import title
from rules.books.dozor.state import Attack, DamageTable, Lasting
from rules.books.dozor.threats import named_in
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit.phrases import capital
from rules.kit.pricing import may_have_escaped
from rules.kit.words import AIMS

_DEFENCES = (Kind.BLOCK, Kind.DODGE, Kind.JUMP, Kind.CROUCH, Kind.FALL)
_CONCUSSING = ("head", "face")

# A fate is one of these, or the zone of a wound that is taken as a fact.
_BLOCKED, _EVADED, _MISSED, _REACHED = "blocked", "evaded", "missed", "reached"
_STOPPED = (_BLOCKED, _EVADED, _MISSED)


def answer_attacks(turn: DozorTurn) -> None:
    incoming = turn.own.incoming
    fates = _proposed(turn, incoming)
    turn.change(incoming=())
    for attack in incoming:
        fate = _settled(turn, attack, fates[attack.key])
        if fate in _STOPPED:
            _tell(turn, attack, say(f"fate_{fate}"))
        elif fate:
            _arrive(turn, attack, fate)


def _proposed(turn: DozorTurn, incoming: Sequence[Attack]) -> dict[str, str]:
    """Each attack's fate as the post tells it."""
    covered = _left_to_shield(turn, incoming)
    urgent = sorted(incoming, key=lambda a: (a == covered, not (a.table or a.curse)))
    fates = {attack.key: _REACHED for attack in incoming} | _defended(turn.reading, urgent)
    wounding = [attack for attack in incoming if attack.table]

    def is_aside(wound: Wound) -> bool:
        """Of more hurts than attacks, those count that name an attack or match its aim."""
        return not any(named_in(turn.reading, wound, a) or a.zone == wound.zone for a in incoming)

    counted = sorted(turn.reading.wounds, key=is_aside)[: len(wounding)]
    for wound in (each for each in turn.reading.wounds if each in counted):
        cause = max(
            wounding,
            key=lambda a: (
                fates[a.key] == _REACHED,
                named_in(turn.reading, wound, a),
                a != covered,
                a.zone == wound.zone,
            ),
        )
        wounding.remove(cause)
        fates[cause.key] = wound.zone or cause.zone
    return fates


def _defended(reading: Reading, urgent: Sequence[Attack]) -> dict[str, str]:
    """A defence stops the attack that it names, else the most urgent one that it can."""
    fates: dict[str, str] = {}
    defences = [action for action in reading.actions if action.kind in _DEFENCES]
    # Blocks choose first, since they stop less; then evasions that name an attack.
    defences.sort(
        key=lambda d: (d.kind != Kind.BLOCK, not any(named_in(reading, d, a) for a in urgent))
    )
    for defence in defences:
        blocks = defence.kind == Kind.BLOCK
        left = [a for a in urgent if a.key not in fates and (a.reach == "melee" or not blocks)]
        left.sort(key=partial(named_in, reading, defence), reverse=True)
        fates |= {a.key: _BLOCKED if blocks else _EVADED for a in left[: defence.count]}
    return fates


def _left_to_shield(turn: DozorTurn, incoming: Sequence[Attack]) -> Attack | None:
    shield = shields.foremost(turn)
    if not shield:
        return None
    spells = (a for a in incoming if a.reach == "spell" and shields.chance(turn, shield, a) > 0)
    bullets = (a for a in incoming if a.reach == "bullet" and shield.stops_bullets)
    return next(spells, None) or next(bullets, None)


def _settled(turn: DozorTurn, attack: Attack, proposed: str) -> str | None:
    """The fate after the card's say, or the referee's or the dice's. None while it is awaited."""
    key, mode = f"attack:{attack.key}", turn.rules.outcomes
    if mode == "dice" and proposed not in AIMS:
        odds = turn.rules.dice.unanswered if proposed == _REACHED else turn.rules.dice.answered
        landed = turn.lucky(key, odds, say("roll_attack", name=title(attack), n=odds))
        if landed is None:
            return None
        proposed = _REACHED if landed else proposed if proposed in _STOPPED else _MISSED
    stopped = proposed if proposed in _STOPPED else _MISSED
    labels = {stopped: say("option_stopped"), _REACHED: say("option_reached")}
    if attack.table:
        labels |= {zone: say("option_wound", aim=aim) for zone, aim in AIMS.items()}
    prompt = say("ask_attack", name=capital(title(attack)))
    is_open = mode == "referee" or (
        mode == "defender" and _is_fatal_and_unclear(turn, attack, proposed)
    )
    default = None if is_open else proposed
    return turn.ask(key, prompt, labels, default=default, judge_only=mode != "defender")


def _is_fatal_and_unclear(turn: DozorTurn, attack: Attack, proposed: str) -> bool:
    """Nobody is defeated on a guess: by a wound moved to a worse place, or despite a way out."""
    if proposed in _STOPPED or not attack.table:
        return False
    table, left = (
        dict(getattr(turn.rules.damage, attack.table)),
        turn.rules.damage.defeat - turn.me.damage,
    )
    if proposed != _REACHED:
        return bool(table[attack.zone] < left <= table[proposed])
    return table[attack.zone] >= left and may_have_escaped(turn.reading)


def _arrive(turn: DozorTurn, attack: Attack, fate: str) -> None:
    hit = attack.but(zone=next((zone for zone in get_args(Zone) if zone == fate), attack.zone))
    admitted_spell = fate != _REACHED and attack.reach == "spell"
    met = "passed" if admitted_spell else shields.meet(turn, hit)
    if met == "undecided":
        return
    told = [] if met == "passed" else [say(f"fate_{met}")]
    if met != "held":
        if hit.zone != attack.zone:
            told.append(say("fate_elsewhere", aim=AIMS[hit.zone]))
        told += _land(turn, hit, "blunt" if met == "softened" else hit.table)
    _tell(turn, attack, ", ".join(told))


def _land(turn: DozorTurn, attack: Attack, table: DamageTable | None) -> list[str]:
    rules = turn.rules
    if attack.curse:
        posts = rules.spells.freeze_posts if attack.curse == "freeze" else rules.spells.posts
        curse = Lasting(name=attack.name, turns=posts, does=attack.curse, level=attack.level)
        turn.lay(turn.actor, curse)
        return [say("fate_frozen" if attack.curse == "freeze" else "fate_cursed", n=posts)]
    if not table:
        return [say("fate_harmless")]
    told = [_wound(turn, table, attack.zone)]
    if attack.concusses and attack.zone in _CONCUSSING:
        name, posts = say("concussion"), rules.concussion.posts
        turn.lay(turn.actor, Lasting(name=name, turns=posts, does="concussion", level=attack.level))
        told.append(say("fate_concussed", n=posts, penalty=rules.concussion.penalty))
    return told


def _wound(turn: DozorTurn, table: DamageTable, zone: Zone) -> str:
    damage = turn.rules.damage
    harm: float = getattr(getattr(damage, table), zone)
    turn.slain |= harm >= damage.defeat
    turn.board = turn.board.with_fighter(turn.actor, damage=round(turn.me.damage + harm, 2))
    return say("fate_wound", n=harm, total=turn.me.damage, most=damage.defeat)


def _tell(turn: DozorTurn, attack: Attack, fate: str) -> None:
    by = turn.board.fighter(attack.by)
    turn.tell("attack_fate", by=by, name=title(attack), fate=fate)
