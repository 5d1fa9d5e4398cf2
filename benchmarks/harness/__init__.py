"""A strict Bot API server on loopback, and the bot as a process. The tests use both too."""
