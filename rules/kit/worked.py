"""A figure that carries its arithmetic, for a card to show."""

from dataclasses import dataclass

from rules.kit.phrases import number


@dataclass(frozen=True)
class Worked:
    value: float
    steps: str = ""  # «5 на d8 + 3 ловкость»; none for a plain number
    exact: bool = True  # the steps come to the value, with no rounding and no bound
    name: str = ""  # of the one figure that it is, if it is no more than that

    def __str__(self) -> str:
        """«8 (5 на d8 + 3 ловкость)»."""
        shown = self.name or self.steps
        return f"{number(self.value)} ({shown})" if shown else number(self.value)

    def at_least(self, least: float) -> "Worked":
        return self if self.value >= least else Worked(least, self.steps, exact=False)

    def plus(self, term: "Worked", label: str) -> "Worked":
        """`label` is for a term that has no name of its own."""
        return self._joined(term.value, term, label)

    def minus(self, term: "Worked", label: str) -> "Worked":
        return self._joined(-term.value, term, label)

    def times(self, factor: float) -> "Worked":
        if factor == 1:
            return self
        lead = f"({self.steps})" if self.steps and self.exact else self._lead
        return Worked(round(self.value * factor, 2), f"{lead} × {number(factor)}")

    @property
    def _lead(self) -> str:
        return self.steps if self.steps and self.exact else str(self)

    def _joined(self, change: float, term: "Worked", label: str) -> "Worked":
        if not change:
            return self
        label = term.name or (f"{label} ({term.steps})" if term.steps else label)
        steps = f"{self._lead} {'−' if change < 0 else '+'} {number(abs(change))} {label}"
        return Worked(round(self.value + change, 2), steps)
