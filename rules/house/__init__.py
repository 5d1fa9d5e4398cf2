"""House rules: a TOML file that overrides the settings of a rulebook."""

from rules.house.loading import HouseRules, load
from rules.house.source import MAX_BYTES

__all__ = ["MAX_BYTES", "HouseRules", "load"]
