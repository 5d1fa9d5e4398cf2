"""Everything that touches the world: Telegram, storage, views and the command line."""
