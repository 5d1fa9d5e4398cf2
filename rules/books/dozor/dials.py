"""The figures that a referee can set by hand."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from models.assessment import Option
from models.board import Status
from models.flow import Dial
from rules.books.dozor.arms import WEAPONS, called, of_use
from rules.books.dozor.attacks import titles
from rules.books.dozor.budget import budget_of, spell_cap, spells_left
from rules.books.dozor.catalogue import Does, spell_doing
from rules.books.dozor.figures import in_hand
from rules.books.dozor.gear import read_gear
from rules.books.dozor.lists import counted, is_nothing
from rules.books.dozor.ruleset import (
    DEEPEST,
    MOST_POINTS,
    MOST_POSTS,
    STRONGEST,
    WEAKEST,
    DozorRuleset,
)
from rules.books.dozor.sheet import read_level
from rules.books.dozor.state import Condition, DozorBoard, Duellist, Item, Lasting, Other, Shield
from rules.kit.phrases import Phrases, listed, number
from rules.kit.typed import closest, split_outside_brackets, typed_number

_TIMED: dict[str, Condition] = {
    "weakness": "weakness",
    "haste": "haste",
    "concussion": "concussion",
    "freeze": "freeze",
}
_FORMS = ("human", "beast", "vampire")
_SHIELDS = ("none", "shield", "ward", "reinforced")
_STATUSES = ("active", "defeated")


@dataclass(frozen=True)
class Panel:
    """One fighter's dials."""

    board: DozorBoard
    who: str
    rules: DozorRuleset
    say: Phrases

    @property
    def fighter(self) -> Duellist:
        return self.board.fighter(self.who)

    @property
    def own(self) -> Other:
        return self.fighter.own

    def dials(self) -> Iterator[Dial]:
        own, rules, nothing = self.own, self.rules, self.say("nothing")
        left = spells_left(own, rules)
        yield self._numeric("damage", self.fighter.damage, (n / 2 for n in range(11)))
        points = budget_of(own, rules, self.say).points
        yield self._numeric("budget", points, (points + n for n in (-4, -3, -1, 1, 3, 4)))
        yield self._numeric("spells", left, range(min(spell_cap(own, rules), 12) + 1))
        yield self._numeric("layer", own.layer, range(5))
        yield self._choice("form", own.form, _FORMS)
        yield self._choice("shield", _shield_state(own.shield), _SHIELDS)
        for key, does in _TIMED.items():
            effect = own.under(does)
            yield self._numeric(key, effect.turns if effect else 0, range(7))
        names = dict.fromkeys(item.name for item in of_use(own.gear, WEAPONS))
        yield self._dial("hand", in_hand(own) or nothing, {n: n for n in (nothing, *names)})
        yield self._dial("gear", counted(item.name for item in own.gear) or nothing, {})
        yield self._numeric("level", own.level, range(STRONGEST, WEAKEST + 1))
        if effects := ", ".join(effect.name for effect in own.effects):
            yield self._dial("effects", effects, {nothing: nothing})
        if own.incoming:
            yield self._dial("incoming", titles(own.incoming), {nothing: nothing})
        if self.board.phase in ("intro", "combat"):
            yield self._choice("status", _STATUSES[not self.fighter.standing], _STATUSES)

    def _dial(self, key: str, value: str, labels: Mapping[str, str]) -> Dial:
        label, *aliases = self.say(f"dial_{key}").split("|")
        options = tuple(Option(value=value, label=text) for value, text in labels.items())
        return Dial(key=key, label=label, aliases=tuple(aliases), value=value, options=options)

    def _numeric(self, key: str, value: float, options: Iterable[float]) -> Dial:
        shown = (number(n) for n in options if 0 <= n <= MOST_POINTS)
        return self._dial(key, number(value), {text: text for text in shown})

    def _labels(self, key: str, values: Iterable[str]) -> dict[str, str]:
        return {value: self.say(f"{key}_{value}") for value in values}

    def _choice(self, key: str, value: str, values: Iterable[str]) -> Dial:
        labels = self._labels(key, values)
        return self._dial(key, labels[value], labels)

    def _chosen(self, key: str, typed: str, values: Iterable[str]) -> str:
        labels = self._labels(key, values)
        by_word = {
            word: value for value, text in labels.items() for word in (text.split()[0], text)
        }
        word = closest(typed, by_word, cutoff=0.7)
        if typed not in labels and not word:
            raise self.say.refusal("pick_one", options=listed(labels.values()))
        return by_word[word] if word and typed not in labels else typed

    def adjusted(self, key: str, value: str) -> DozorBoard:
        if key == "damage":
            return self._wounded(typed_number(value, 0, MOST_POINTS, whole=False))
        if key == "status":
            status: Status = (
                "active" if self._chosen(key, value, _STATUSES) == "active" else "defeated"
            )
            if status == "active" and self.fighter.damage >= self.rules.damage.defeat:
                raise self.say.refusal("heal_first")
            return self.board.with_fighter(self.who, status=status)
        return self.board.with_own(self.who, **self._changes(key, value))

    def _wounded(self, damage: float) -> DozorBoard:
        fighter, defeat = self.fighter, self.rules.damage.defeat
        if self.board.phase == "lobby" and damage >= defeat:
            raise self.say.refusal("defeated_early")
        status = fighter.status
        if self.board.phase != "over" and (fighter.standing or fighter.damage >= defeat):
            status = "defeated" if damage >= defeat else "active"
        return self.board.with_fighter(self.who, damage=damage, status=status)

    def _changes(self, key: str, value: str) -> dict[str, Any]:
        if key in _TIMED:
            return {"effects": self._timed(_TIMED[key], value)}
        cap = spell_cap(self.own, self.rules)
        readers: dict[str, tuple[str, Callable[[], object]]] = {
            "budget": ("granted", lambda: typed_number(value, 0, MOST_POINTS, whole=False)),
            "spells": ("casts", lambda: cap - int(typed_number(value, 0, cap))),
            "layer": ("layer", lambda: int(typed_number(value, 0, DEEPEST))),
            "level": ("level", lambda: read_level(value)),
            "form": ("form", lambda: self._chosen(key, value, _FORMS)),
            "shield": ("shield", lambda: self._shield(self._chosen(key, value, _SHIELDS))),
            "hand": ("gear", lambda: self._holding(value)),
            "gear": ("gear", lambda: self._carrying(value)),
            "effects": ("effects", lambda: self._cleared(value)),
            "incoming": ("incoming", lambda: self._cleared(value)),
        }
        if key not in readers:
            raise self.say.refusal("no_such_dial")
        field, read = readers[key]
        return {field: read()}

    def _cleared(self, value: str) -> tuple[()]:
        if not is_nothing(value) and value.strip() != "0":
            raise self.say.refusal("only_clear")
        return ()

    def _timed(self, does: Condition, value: str) -> tuple[Lasting, ...]:
        turns = 0 if is_nothing(value) else int(typed_number(value, 0, MOST_POSTS))
        name = self.say("concussion") if does == "concussion" else spell_doing(does).name
        effect = self.own.under(does) or Lasting(name=name, turns=0, does=does, level=WEAKEST)
        others = tuple(other for other in self.own.effects if other.does != does)
        return (*others, effect.but(turns=turns)) if turns else others

    def _shield(self, state: str) -> Shield | None:
        if state == "none":
            return None
        does: Does = "ward" if state == "ward" else "shield"
        return Shield(
            name=spell_doing(does).name,
            turns=self.rules.spells.posts,
            level=self.own.level,
            stops_bullets=does == "shield",
            reinforced=state == "reinforced",
        )

    def _holding(self, value: str) -> tuple[Item, ...]:
        gear = [item.but(in_hand=False) for item in self.own.gear]
        for word in [] if is_nothing(value) else split_outside_brackets(value):
            found = called([item for item in gear if not item.in_hand], word)
            if not found:
                raise self.say.refusal("not_in_gear", name=word[:40])
            gear[gear.index(found[0])] = found[0].but(in_hand=True)
        return tuple(gear)

    def _carrying(self, value: str) -> tuple[Item, ...]:
        """New gear, over the limit if the referee likes. What was in hand stays there."""
        held = {item.name for item in self.own.gear if item.in_hand}
        gear = read_gear(value, self.rules, self.say)
        return tuple(item.but(in_hand=item.name in held) for item in gear)


def _shield_state(shield: Shield | None) -> str:
    if not shield:
        return "none"
    return "reinforced" if shield.reinforced else "shield" if shield.stops_bullets else "ward"
