"""Settling an attack before its roll: what is used, on whom, and to what effect (F5-F12)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from models.action import Action, Kind
from models.assessment import Option, Question
from models.note import Note
from models.reading import Reading
from rules.books.fb import catalogue, declarations, gear, mentions
from rules.books.fb.bands import Plan
from rules.books.fb.deeds import MAGIC, MELEE
from rules.books.fb.ruleset import MOST_SPELLS, ForumRules
from rules.books.fb.sheet import slots_filled
from rules.books.fb.state import (
    BY_THE_DIE,
    COMMON,
    UNIQUE,
    Declaration,
    ForumBoard,
    Hero,
    Item,
    foes,
    friends,
)
from rules.books.fb.words import is_a, say
from rules.kit.pricing import aim, answer

_USES_A_THING = (Kind.THROW, Kind.ITEM, Kind.AMULET)


@dataclass
class Planner:
    """Plans a post's attacks in turn, spending from `hero` what they use."""

    rules: ForumRules
    board: ForumBoard
    actor: str
    hero: Hero
    reading: Reading
    answers: Mapping[str, str]
    moved: bool
    thrown: bool
    warnings: list[Note] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def plan(self, action: Action) -> Plan | None:
        """None if there is nothing to roll for."""
        item = self._spend_item(action)
        if action.kind in MAGIC or (item and item.spell):
            self.hero = self.hero.but(casts=self.hero.casts + 1)
            name = item.name if item else gear.spell_name(self.hero, action)
            if action.kind != Kind.DISPEL and is_a("healing", name, action.name, action.quote):
                return self._healing(action, name)
            if not item:
                return self._spell(action, name)
        if item:
            return self._item(action, item)
        if action.weapon and self.hero.weapons and not self._carries(action.weapon):
            self.notes.append(say.note("unlisted_weapon", name=action.weapon))
        return self._blow(action, "")

    def _carries(self, name: str) -> bool:
        return bool(gear.weapon_named(self.hero, name)) or is_a("outfit", name)

    def _ask(
        self,
        key: str,
        prompt: str,
        options: Mapping[str, str],
        default: str | None,
        *,
        on_card: bool = False,
    ) -> str | None:
        offered = tuple(Option(value=value, label=label) for value, label in options.items())
        question = Question(key=key, prompt=prompt, options=offered, default=default)
        return self._put(question.but(on_card=on_card))

    def _put(self, question: Question) -> str | None:
        # Once the die is known, even from a returned or undone post, its author declares no more.
        if self.thrown and question.default is not None:
            question = question.but(on_card=False, judge_only=True)
        if len(question.options) > 1:
            self.questions.append(question)
        return answer(question, self.answers)

    def _blow(self, action: Action, name: str) -> Plan | None:
        victims = self._defences([self._target(action)])
        melee = action.kind in MELEE
        return Plan(self.actor, name, victims, self.actor, melee=melee) if victims else None

    def _defences(self, names: Sequence[str | None]) -> dict[str, int]:
        return {name: self.board.fighter(name).own.full_defence for name in names if name}

    def _target(self, action: Action, prompt: str = "") -> str | None:
        target, question = aim(self.board, self.actor, action, self.reading.actions, self.answers)
        if question:
            self._put(question.but(prompt=prompt or question.prompt))
        return target

    def _helped(self, action: Action) -> str:
        own_side = {name: name for name in friends(self.board, self.actor)}
        named = own_side.get(action.target or "", self.actor)
        return self._ask(f"helped:{action.anchor}", say("whom_to_help"), own_side, named) or named

    def _spell(self, action: Action, name: str) -> Plan | None:
        identity = catalogue.identity(name)
        listed = identity in map(catalogue.identity, self.hero.spells)
        if self.hero.calling == "warrior" and not listed:
            self.warnings.append(say.warning("unlisted", "warrior_casts"))
        if action.kind == Kind.DISPEL:
            return None
        if not name:
            self.notes.append(say.note("unnamed_spell"))
        elif identity in self.hero.spent_spells:
            self.warnings.append(say.warning("limit", "spell_spent", name=name))
        else:
            spent = (*self.hero.spent_spells, identity)[-MOST_SPELLS:]
            self.hero = self.hero.but(spent_spells=spent)
        usual = "harmless" if action.target in friends(self.board, self.actor) else "harmful"
        options = {value: say(value) for value in ("harmful", "harmless")}
        if self._ask(f"harm:{action.anchor}", say("harm_prompt"), options, usual) == "harmful":
            return self._blow(action, name)
        self.notes.append(say.note("harmless_spell"))
        return None

    def _healing(self, action: Action, name: str) -> Plan:
        if not self.hero.is_healer:
            self.warnings.append(say.warning("forbidden", "not_a_healer"))
        elif self.hero.healings >= self.rules.magic.healings:
            self.warnings.append(say.warning("limit", "healing_spent"))
        self.hero = self.hero.but(healings=self.hero.healings + 1)
        return Plan(self.actor, name, {}, self._helped(action), heals=True)

    def _spend_item(self, action: Action) -> Item | None:
        place = gear.item_used(self.hero, action)
        if action.kind in _USES_A_THING:
            if place is None and not gear.weapon_named(self.hero, action.weapon):
                place = mentions.item_beside(self.reading, action)
            place = self._chosen_item(action, place)
            if place is None and not gear.weapon_named(self.hero, action.weapon):
                return self._improvised(action)
        if place is None:
            return None
        items = list(self.hero.items)
        if not items[place].left:
            self.warnings.append(say.warning("limit", "item_spent", name=items[place].title))
        spell = items[place].spell or (action.kind == Kind.CAST and self.hero.is_mage)
        items[place] = items[place].but(used=min(items[place].used + 1, items[place].uses))
        items[place] = items[place].but(spell=spell)
        self.hero = self.hero.but(items=tuple(items))
        return items[place]

    def _chosen_item(self, action: Action, found: int | None) -> int | None:
        """Prose calls one flask by many names, so the card can pick it from the sheet."""
        items = dict(enumerate(self.hero.items))
        options = {str(p): i.title for p, i in items.items() if i.left or p == found}
        unknown = found is None and not gear.weapon_named(self.hero, action.weapon)
        chosen = self._ask(
            f"item:{action.anchor}",
            say("which_item"),
            {**options, "other": say("other_item")},
            "other" if found is None else str(found),
            on_card=unknown,
        )
        return int(chosen) if chosen in options and chosen else None

    def _improvised(self, action: Action) -> Item:
        """A thing that the sheet does not list is a common item, and takes a free slot."""
        name = (action.weapon or say("some_item"))[:40]
        item = Item(name=name, title=name, tier=COMMON, used=1)
        if slots_filled(self.hero.items, COMMON) >= self.rules.slots.common:
            self.warnings.append(say.warning("limit", "no_free_slot", name=name))
        else:
            self.warnings.append(say.warning("unlisted", "unlisted_item", name=name))
            self.hero = self.hero.but(items=(*self.hero.items, item))
        return item

    def _is_remedy(self, action: Action, item: Item) -> bool:
        named = action.kind == Kind.ITEM and mentions.beside(self.reading, action, "remedy")
        return bool(named) or is_a("healing", item.name)

    def _item(self, action: Action, item: Item) -> Plan | None:
        if self._is_remedy(action, item):
            self.warnings.append(say.warning("forbidden", "remedy"))
            return Plan(self.actor, item.title, {}, self._helped(action), heals=True)
        declared = self._declared(action, item)
        options = filter(None, (declared, declared.fallback))
        if not any(d.hurts or not all(trait.boon for trait in d.traits) for d in options):
            return Plan(self.actor, item.title, {}, self._helped(action), item.tier, declared)
        if item.tier == UNIQUE and not declared.blast:
            declared = self._spread(action, declared)
        victims = self._victims(action, declared)
        if not victims:
            return None
        point_blank = declared.blast and self._is_point_blank(action, next(iter(victims)))
        melee = action.kind in MELEE
        plan = (self.actor, item.title, victims, self.actor, item.tier, declared)
        return Plan(*plan, melee=melee, point_blank=point_blank)

    def _is_for_own_side(self, action: Action, item: Item) -> bool:
        drunk = action.kind == Kind.ITEM and is_a("drink", item.name)
        return drunk or action.target in friends(self.board, self.actor)

    def _declared(self, action: Action, item: Item) -> Declaration:
        own_side = self._is_for_own_side(action, item)
        if item.declared and own_side and not item.declared.hurts:
            boons = tuple(trait.but(boon=True) for trait in item.declared.traits)
            return item.declared.but(traits=boons, binds=False)
        if item.declared:
            return item.declared
        offered = {declarations.describe(d): d for d in declarations.choices(item.tier, self.rules)}
        helpful = (d for d in offered.values() if own_side and any(t.boon for t in d.traits))
        usual = declarations.describe(next(helpful, BY_THE_DIE))
        key, prompt = f"effect:{action.anchor}", say("which_effect", name=item.title)
        chosen = self._ask(key, prompt, {text: text for text in offered}, usual, on_card=True)
        if not self.thrown:
            self.notes.append(say.note("declared_by_buttons", what=chosen))
        return offered[chosen or usual]

    def _spread(self, action: Action, declared: Declaration) -> Declaration:
        """A unique item may be shared between two enemies, at the lower limits."""
        if declared.pair or len(foes(self.board, self.actor)) < 2:
            return declared
        key, options = f"spread:{action.anchor}", {v: say(v) for v in ("on_one", "on_two")}
        both = mentions.couple(self.reading) or mentions.found(self.reading, "both")
        usual = "on_two" if both else "on_one"
        if self._ask(key, say("spread_prompt"), options, usual, on_card=True) == "on_one":
            return declared
        most = self.rules.unique.pair_effect
        traits = tuple(t.but(strength=min(t.strength, most)) for t in declared.traits[:1])
        return declared.but(pair=True, traits=traits)

    def _victims(self, action: Action, declared: Declaration) -> dict[str, int]:
        named = self._named_victims(action, declared)
        aimed = action.but(target=named.get("near", action.target))
        aimed = aimed.but(other_targets=None) if declared.blast or declared.pair else aimed
        first = self._target(aimed, say("who_is_near") if declared.blast else "")
        others = {name: name for name in foes(self.board, self.actor) if name != first}
        if not (first and others and (declared.blast or declared.pair)):
            return self._defences([first])
        prompt = say("who_is_far" if declared.blast else "who_is_second")
        only = next(iter(others)) if len(others) == 1 else None
        second = others.get(named.get("far", ""), only)
        return self._defences([first, self._ask("second", prompt, others, second)])

    def _named_victims(self, action: Action, declared: Declaration) -> dict[str, str]:
        """The `near` and the `far` one, as far as the post tells; else in the order named."""
        if not (declared.blast or declared.pair):
            return {}
        stated = mentions.places(self.reading, action) if declared.blast else {}
        enemies = foes(self.board, self.actor)
        named = [*mentions.couple(self.reading), action.target]
        if len(enemies) == 2 and (stated or mentions.found(self.reading, "both")):
            named += enemies
        rest = (n for n in dict.fromkeys(named) if n in enemies and n not in stated.values())
        places = {place: stated.get(place) or next(rest, None) for place in ("near", "far")}
        return {place: name for place, name in places.items() if name}

    def _is_point_blank(self, action: Action, near: str) -> bool:
        usual = "point_blank" if near in self.hero.close_to and not self.moved else "from_afar"
        key, options = f"range:{action.anchor}", {v: say(v) for v in ("point_blank", "from_afar")}
        return self._ask(key, say("range_prompt"), options, usual, on_card=True) == "point_blank"
