"""A strict Bot API server on loopback, and the real bot as a process against it."""
