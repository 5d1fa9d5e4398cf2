"""/rules, written from the settings in force, since there is no book to quote."""

from collections.abc import Iterator, Mapping

from models.action import Action
from rules.books.generic.deeds import ATTACK, DEFENCE, group_name, plain
from rules.books.generic.names import OTHER
from rules.books.generic.ruleset import Rules
from rules.books.generic.sums import usual
from rules.books.generic.words import say
from rules.kit.clocks import span
from rules.kit.phrases import number
from rules.kit.ruleset import Article

_LONGEST = 600  # characters in one list


def articles(rules: Rules) -> tuple[Article, ...]:
    topics = {
        "post": _post(rules),
        "attacks": _attacks(rules),
        "actions": _actions(rules),
        "figures": _figures(rules),
        "clock": _clock(rules),
        "own": iter([say("about_own")]),
    }
    written = (Article(title=say(f"topic_{key}"), ours=tuple(each)) for key, each in topics.items())
    return tuple(article for article in written if article.ours)


def _pairs(table: Mapping[str, float]) -> str:
    keys = sorted(table, key=lambda key: key == OTHER)
    names = {OTHER: say("the_rest" if len(table) > 1 else "anything")}
    return ", ".join(f"{names.get(k) or group_name(k)} {number(table[k])}" for k in keys)[:_LONGEST]


def _members(rules: Rules, category: str) -> str:
    return ", ".join(map(group_name, rules.categories[category]))[:_LONGEST] or "—"


def _post(rules: Rules) -> Iterator[str]:
    checks = rules.checks
    if checks.budget != "off":
        yield say("about_budget", r=rules, check=say(f"check_{checks.budget}"))
    yield say("about_prices", prices=_pairs(rules.prices))
    if rules.limits and checks.limits != "off":
        yield say("about_limits", limits=_pairs(rules.limits), check=say(f"check_{checks.limits}"))
    if rules.min_length and checks.length != "off":
        yield say("about_length", n=rules.min_length, check=say(f"check_{checks.length}"))
    yield say("about_order")


def _attacks(rules: Rules) -> Iterator[str]:
    resolution = rules.resolution
    yield say("about_attacks", kinds=_members(rules, ATTACK))
    yield say("about_defences", kinds=_members(rules, DEFENCE))
    yield say(f"about_{resolution.by}", r=resolution, winner=say(f"ties_{resolution.ties}"))
    if resolution.by_dice:
        for key in ("attack_stat", "defence_stat", "defence_bonus"):
            if value := getattr(resolution, key):
                yield say(f"about_{key}", value=value)
    if rules.results:
        phrase = "row_scored" if resolution.by_dice else "row"
        rows = "; ".join(say(phrase, row=row) for row in rules.results)
        yield say(f"results_{resolution.by if resolution.by_dice else 'chosen'}", rows=rows)
    yield say("about_damage", damage=_pairs({k: usual(rules, v) for k, v in rules.damage.items()}))
    yield say("about_health" if rules.health else "about_no_health", n=rules.health)


def _actions(rules: Rules) -> Iterator[str]:
    for name, action in rules.actions.items():
        deed = plain(rules, Action(kind=name))
        facts = [say("fact_price", n=deed.price)]
        facts += [say("fact_damage", n=deed.damage)] if ATTACK in deed.groups else []
        facts += [say("group_defence")] if DEFENCE in deed.groups else []
        facts += [say("fact_healing", n=deed.healing)] if deed.healing else []
        words = f" («{'», «'.join(action.words[:2])}»)" if action.words else ""
        yield f"{name.capitalize()}{words}: {', '.join(facts)}."


def _figures(rules: Rules) -> Iterator[str]:
    for name, stat in rules.stats.items():
        yield say("about_stat", name=name.capitalize(), stat=stat)
    for name, pool in rules.pools.items():
        regen = say("about_regen", n=pool.regen) if pool.regen else ""
        costs = _pairs(pool.costs) or "—"
        yield say("about_pool", name=name.capitalize(), n=pool.size, regen=regen, costs=costs)


def _clock(rules: Rules) -> Iterator[str]:
    settings = rules.clock
    if not settings.minutes:
        return
    yield say("about_clock", span=span(settings.minutes))
    yield say(f"about_late_{settings.late}", n=settings.skips)
    if settings.quiet.length:
        yield say("about_quiet", clock=settings, sign="+" if settings.utc_offset >= 0 else "")
