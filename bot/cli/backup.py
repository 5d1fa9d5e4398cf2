import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from bot.failure import Failure


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write the copy to.")],
) -> None:
    """Copy the database at DB_PATH, safely, even while the bot is running."""
    from bot.settings import StorageSettings

    source = StorageSettings.load().db_path
    os.umask(0o077)  # the copy holds people's posts
    try:
        if not source.is_file():
            raise Failure(f"there is no database at DB_PATH {source}")
        if file.exists():
            raise Failure(f"{file} already exists: name a new file")
        # Written aside and then renamed, so that a copy under this name is always whole.
        with TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            _copy(source, Path(folder, file.name)).rename(file)
    except OSError as error:
        raise Failure(f"cannot write {file}: {error.strerror}") from None
    except sqlite3.Error as error:
        raise Failure(f"cannot copy {source} to {file}: {error}") from None
    typer.echo(f"Saved {file}")


def _copy(source: Path, target: Path) -> Path:
    """One snapshot, taken without holding up the writer."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with nothing beside it
        (verdict,) = copy.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise sqlite3.DatabaseError("the database is damaged")
    return target
