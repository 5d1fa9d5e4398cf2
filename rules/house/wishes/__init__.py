"""A change of rules in plain Russian: «прыжок стоит 1». The patterns are in `wording.toml`."""

from rules.house.wishes.amendment import OWN_RULES, Beyond, Lemma
from rules.house.wishes.reading import Understood, examples, understand

__all__ = ["OWN_RULES", "Beyond", "Lemma", "Understood", "examples", "understand"]
