"""A fighter's name must be visible, and must not pass for another's."""

import re
import unicodedata

from rules.kit.phrases import fold

# Letters and marks that draw nothing, beside the formatting and control characters.
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufe00-\ufe0f]")
_LOOK_ALIKE = str.maketrans(
    "abcehkmoptuxy" "αβεηκμνορτυχ" "ѕјіїl0136", "авсенкмортиху" "авенкмvортух" "sjiiiоiзб"
)  # fmt: skip


def visible(text: str) -> str:
    """Without what cannot be seen, and with ornamental letters as plain ones."""
    plain = _BLANK.sub("", unicodedata.normalize("NFKC", text))
    return "".join(c for c in plain if c.isspace() or unicodedata.category(c)[0] != "C")


def look(name: str) -> str:
    """The same for two names that a reader would take for one."""
    seen = fold(visible(name)).translate(_LOOK_ALIKE)
    return "".join(filter(str.isalnum, seen)) or seen
