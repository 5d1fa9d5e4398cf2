from typing import Any

from models.base import Frozen
from models.scene import Taught
from rules.kit.sheets import Sheet


class ChatSettings(Frozen):
    rulebook: str | None = None  # the one that a bare /fight offers first
    house: dict[str, dict[str, Any]] = {}  # by rulebook: what differs from its defaults
    taught: tuple[Taught, ...] = ()
    masters: dict[int, str] = {}  # names by user id
    bestiary: dict[str, tuple[Sheet, ...]] = {}  # by rulebook, the newest kind last
    campaign: bool = False  # wounds, pools and spent things last between fights
    approves_sheets: bool = False  # a new or changed one waits for a master
    shares_posts: bool = False  # the operator may export its confirmed posts
    uses_reader: bool = True  # the second reader, if the operator has one
    told_of_reader: bool = False
