import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.failure import Failure


def has_token() -> bool:
    from bot.settings import TokenSetting

    return TokenSetting.load().bot_token is not None


def serve() -> None:
    """Run the bot. Its settings come from the environment or .env; see .env.example."""
    from bot.settings import Settings

    settings = Settings.load()
    os.umask(0o077)  # the database holds people's posts
    with _only_instance(settings.db_path):
        from bot.service.main import run

        run(settings)


@contextmanager
def _only_instance(database: Path) -> Iterator[None]:
    """The system releases the lock however the process ends, so none is ever stale."""
    from filelock import FileLock, Timeout

    lock = FileLock(f"{os.path.realpath(database)}.lock", blocking=False)
    try:
        if not database.parent.is_dir():
            raise Failure(f"cannot use DB_PATH {database}: there is no folder {database.parent}")
        if database.is_dir():
            raise Failure(f"cannot use DB_PATH {database}: it is a folder")
        lock.acquire()
    except Timeout:
        raise Failure(f"another instance is already running on {database}") from None
    except OSError as error:
        raise Failure(f"cannot use DB_PATH {database}: {error.strerror}") from None
    try:
        yield
    finally:
        lock.release()
