"""/rules, written from the settings in force, since there is no book to quote."""

from collections.abc import Iterable, Iterator, Mapping

from models.action import Action
from rules.books.generic import distance, effects
from rules.books.generic.deeds import ATTACK, DEFENCE, group_name, plain
from rules.books.generic.names import OTHER
from rules.books.generic.references import PHYSICAL
from rules.books.generic.ruleset import MOST_EFFECTS, MOVES, REACH, Defence, Pool, Rules
from rules.books.generic.sums import Sum, written
from rules.books.generic.words import say
from rules.kit.clocks import span
from rules.kit.phrases import capital
from rules.kit.ruleset import Article

_LONGEST = 1500  # characters in one list
_PAGE = 3300


def articles(rules: Rules) -> tuple[Article, ...]:
    topics = {
        "post": _post(rules),
        "attacks": _attacks(rules),
        "armour": _armour(rules),
        "actions": _actions(rules),
        "effects": _effects(rules),
        "figures": _figures(rules),
        "distance": _distance(rules),
        "clock": _clock(rules),
        "own": iter([say("about_own")]),
    }
    return tuple(page for key, lines in topics.items() for page in _pages(f"topic_{key}", lines))


def _pages(topic: str, lines: Iterable[str]) -> Iterator[Article]:
    """A topic that would not fit one message goes on in another."""
    pages: list[list[str]] = []
    for line in lines:
        if not pages or sum(map(len, pages[-1])) + len(line) > _PAGE:
            pages.append([])
        pages[-1].append(line)
    for place, page in enumerate(pages, 1):
        yield Article(title=say(topic) + f" {place}" * (place > 1), ours=tuple(page))


def _pairs(rules: Rules, table: Mapping[str, Sum]) -> str:
    keys = sorted(table, key=lambda key: key == OTHER)
    names = {OTHER: say("the_rest" if len(table) > 1 else "anything")}
    has_formula = any(isinstance(value, str) for value in table.values())
    between, comma = (" — ", "; ") if has_formula else (" ", ", ")
    pairs = (f"{names.get(k) or group_name(k)}{between}{written(rules, table[k])}" for k in keys)
    return comma.join(pairs)[:_LONGEST]


def _members(groups: Iterable[str]) -> str:
    return ", ".join(map(group_name, groups))[:_LONGEST] or "—"


def _post(rules: Rules) -> Iterator[str]:
    checks = rules.checks
    if checks.budget != "off":
        budget = written(rules, rules.budget)
        yield say("about_budget", n=budget, check=say(f"check_{checks.budget}"))
    yield say("about_prices", prices=_pairs(rules, rules.prices))
    for key, strictness in (
        ("limits", checks.limits),
        ("cooldowns", checks.cooldowns),
        ("uses", checks.cooldowns),
    ):
        if (table := getattr(rules, key)) and strictness != "off":
            yield say(f"about_{key}", pairs=_pairs(rules, table), check=say(f"check_{strictness}"))
    if rules.min_length and checks.length != "off":
        yield say("about_length", n=rules.min_length, check=say(f"check_{checks.length}"))
    if initiative := rules.resolution.initiative:
        yield say("about_initiative", value=written(rules, initiative))
    else:
        yield say("about_order")


def _attacks(rules: Rules) -> Iterator[str]:
    resolution = rules.resolution
    yield say("about_attacks", kinds=_members(rules.categories[ATTACK]))
    yield say("about_defences", kinds=_members(rules.categories[DEFENCE]))
    yield say(
        f"about_{resolution.by}",
        dice=resolution.dice,
        each=say("roll_for_post" if resolution.one_roll else "roll_for_attack"),
        threshold=written(rules, resolution.threshold),
        winner=say(f"ties_{resolution.ties}"),
    )
    if resolution.by_dice:
        yield from _bonuses(rules, resolution, "attack_stat", "defence_stat", "defence_bonus")
    if rules.results:
        yield _results(rules)
    yield say("about_damage", damage=_pairs(rules, rules.damage))
    if isinstance(rules.spells.heals, str):
        yield say("about_heals", value=written(rules, rules.spells.heals))
    yield say("about_health" if rules.health else "about_no_health", n=written(rules, rules.health))


def _bonuses(rules: Rules, table: object, *keys: str) -> Iterator[str]:
    for key in keys:
        if value := getattr(table, key):
            yield say(f"about_{key}", value=written(rules, value))


def _results(rules: Rules) -> str:
    resolution = rules.resolution
    rows = (
        say("row_scored" if resolution.by_dice else "row", row=row)
        + f", {say('fact_effect', name=row.effect)}" * bool(row.effect)
        for row in rules.results
    )
    return say(f"results_{resolution.by if resolution.by_dice else 'chosen'}", rows="; ".join(rows))


