import os


def has_token() -> bool:
    return bool(os.environ.get("BOT_TOKEN"))


def serve() -> None:
    """Run the bot."""
