"""The sheet that a chat's rules ask for, read and said back, and the figures that follow it."""

from collections.abc import Iterable, Mapping

from rules.books.generic import sums
from rules.books.generic.references import HEALTH, ROUND, WOUNDS
from rules.books.generic.ruleset import Rules
from rules.books.generic.state import Own
from rules.books.generic.words import say
from rules.kit.fields import Entry, read_list, read_number
from rules.kit.formulas import MOST
from rules.kit.phrases import number
from rules.kit.ruleset import SheetField

_MOST_GEAR = 12
_MOST_CHOICES = 11


def _typed(value: float) -> str:
    return number(value).replace(",", ".")  # a comma would split the field


def form(rules: Rules, common: Iterable[SheetField]) -> tuple[SheetField, ...]:
    """The chat's stats and pools, then the fields that every sheet has."""
    fields = []
    for name, stat in rules.stats.items():
        stride = (stat.max - stat.min) // _MOST_CHOICES + 1
        choices = map(str, range(stat.min, stat.max + 1, stride))
        fields.append(_field(name, stat.usual, choices).but(essential=True))
    for name, usual in admit(rules, {}).sizes.items():
        sizes = (min(usual * share, MOST) for share in (0.5, 1, 2))
        fields.append(_field(name, usual, dict.fromkeys(map(_typed, sizes))))
    return (*fields, *common)


def _field(name: str, usual: float, choices: Iterable[str]) -> SheetField:
    example = f"{name} {_typed(usual)}"
    return SheetField(key=name, label=name.lower(), example=example, choices=tuple(choices))


def formulas(rules: Rules) -> dict[str, str]:
    """The figures that the rules work out from stats, each size before its start."""
    settings: dict[str, sums.Sum | None] = {"health": rules.health}
    for name, pool in rules.pools.items():
        settings |= {f"size:{name}": pool.size, f"start:{name}": pool.start}
    return {figure: text for figure, text in settings.items() if isinstance(text, str)}


def least(figure: str) -> int:
    """No formula makes a fighter immortal, as a health of 0 would."""
    return 1 if figure == "health" else 0


def admit(rules: Rules, fields: Mapping[str, str]) -> Own:
    def figure(key: str, usual: sums.Sum, known: sums.Values, low: float = 0) -> float:
        if key in fields:
            return read_number(key, fields[key], low, MOST, whole=False)
        value = sums.worked(rules, usual, known).value
        return max(value, low) if isinstance(usual, str) else value

    stats = {
        name: int(read_number(name, fields[name], s.min, s.max)) if name in fields else s.usual
        for name, s in rules.stats.items()
    }
    health = figure("health", rules.health, stats, low=1)
    sizes = {name: figure(name, pool.size, stats) for name, pool in rules.pools.items()}
    pools = {name: _start(rules, name, size, stats) for name, size in sizes.items()}
    derived = [key for key in formulas(rules) if key.removeprefix("size:") not in fields]
    derived += ["budget"] if isinstance(rules.budget, str) and "budget" not in fields else []
    unhurt = {WOUNDS: 0, HEALTH: health, ROUND: 1, **pools, **stats}
    gear = read_list("gear", fields.get("gear", ""), _MOST_GEAR)
    return Own(
        health=health,
        budget=figure("budget", rules.budget, unhurt),
        stats=stats,
        sizes=sizes,
        pools=pools,
        gear=tuple(each.title for each in gear),
        unread=tuple(each.title for each in gear if has_figures(each)),
        derived=tuple(derived),
    )


def has_figures(thing: Entry) -> bool:
    return any(map(str.isdecimal, thing.details))


def _start(rules: Rules, name: str, size: float, stats: sums.Values) -> float:
    start = rules.pools[name].start
    return size if start is None else min(max(sums.worked(rules, start, stats).value, 0), size)


def _figure(own: Own, figure: str) -> float:
    kind, _, name = figure.partition(":")
    return own.health if kind == "health" else (own.sizes if kind == "size" else own.pools)[name]


def with_figure(rules: Rules, own: Own, figure: str, value: float) -> Own:
    """One of `formulas` anew. A pool that starts full, and still is, grows with its size."""
    kind, _, name = figure.partition(":")
    if kind == "health":
        return own.but(health=max(value, 1))
    size, left = own.sizes[name], own.pools[name]
    if kind == "size":
        is_full = rules.pools[name].start is None and left == size
        size, left = max(value, 0), value if is_full else left
    else:
        left = value
    pools = {**own.pools, name: min(max(left, 0), size)}
    return own.but(sizes={**own.sizes, name: size}, pools=pools)


def with_stats(rules: Rules, own: Own, stats: dict[str, int], *, begun: bool) -> Own:
    """Derived figures move by as much as their formulas do, so their dice stay as they fell."""
    for figure, text in formulas(rules).items():
        if figure in own.derived and not (begun and figure.startswith("start:")):
            sides = (sums.worked(rules, text, each) for each in (own.stats, stats))
            was, now = (each.at_least(least(figure)) for each in sides)
            own = with_figure(rules, own, figure, _figure(own, figure) + now.value - was.value)
    return own.but(stats=stats)


def describe(rules: Rules, own: Own) -> str:
    figures = {name: number(value) for name, value in {**own.stats, **own.sizes}.items()}
    figures[say("label_budget")] = number(own.budget)
    figures |= {say("label_health"): number(own.health)} if own.health else {}
    labels = {"budget": say("label_budget"), "health": say("label_health")}
    for figure, text in {**formulas(rules), "budget": rules.budget}.items():
        is_open = figure == "budget" or sums.dice(rules, text)
        if figure in own.derived and is_open and not figure.startswith("start:"):
            figures[labels.get(figure) or figure.removeprefix("size:")] = sums.written(rules, text)
    parts = [f"{name} {value}" for name, value in figures.items()]
    return "; ".join(filter(None, (*parts, ", ".join(own.gear))))
