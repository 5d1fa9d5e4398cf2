import asyncio
import sqlite3
from pathlib import Path
from typing import Annotated

import typer

from bot.failure import Failure


def corpus(
    database: Annotated[Path, typer.Argument(help="The bot's database, or a backup.")],
    out: Annotated[Path | None, typer.Option(help="Write the shared posts to this file.")] = None,
) -> None:
    """Show how many cards are accepted unchanged, and export posts from chats that opted in."""
    if not database.is_file():
        raise Failure(f"there is no database at {database}")
    if out and out.exists():
        raise Failure(f"{out} already exists")
    posts = asyncio.run(_read(database, export=out is not None))
    if out:
        credit = "#! Players' posts, labelled by the reader and confirmed in their chats.\n"
        try:
            out.write_text("\n".join([credit, *posts]), encoding="utf-8")
        except OSError as error:
            raise Failure(f"cannot write {out}: {error.strerror}") from error
        print(f"Posts written to {out}: {len(posts)}")


async def _read(path: Path, *, export: bool) -> list[str]:
    from bot.storage import fights, records
    from bot.storage.database import open_database
    from bot.storage.schema import NewerDatabase
    from bot.views.corpus import labelled_posts

    posts: list[str] = []
    try:
        async with open_database(path) as db:
            unchanged, total = await records.cards_accepted(db)
            if export:
                async for fight in records.shared_fights(db):
                    posts += labelled_posts(fight, await fights.history(db, fight))
    except (sqlite3.Error, NewerDatabase) as error:
        raise Failure(f"cannot read the database {path}: {error}") from error
    share = f" ({unchanged / total:.0%})" if total else ""
    print(f"Cards accepted unchanged: {unchanged} of {total}{share}")
    return posts
