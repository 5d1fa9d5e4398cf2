"""A fighter's part of the status card."""

from models.flow import Figure
from rules.books.fb.results import describe_modifier
from rules.books.fb.ruleset import Rules
from rules.books.fb.sheet import describe_item
from rules.books.fb.state import Character, health
from rules.books.fb.words import say


def figures(rules: Rules, fighter: Character) -> tuple[Figure, ...]:
    hero = fighter.own
    bonus = f" ({hero.defence} + {hero.bonus})" if hero.bonus else ""
    vitals = say("vitals", n=health(fighter), of=hero.hit_points, defence=hero.full_defence)
    casts = say("casts", n=hero.casts, of=rules.magic.meditation_after) if hero.is_mage else ""
    healing = "healing_ready" if hero.healings < rules.magic.healings else "spent"
    shown = {
        "in_hand": ", ".join(hero.in_hand),
        "modifiers": ", ".join(map(describe_modifier, hero.modifiers)),
        "to_tell": hero.to_tell,
        "fleeing": ", ".join(hero.pursuers or ()),
        "away": say("clocks_stand") if hero.away else "",
        "items": ", ".join(describe_item(item) for item in hero.items if item.left),
        "healing": say(healing) if hero.is_healer else "",
        "casts": casts if hero.casts else "",
        "spent_spells": ", ".join(hero.spent_spells),
    }
    return say.figures(health=vitals + bonus, **shown if fighter.standing else {})
