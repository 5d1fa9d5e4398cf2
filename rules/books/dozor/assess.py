"""One post from start to finish: its deeds in text order, then what was coming to its author."""

from collections.abc import Callable

from models.action import Action, Kind
from models.assessment import Assessment, Forfeit, Line
from rules.books.dozor import arms, attacks, defence, footing, magic, shields, shifts
from rules.books.dozor.budget import budget_of, spells_left
from rules.books.dozor.dispelling import dispel
from rules.books.dozor.state import Arena
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit import hands
from rules.kit.effects import aged
from rules.kit.monsters import settle_hits
from rules.kit.pricing import label, over_budget

# Deeds whose price and name depend on the fighter.
_VARIABLE: dict[str, Callable[[DozorTurn, Action], tuple[float, str]]] = {
    Kind.CAST: magic.cast,
    Kind.AMULET: magic.cast,
    Kind.TWILIGHT: shifts.change_layer,
    Kind.TRANSFORM: shifts.change_form,
}
# Deeds at a list price that do something more than cost it.
_LISTED: dict[str, Callable[[DozorTurn, Action], object]] = {
    Kind.STRIKE: attacks.strike,
    Kind.FINISH: attacks.strike,
    Kind.BITE: attacks.bite,
    Kind.GRAB: attacks.wrestle,
    Kind.TAKEDOWN: attacks.wrestle,
    Kind.SWEEP: attacks.wrestle,
    Kind.SHOOT: attacks.shoot,
    Kind.BURST: attacks.shoot,
    Kind.THROW: attacks.throw,
    Kind.BLOCK: arms.parry,
    Kind.RELOAD: arms.gun,
    Kind.DRAW: arms.draw,
    Kind.ITEM: arms.use_item,
    Kind.DISPEL: lambda turn, _: magic.spend_power(turn, combat=False),
}
_PRICED_AS: dict[str, str] = {Kind.CALL: Kind.SPEAK, Kind.FINISH: Kind.STRIKE, Kind.FLEE: Kind.RUN}
_BLOWS = (Kind.STRIKE, Kind.BITE, Kind.SHOOT, Kind.BURST, Kind.THROW)


def assess(turn: DozorTurn) -> Assessment[Arena]:
    budget = budget_of(turn.own, turn.rules)
    if frozen := turn.own.under("freeze"):
        turn.tell("post_lost", name=frozen.name)
    lines = []
    for told in hands.in_order(turn.reading):
        if isinstance(told, Action):
            lines.append(_perform(turn, told))
        else:
            arms.let_go(turn, told.phrase)
    if turn.has_sheet:
        _settle(turn)
    _advise_on_style(turn)
    turn.warnings[:0] = over_budget(lines, budget.points)
    assessment = turn.assessment(lines, budget.points)
    return assessment.but(arithmetic=budget.arithmetic, forfeit=_forfeit(turn))


def _perform(turn: DozorTurn, action: Action) -> Line:
    times = range(max(1, action.count))
    if variable := _VARIABLE.get(action.kind):
        prices, names = zip(*(variable(turn, action) for _ in times), strict=True)
        return Line(action=action, label=label(action, names[-1]), cost=round(sum(prices), 2))
    if listed := _LISTED.get(action.kind):
        for _ in times:
            listed(turn, action)
    price = getattr(
        turn.rules.prices, _PRICED_AS.get(action.kind, action.kind), turn.rules.prices.other
    )
    return Line(
        action=action, label=label(action), cost=round(price * footing.strides(turn, action), 2)
    )


def _settle(turn: DozorTurn) -> None:
    """Open attacks land before dispelling and healing, so that a reply can undo what they do."""
    own_deeds, turn.outcomes = turn.outcomes, []
    defence.answer_attacks(turn)
    turn.outcomes += dict.fromkeys(own_deeds)
    for action in turn.reading.actions:
        for _ in range(action.count if action.kind == Kind.DISPEL else 0):
            dispel(turn, action)
    for who in turn.healings:
        _heal(turn, who)
    shields.keep_up(turn)
    footing.settle(turn)
    _age_effects(turn)
    settle_hits(turn, _take_hits)
    _report_attacks(turn)
    if not _falls(turn) and spells_left(turn.own, turn.rules) == 1:
        just_now = turn.own.casts != turn.before.fighter(turn.actor).own.casts
        (turn.tell if just_now else turn.remark)("one_spell_left")


def _take_hits(creature: DozorTurn) -> None:
    defence.answer_attacks(creature)
    _falls(creature)


def _falls(turn: DozorTurn) -> bool:
    if turn.me.damage >= turn.rules.damage.defeat:
        turn.board = turn.board.with_fighter(turn.actor, status="defeated")
        turn.tell("defeated")
    return not turn.me.standing


def _heal(turn: DozorTurn, who: str) -> None:
    patient, rules = turn.board.fighter(who), turn.rules
    if who == turn.actor and turn.slain:
        return turn.remark("beyond_healing")
    if not patient.damage:
        return turn.remark("nothing_to_heal", who=patient)
    damage = round(max(0, patient.damage - rules.spells.healing), 2)
    turn.board = turn.board.with_fighter(who, damage=damage)
    healed = patient.damage - damage
    turn.tell("healed", who=patient, n=healed, total=damage, most=rules.damage.defeat)


def _age_effects(turn: DozorTurn) -> None:
    old = [effect for effect in turn.own.effects if effect.name not in turn.fresh]
    new = [effect for effect in turn.own.effects if effect.name in turn.fresh]
    for effect in old:
        if effect.turns == 1 and effect.does != "freeze":
            turn.tell("effect_ended", name=effect.name)
    turn.change(effects=(*aged(old), *new), granted=None)


def _report_attacks(turn: DozorTurn) -> None:
    for target in dict.fromkeys(at for at, _ in turn.launched if not turn.board.fighter(at).npc):
        opened = attacks.titles(attack for at, attack in turn.launched if at == target)
        turn.tell("attacks_opened", who=turn.board.fighter(target), attacks=opened)


def _advise_on_style(turn: DozorTurn) -> None:
    reading = turn.reading
    if not turn.rules.style_advice or not reading.actions:
        return
    if any(action.kind in _BLOWS and not action.zone for action in reading.actions):
        turn.warn("style", "style_aim")
    if not reading.reflective:
        turn.warn("style", "style_feelings")


def _forfeit(turn: DozorTurn) -> Forfeit[Arena] | None:
    """Going over the cap on spells is defeat, and nothing else in the post happens."""
    if not any(warning.code == "spell_cap" for warning in turn.warnings):
        return None
    return Forfeit[Arena](
        label=say("forfeit"),
        after=turn.before.with_fighter(turn.actor, status="defeated"),
        outcomes=(say.note("drained", who=turn.me),),
    )
