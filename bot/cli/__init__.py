"""The `sekundant` command. Each subcommand imports what it needs when it runs: start-up is slow."""

import sys

import typer

from bot.cli import backup, check, corpus, play, serve, verify
from bot.failure import Failure
from models.note import Refusal

app = typer.Typer(
    help="Секундант referees Russian text role-play fights in Telegram.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve.serve)
app.command()(backup.backup)
app.command()(play.play)
app.command()(check.check)
app.command()(verify.verify)
app.command()(corpus.corpus)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    """With no command: the bot if there is a token, else the rehearsal chat."""
    if context.invoked_subcommand:
        return
    if serve.has_token():
        return serve.serve()
    typer.echo(
        "No BOT_TOKEN, so this is a rehearsal. For Telegram, get a token from @BotFather "
        "and put it in .env.",
        err=True,
    )
    play.play()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app()
    except (Failure, Refusal) as error:
        sys.exit(f"sekundant: {error}")
