"""Declaring what /set can change: each dial says how it reads, and how it changes the board.

A dial is named by the phrase `dial_<key>`: its label, then its other names, with `|` between.
Buttons that were sent hold a dial's place and an option's, so add new ones at the end.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from models.assessment import options
from models.base import FieldOf
from models.board import Board, F, Fighter, T
from models.flow import Dial
from rules.kit.phrases import Phrases, fold, number
from rules.kit.typed import closest, typed_number

S = TypeVar("S", bound=str)

_FLAGS = {
    **dict.fromkeys(("yes", "да", "есть", "вкл", "1", "+"), True),
    **dict.fromkeys(("no", "нет", "выкл", "0", "-"), False),
}


def around(value: float, *steps: int) -> list[float]:
    return [value + step for step in steps]


@dataclass(frozen=True)
class Panel(Generic[F, T]):
    """One fighter's dials. A key may name a thing of theirs: `ammo:пистолет`."""

    say: Phrases
    board: Board[F, T]
    who: str

    @property
    def fighter(self) -> Fighter[F]:
        return self.board.fighter(self.who)

    def with_own(self, **changes: FieldOf[F]) -> Board[F, T]:
        return self.board.with_own(self.who, **changes)

    def with_damage(self, damage: float, *, was: float, limit: float) -> Board[F, T]:
        """Damage at the limit defeats, and whoever fell at the limit that `was` may rise."""
        fighter, falls = self.fighter, 0 < limit <= damage
        if self.board.phase == "lobby" and falls:
            raise self.say.refusal("defeated_early")
        if self.board.phase != "over" and (fighter.standing or 0 < was <= fighter.damage):
            fighter = fighter.but(status="defeated" if falls else "active")
        return self.board.with_fighter(self.who, damage=damage, status=fighter.status)

    def text(
        self,
        key: str,
        value: str,
        apply: Callable[[str], Board[F, T]],
        buttons: Mapping[str, str] | Iterable[str] = (),
        names: str = "",
    ) -> Dial:
        """`names` stands in for the phrase, where house rules name the figure."""
        phrase, _, thing = key.partition(":")
        label, *aliases = (names or self.say(f"dial_{phrase}", thing=thing)).split("|")
        shown = value or self.say("nothing")
        return Dial(key, label, tuple(aliases), shown, options(buttons), apply)

    def number(
        self,
        key: str,
        value: float,
        apply: Callable[[Any], Board[F, T]],
        bounds: tuple[float, float],
        buttons: Iterable[float],
        *,
        whole: bool = True,
        names: str = "",
    ) -> Dial:
        """`apply` gets an int, or a float if the number need not be whole."""

        def read(typed: str) -> Board[F, T]:
            amount = typed_number(typed, *bounds, whole=whole)
            return apply(int(amount) if whole else amount)

        labels = [number(n) for n in buttons if bounds[0] <= n <= bounds[1]]
        return self.text(key, number(value), read, labels, names)

    def choice(
        self, key: str, value: str, apply: Callable[[S], Board[F, T]], values: Iterable[S]
    ) -> Dial:
        """Each value is called by the phrase `<key>_<value>`."""
        labels = {each: self.say(f"{key}_{each}") for each in values}
        return self.pick(key, self.say(f"{key}_{value}"), apply, labels)

    def pick(
        self, key: str, value: str, apply: Callable[[S], Board[F, T]], labels: Mapping[S, str]
    ) -> Dial:
        def read(typed: str) -> Board[F, T]:
            firsts = [label.split()[0] for label in labels.values()]
            known = {w: v for w, v in zip(firsts, labels, strict=True) if firsts.count(w) == 1}
            known |= {name: each for each, label in labels.items() for name in (label, each)}
            if not (name := closest(typed, known, cutoff=0.7)):
                raise self.say.refusal(
                    "pick_one", text=typed[:40], names=", ".join(labels.values())
                )
            return apply(known[name])

        return self.text(key, value, read, {str(each): label for each, label in labels.items()})

    def flag(self, key: str, value: bool, apply: Callable[[bool], Board[F, T]]) -> Dial:
        def read(typed: str) -> Board[F, T]:
            if fold(typed) not in _FLAGS:
                raise self.say.refusal("need_yes_or_no", text=typed[:40])
            return apply(_FLAGS[fold(typed)])

        labels = self.say.labels("flag_", "yes", "no")
        return self.text(key, labels["yes" if value else "no"], read, labels)