def _armour(rules: Rules) -> Iterator[str]:
    for name, absorbed in rules.absorb.items():
        yield say("about_absorb", type=name, value=written(rules, absorbed))
    for name, type_ in rules.types.items():
        by_dice = rules.resolution.by_dice
        bonuses = _bonuses(rules, type_, "attack_stat", "defence_stat") if by_dice else ()
        kinds = say("about_type_of", kinds=_members(type_.actions)) if type_.actions else ""
        yield " ".join((say("about_type", type=name, kinds=kinds), *bonuses))
    if rules.absorb or rules.types:
        yield say("about_usual_type", type=PHYSICAL)
    for group, defence in rules.defences.items():
        yield f"{capital(group_name(group))}: {', '.join(_defence_facts(rules, defence))}."


def _defence_facts(rules: Rules, defence: Defence) -> Iterator[str]:
    if defence.lessens is None:
        yield say("fact_stops")
    else:
        yield say("fact_lessens", n=written(rules, defence.lessens))
    if defence.counter:
        yield say("fact_counter", n=written(rules, defence.counter))
    if defence.against:
        yield say("fact_against", types=", ".join(defence.against))


def _actions(rules: Rules) -> Iterator[str]:
    for name, action in rules.actions.items():
        words = f" («{'», «'.join(action.words[:2])}»)" if action.words else ""
        yield f"{name.capitalize()}{words}: {', '.join(_action_facts(rules, name))}."


def _action_facts(rules: Rules, name: str) -> Iterator[str]:
    deed = plain(rules, Action(kind=name))
    yield say("fact_price", n=deed.price)
    if ATTACK in deed.groups:
        yield say("fact_damage", n=written(rules, deed.damage))
        if deed.type(rules) != PHYSICAL:
            yield say("fact_type", type=deed.type(rules))
        if rules.distance.start:
            yield say("fact_reach", n=distance.reach(rules, deed))
    if DEFENCE in deed.groups:
        yield say("group_defence")
    if deed.healing:
        yield say("fact_healing", n=written(rules, deed.healing))
    for effect in deed.effects(rules):
        yield say("fact_effect" if ATTACK in deed.groups else "fact_own_effect", name=effect)
    for key in ("cooldown", "uses") if rules.checks.cooldowns != "off" else ():
        if count := getattr(deed.own, key):
            yield say(f"fact_{key}", n=count)


def _effects(rules: Rules) -> Iterator[str]:
    for name, effect in rules.effects.items():
        yield f"{capital(name)}: {effects.explained(rules, effect)}."[:_LONGEST]
    if rules.inflicts:
        pairs = (f"{group_name(group)} — {effect}" for group, effect in rules.inflicts.items())
        yield say("about_inflicts", pairs="; ".join(pairs)[:_LONGEST])
    if rules.effects:
        yield say("about_effects")
    if rules.effects and rules.max_effects < MOST_EFFECTS:
        yield say("about_most_effects", n=rules.max_effects)


def _figures(rules: Rules) -> Iterator[str]:
    for name, stat in rules.stats.items():
        yield say("about_stat", name=name.capitalize(), stat=stat)
    for name, pool in rules.pools.items():
        yield _pool(rules, name, pool)


def _pool(rules: Rules, name: str, pool: Pool) -> str:
    start = "" if pool.start is None else say("about_start", n=written(rules, pool.start))
    regen = say("about_regen", n=written(rules, pool.regen)) if pool.regen else ""
    size, costs = written(rules, pool.size), _pairs(rules, pool.costs) or "—"
    text = say("about_pool", name=name.capitalize(), n=size, more=start + regen, costs=costs)
    if pool.boost:
        text += " " + say("about_boost", most=pool.boost_limit, n=written(rules, pool.boost))
    return text


def _distance(rules: Rules) -> Iterator[str]:
    settings = rules.distance
    if not settings.start:
        return
    yield say("about_distance", n=settings.start)
    yield say("about_moves", pairs=_pairs(rules, {**MOVES, **settings.moves}))
    if rules.checks.distance != "off":
        pairs = _pairs(rules, {**REACH, **settings.reach})
        yield say("about_reach", pairs=pairs, check=say(f"check_{rules.checks.distance}"))


def _clock(rules: Rules) -> Iterator[str]:
    settings = rules.clock
    if not settings.minutes:
        return
    yield say("about_clock", span=span(settings.minutes))
    yield say(f"about_late_{settings.late}", n=settings.skips)
    if settings.defence and settings.late == "skip":
        yield say("about_late_defence", deed=group_name(settings.defence))
    if settings.quiet.length:
        yield say("about_quiet", clock=settings, sign="+" if settings.utc_offset >= 0 else "")
