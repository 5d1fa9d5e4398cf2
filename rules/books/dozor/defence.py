"""What becomes of the attacks that were open against a post's author."""

from typing import get_args

from models.action import Kind, Zone
from rules.books.dozor import fates, shields
from rules.books.dozor.attacks import title
from rules.books.dozor.catalogue import spell_name
from rules.books.dozor.state import Attack, DamageTable, Lasting
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit.phrases import capital
from rules.kit.pricing import may_have_escaped
from rules.kit.spellbook import house_spell
from rules.kit.words import AIMS, KINDS

_CONCUSSING = ("head", "face")
_FELLING = (KINDS[Kind.SWEEP], KINDS[Kind.TAKEDOWN])

# A fate is one of these, or the zone of a wound that is taken as a fact.
_BLOCKED, _EVADED, _MISSED, _REACHED = "blocked", "evaded", "missed", "reached"
_STOPPED = (_BLOCKED, _EVADED, _MISSED)


def answer_attacks(turn: DozorTurn) -> None:
    tales = fates.told(turn, turn.own.incoming)
    turn.change(incoming=())
    for attack, told in tales.items():
        fate = _settled(turn, attack, told)
        if fate in _STOPPED:
            _tell(turn, attack, say(f"fate_{fate}"))
        elif fate:
            _arrive(turn, attack, fate)


def _settled(turn: DozorTurn, attack: Attack, told: fates.Told) -> str | None:
    """The fate after the card's say, or the referee's or the dice's. None while it is awaited."""
    key, mode = f"attack:{attack.key}", turn.rules.outcomes
    proposed: str = _REACHED
    if told.wound:
        proposed = _wound_or_aim(turn, attack, told.wound, resisted=told.resisted)
    elif told.defence:
        proposed = _BLOCKED if told.defence.kind == Kind.BLOCK else _EVADED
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
    is_guess = _is_fatal_guess(turn, attack, told) or _may_be_felled(attack, told)
    is_open = mode == "referee" or (mode == "defender" and is_guess)
    default = None if is_open else proposed
    return turn.ask(key, prompt, labels, default=default, judge_only=mode != "defender")


def _harm(turn: DozorTurn, attack: Attack, zone: Zone) -> float:
    ours = house_spell(turn.rules.spellbook, attack.name, spell_name)
    if ours and ours.damage is not None and attack.reach == "spell":
        return ours.damage
    return float(getattr(getattr(turn.rules.damage, attack.table), zone)) if attack.table else 0


def _wound_or_aim(turn: DozorTurn, attack: Attack, wound: Zone, *, resisted: bool) -> str:
    """A lighter wound that nothing was paid for stands, but is pointed out."""
    is_lighter = _harm(turn, attack, wound) < _harm(turn, attack, attack.zone)
    if resisted or not is_lighter or f"attack:{attack.key}" in turn.answers:
        return wound
    labels = {str(zone): say("option_aimed", aim=AIMS[zone]) for zone in (wound, attack.zone)}
    prompt = say("ask_lighter", name=capital(title(attack)))
    chosen = turn.ask(f"lighter:{attack.key}", prompt, labels, default=wound, on_card=True)
    if chosen == wound:
        turn.warn("lighter", "lighter", aim=AIMS[attack.zone], wound=AIMS[wound])
    return chosen or wound


def _is_fatal_guess(turn: DozorTurn, attack: Attack, told: fates.Told) -> bool:
    """No guess decides a defeat: a wound in a worse place, a way out, a leap at the attacker."""
    left = turn.rules.damage.defeat - turn.me.damage
    is_fatal = _harm(turn, attack, attack.zone) >= left
    if told.wound:
        return not is_fatal and _harm(turn, attack, told.wound) >= left
    if told.defence:
        return is_fatal and fates.is_leap(told.defence)
    return is_fatal and may_have_escaped(turn.reading)


def _may_be_felled(attack: Attack, told: fates.Told) -> bool:
    """A fall after a sweep is a roll away from it, or what it did."""
    falls = told.defence is not None and told.defence.kind == Kind.FALL
    return falls and attack.name in _FELLING and not told.wound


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
    if attack.name in _FELLING:
        turn.change(prone=True)
        return [say("fate_felled", who=turn.me)]
    if not table:
        return [say("fate_harmless")]
    told = [_wound(turn, attack.but(table=table))]
    if attack.concusses and attack.zone in _CONCUSSING:
        name, posts = say("concussion"), rules.concussion.posts
        turn.lay(turn.actor, Lasting(name=name, turns=posts, does="concussion", level=attack.level))
        told.append(say("fate_concussed", n=posts, penalty=rules.concussion.penalty))
    return told


def _wound(turn: DozorTurn, attack: Attack) -> str:
    damage, harm = turn.rules.damage, _harm(turn, attack, attack.zone)
    turn.slain |= harm >= damage.defeat
    turn.board = turn.board.with_fighter(turn.actor, damage=round(turn.me.damage + harm, 2))
    return say("fate_wound", n=harm, total=turn.me.damage, most=damage.defeat)


def _tell(turn: DozorTurn, attack: Attack, fate: str) -> None:
    by = turn.board.fighter(attack.by)
    turn.tell("attack_fate", by=by, name=title(attack), fate=fate)
