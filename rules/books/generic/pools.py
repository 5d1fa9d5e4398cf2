"""Paying from pools: the costs of deeds, and what an author adds to strengthen a blow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from models.scene import Term
from rules.books.generic.deeds import ATTACK, Deed
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Own
from rules.books.generic.turn import GenericTurn
from rules.books.generic.words import say
from rules.kit.typed import NUMERALS

_MOST_HEARD = 100  # points that a post's words may name
_BOOSTING = "boost"


def drawn(rules: Rules, own: Own, name: str, deeds: Sequence[Deed]) -> tuple[float, float]:
    """What the pool holds after these deeds, in text order, and how much they lacked."""
    left, short = own.pools[name], 0.0
    for deed in deeds:
        left -= deed.entry(rules.pools[name].costs, 0) * deed.action.count
        left -= deed.boosts.get(name, 0)
        short -= min(left, 0)
        left = min(max(left, 0), own.sizes[name])
    return round(left, 2), round(short, 2)


def pay(turn: GenericTurn, deeds: Sequence[Deed]) -> None:
    own, pools = turn.own, {}
    for name, pool in turn.rules.pools.items():
        had, size = own.pools[name], own.sizes[name]
        left, _ = drawn(turn.rules, own, name, deeds)
        regen = turn.work(pool.regen, turn.values(), "regen").at_least(0)
        pools[name] = min(round(left + regen.value, 2), size)
        if left != had or pools[name] != had:
            phrase = "pool_regained" if pools[name] != left != had else "pool_changed"
            shown = {"had": had, "left": left, "now": pools[name], "most": size}
            gain = say("regained", n=regen) if regen.steps else ""
            turn.tell(phrase, pool=name.capitalize(), gain=gain, **shown)
    turn.change(pools=pools)


def cues(rules: Rules) -> Iterator[Term]:
    """«вкладываю», «маны» and «3 маны», for the pools that can boost."""
    boosting = [name for name, pool in rules.pools.items() if pool.boost]
    if boosting:
        yield Term(name=_BOOSTING, spellings=tuple(say.tables["boosting"]["verbs"]))
    for name in boosting:
        yield Term(name=name)
        for points in range(1, _MOST_HEARD + 1):
            figures = (str(points), *(word for word, n in NUMERALS.items() if n == points))
            forms = say.tables["boosting"]["amounts"]
            spellings = tuple(form.format(n=n, pool=name) for n in figures for form in forms)
            yield Term(name=f"{name}={points}", spellings=spellings)


def boosted(turn: GenericTurn, deeds: Sequence[Deed]) -> list[Deed]:
    """The deeds, with what the author pays into one attack from each pool."""
    deeds = list(deeds)
    attacks = [place for place, deed in enumerate(deeds) if ATTACK in deed.groups]
    for name, pool in turn.rules.pools.items():
        if not (pool.boost and attacks and turn.has_sheet):
            continue
        cue = next((c for c in turn.reading.cues if c.name.partition("=")[0] == name), None)
        place = min(attacks, key=lambda n: abs(deeds[n].action.start - cue.start) if cue else n)
        if points := _points(turn, name, deeds, deeds[place]):
            deeds[place] = replace(deeds[place], boosts={**deeds[place].boosts, name: points})
    return deeds


def _points(turn: GenericTurn, name: str, deeds: Sequence[Deed], attack: Deed) -> int:
    limit = turn.rules.pools[name].boost_limit
    spare, _ = drawn(turn.rules, turn.own, name, deeds)
    most, stated = min(limit, int(spare)), _stated(turn, name, turn.own.pools[name] - spare)
    default = stated if stated is not None and stated <= limit else None
    amounts = sorted({n for n in (0, 1, 2, 3, most // 2, most) if n <= most} | {default or 0})
    if amounts == [0] and default == 0:
        return 0
    labels = {str(n): say("boost_by" if n else "boost_none", n=n, pool=name) for n in amounts}
    prompt = say("boost_what", deed=attack.name, pool=name, most=most)
    proposed = None if default is None else str(default)
    return int(turn.ask(f"boost:{name}", prompt, labels, default=proposed, on_card=True) or 0)


def _stated(turn: GenericTurn, name: str, costs: float) -> int | None:
    """The points that the post pays in; None if it may mean to, but is not plain about it."""
    reading = turn.reading
    named = (cue.name.partition("=") for cue in reading.cues)
    amounts = {int(points) for pool, _, points in named if pool == name and points}
    if reading.heard(_BOOSTING) and (amounts or reading.heard(name)):
        return amounts.pop() if len(amounts) == 1 else None
    return None if amounts - {costs} else 0
