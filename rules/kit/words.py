"""The phrases and names that every rulebook shares."""

from collections.abc import Mapping

from rules.kit.phrases import Phrases

say = Phrases(__package__)
KINDS: Mapping[str, str] = say.tables["kinds"]  # «удар»
ZONES: Mapping[str, str] = say.tables["zones"]  # «корпус»
AIMS: Mapping[str, str] = say.tables["aims"]  # «в корпус»
