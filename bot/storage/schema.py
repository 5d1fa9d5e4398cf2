"""What SQLite must be able to do, and the migrations that bring a file up to date."""

import re
import sqlite3
from contextlib import closing
from importlib.resources import files

from bot.failure import Failure

_OLDEST_SQLITE = (3, 32)  # for iif()
_MIGRATION = re.compile(r"(\d{3})_\w+\.sql")


class NewerDatabase(Exception):
    pass


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE or not _has_json():
        needed = ".".join(map(str, _OLDEST_SQLITE))
        raise Failure(
            f"SQLite {needed} or later is needed, with its JSON functions, and this Python has "
            f"{sqlite3.sqlite_version}: run `uv sync --managed-python` for one that brings its own"
        )


def _has_json() -> bool:
    """Before 3.38 a build had to ask for them."""
    with closing(sqlite3.connect(":memory:")) as connection:
        try:
            connection.execute("SELECT json(1)")
        except sqlite3.OperationalError:
            return False
    return True


def _scripts() -> list[str]:
    """File managers and editors leave their own files in the folder, and longer-named copies."""
    found = (files("bot.storage") / "migrations").iterdir()
    by_number = {
        named[1]: file
        for file in sorted(found, key=lambda file: len(file.name), reverse=True)
        if (named := _MIGRATION.fullmatch(file.name))
    }
    return [by_number[number].read_text(encoding="utf-8") for number in sorted(by_number)]


def migrate(connection: sqlite3.Connection) -> None:
    ((version,),) = connection.execute("PRAGMA user_version")
    scripts = _scripts()
    if version > len(scripts):
        raise NewerDatabase(f"its format is {version}, and this version knows {len(scripts)}")
    for number, sql in enumerate(scripts[version:], version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version = {number}; COMMIT;")
    # A file that can only be read must fail now, and not at somebody's first turn.
    connection.execute(f"PRAGMA user_version = {len(scripts)}")
