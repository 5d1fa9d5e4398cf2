"""House rules: a TOML file that overrides the settings of a rulebook."""

from rules.house.comparing import changes, in_force, overrides, switches
from rules.house.exporting import export
from rules.house.loading import HouseRules, load
from rules.house.source import require_small

__all__ = [
    "HouseRules",
    "changes",
    "export",
    "in_force",
    "load",
    "overrides",
    "require_small",
    "switches",
]
